"""A season's members, from a roster file."""

from tests.support.league import League

ROSTER = b"Team,Player 1,Player 2\nAces,Ann,Bob\nMember 1,,\nKings,Cy,Dee\n"


def upload(league, content, query=""):
    return league.post(f"/members{query}", content)


def names(reply):
    return [member["name"] for member in reply["members"]]


def test_a_file_is_previewed_and_then_entered_but_for_those_who_are_members(hall):
    league = League.made(hall, members=1)
    preview = upload(league, ROSTER, "?dry_run=true").ok()
    assert (names(preview), preview["columns"]["team"]) == (["Aces", "Kings"], "Team")
    assert [warning["code"] for warning in preview["warnings"]] == ["already_entered"]
    assert names(league.get()) == ["Member 1"]

    assert upload(league, ROSTER).ok()["members"] == preview["members"]
    assert names(upload(league, ROSTER).ok()) == []
    assert league.get()["members"][1]["players"] == ["Ann", "Bob"]


def test_where_people_enter_alone_each_is_a_member(hall):
    league = League.made(hall, members=0, entry="individual")
    assert names(upload(league, b"Name\nAnn\nBob\n").ok()) == ["Ann", "Bob"]
