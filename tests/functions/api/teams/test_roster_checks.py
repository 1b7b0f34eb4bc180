"""What was read is checked for sense, whatever the headings said."""

import re

import pytest

from tests.functions.api.teams.test_rosters import SAMPLES, codes, singles, teams

FORM = "Team,Player 1,Player 2\n"
ACES = {"name": "Aces", "players": ["Ann Lee", "José O'Neil"]}
GUESTS = (
    "name,first_name,last_name,{status},ticket_name\n"
    "Ann Lee,Ann,Lee,approved,Standard\nBob Orr,Bob,Orr,declined,Standard\n"
    "Cy Dunn,Cy,Dunn,waitlist,Standard\nDi Fox,Di,Fox,approved,Standard"
)


@pytest.fixture
def organizer(hall):
    return hall.tournament(0)


@pytest.fixture
def send(organizer):
    def send(body, query=""):
        reply = organizer.post(f"/teams?{query}", body.encode() if isinstance(body, str) else body)
        said = [each["detail"] for each in reply.json.get("warnings", [reply.json])]
        assert not re.search(r"\?\w+=|_column|header_row", " ".join(said))
        return reply

    return send


def details(reply):
    return {warning["code"]: warning["detail"] for warning in reply["warnings"]}


def test_a_form_sent_again_with_a_new_partner_puts_one_person_in_two_teams(send):
    reply = send(FORM + "Aces,Ann Lee,Bob\nKings,ann lee,Cy")
    assert details(reply) == {
        "player_in_two_teams": 'The same name is in more than one team: Ann Lee ("Aces", "Kings").'
    }


@pytest.mark.parametrize("name", ["ANN  LEE", "Lee, Ann", "Jose O\u2019Neil"])
def test_a_person_in_two_teams_is_noticed_in_json_and_in_an_edit(send, organizer, name):
    assert codes(send({"teams": [ACES]})) == []
    assert codes(send({"teams": [{"name": "Kings", "players": [name, "Cy"]}]})) == ["player_in_two_teams"]
    assert codes(send({"teams": [{"name": "Queens", "players": ["Di", "Ed"]}]})) == []
    assert codes(organizer.patch("/teams/3", {"players": ["Di", name]})) == ["player_in_two_teams"]
    assert codes(organizer.patch("/teams/3", {"absent": True})) == []


def test_a_buyers_name_on_both_tickets_is_noticed(send):
    assert codes(send("Order ID,Name\n7,Ann Lee\n7,Ann Lee")) == ["player_twice"]


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ({"kind": "disqualify"}, ["player_disqualified"]),
        ({"kind": "disqualify", "player": "Ann Lee", "substitute": "Sam"}, ["player_disqualified"]),
        ({"kind": "disqualify", "player": "José O'Neil", "substitute": "Sam"}, ["player_in_two_teams"]),
        ({"kind": "withdraw"}, []),
    ],
)
@pytest.mark.parametrize(
    "body", [FORM + "Kings,Ann Lee,Cy", {"teams": [{"name": "Kings", "players": ["Ann Lee", "Cy"]}]}]
)
def test_a_disqualified_person_on_a_new_team_is_noticed(send, organizer, ruling, expected, body):
    send({"teams": [ACES]}).ok()
    organizer.post("/teams/1/rulings", {**ruling, "reason": "Ruled"}).ok()
    assert codes(send(body)) == expected


def test_an_email_address_sent_as_json_is_kept_with_a_warning(send, organizer):
    reply = send({"teams": [{"name": "Aces", "players": ["ann@example.com"]}, {"name": "Kings @ Home"}]})
    assert teams(reply)[0] == ("Aces", "ann@example.com")
    assert details(reply)["email_in_name"].endswith('address: "Aces".')
    assert codes(organizer.patch("/teams/2", {"name": "cy@example.com"})) == ["email_in_name"]


def test_a_full_field_of_clashes_gets_one_short_warning(send):
    field = [{"name": f"Team {n}", "players": ["Ann", f"Bob {n // 2}"]} for n in range(2048)]
    (warning,) = send({"teams": field}, "dry_run=true")["warnings"]
    assert warning["detail"].endswith("and 1,005 more.")
    assert len(warning["detail"]) < 1500


def test_a_team_leader_is_the_first_player(send):
    reply = send(
        "Team Name,Team Leader Name,Team Leader Email,Team Member 2 Name\nAces,Ann,a@example.com,Bob"
    )
    assert (teams(reply), codes(reply)) == ([("Aces", "Ann", "Bob")], [])


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("Team,Boss,Player 2\nAces,Ann Lee,Bob\nKings,Cy Dunn,Di", ["names_unread", "player_missing"]),
        ("Team,Captain,Sidekick\nAces,Ann,Bob\nKings,Cy,Di", ["names_unread"]),
        ("Team,Captain,Paid,Shirt\nAces,Ann,Yes,Large\nKings,Cy,No,Large", ["fee_missing"]),
        ("Aces,Ann,Bob\n" + FORM + "Kings,Cy,Di", ["rows_unread"]),
        ("Players,Ann,Bob\nKings,Cy,Di", ["header_guessed"]),
        ("The A Team\nKings", ["header_guessed"]),
        ("Team\nKings", []),
        ("Players\nAnn & Bob", []),
    ],
)
def test_people_who_may_have_been_missed_are_pointed_out(send, file, expected):
    assert codes(send(file)) == expected


def test_a_kind_of_ticket_is_no_person_and_only_approved_guests_come(send):
    reply = send(GUESTS.format(status="approval_status"))
    assert (singles(reply), codes(reply)) == (["Ann Lee", "Di Fox"], ["not_attending"])


def test_a_status_under_an_unknown_heading_is_pointed_out(send):
    assert "rows 3, 4" in details(send(GUESTS.format(status="verdict")))["status_unread"]


def test_a_guest_who_is_only_invited_is_pointed_out(send):
    assert codes(send("Order ID,Name,Status\n1,Ann,invited\n1,Bob,approved")) == ["status_unsettled"]


@pytest.mark.parametrize(
    "answer",
    [
        *("Need a partner", "Looking", "Not sure", "NA", "n.a.", "Don't have one yet", "anyone!", "Guest 2"),
        "My cousin said that she might come along if she can get the day off work on the Saturday ok",
    ],
)
def test_an_answer_that_is_no_name_makes_no_player(send, answer):
    reply = send(f"Your name,Partner\nAnn,{answer}\nCy,Di")
    assert (teams(reply), singles(reply)) == ([("Cy & Di", "Cy", "Di")], ["Ann"])
    assert re.fullmatch(r'Not read as a name: ".+" in row 2\.', details(reply)["not_a_name"])


@pytest.mark.parametrize(
    "name",
    ["Li Na", "My Nguyen", "Will Needham", "Arvo Looking Elk", "Lee, Ann", "Ann (she/her)", "Al Guest"],
)
def test_a_name_that_is_a_little_like_a_remark_is_kept(send, name):
    reply = send(f'{FORM}Aces,"{name}",')
    assert (teams(reply), codes(reply)) == ([("Aces", name)], [])


def test_a_remark_is_taken_off_a_name(send):
    assert singles(send("Player 1,Player 2\nAnn Lee (needs a partner),")) == ["Ann Lee"]


@pytest.mark.parametrize("heading", ["Team", "Order ID"])
def test_strangers_who_both_answered_na_are_not_partners(send, heading):
    reply = send(f"{heading},First name,Last name\nNA,Ann,Lee\nNA,Bob,Orr")
    assert (teams(reply), singles(reply)) == ([], ["Ann Lee", "Bob Orr"])


def test_two_people_in_one_players_cell_are_two_players(send):
    reply = send("Queens,Cy and Di\nAces,Ann & Al,Bob", "header_row=0")
    assert teams(reply) == [("Queens", "Cy", "Di"), ("Aces", "Ann & Al", "Bob")]
    assert codes(reply) == ["name_split", "several_names"]


def test_a_refusal_says_what_there_is_to_choose_from(send):
    refused = send("Crew,B,A,Mail\nAces,Ann & Bob,x,ann@example.com", "header_row=1")
    assert [tuple(column.values()) for column in refused["outline"]["columns"]] == [
        ("A", "Crew", ["Aces"], None, 0),
        ("B", "B", ["Ann & Bob"], None, 0),
        ("C", "A", ["x"], None, 0),
        ("D", "Mail", ["…"], None, 0),
    ]
    reply = send("Crew,B,A\nAces,Ann & Bob,x", "header_row=1&team_column=$A&players_column=$B")
    assert teams(reply) == [("Aces", "Ann", "Bob")]


def test_a_row_at_fault_can_be_left_out(send):
    file = FORM + "Aces,Ann,Bob\nAces,Ann,Cy"
    assert send(file)["rows"] == [2, 3]
    assert teams(send(file, "skip_rows=2")) == [("Aces", "Ann", "Cy")]


def test_the_outline_lists_a_workbooks_sheets(send):
    outline = send((SAMPLES / "tickets-later-sheet.xlsx").read_bytes())["outline"]
    assert outline["sheet"] in outline["sheets"][1:]


def test_the_outline_keeps_each_players_seat_and_the_order_of_a_name(send):
    columns = send("Team,Boss,Partner last name,Partner first name\nAces,Ann,Orr,Bob")["outline"]["columns"]
    assert [(column["read_as"], column["part"]) for column in columns] == [
        ("team_column", 0),
        (None, 0),
        ("player2_column", 1),
        ("player2_column", 0),
    ]
