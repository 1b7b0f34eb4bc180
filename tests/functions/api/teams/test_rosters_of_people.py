from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[3] / "support" / "rosters"


@pytest.fixture
def send(hall):
    organizer = hall.tournament(0, entry="individual")
    return lambda file, query="": organizer.post(f"/teams?{query}", file.encode())


def names(reply):
    return [team["name"] for team in reply.ok()["teams"]]


def codes(reply):
    return [warning["code"] for warning in reply["warnings"]]


@pytest.mark.parametrize(
    ("file", "query", "warned"),
    [
        ("Name\nAnn Lee\nBob Ray\nCy Orr", "", []),
        ("Players\nAnn Lee\nBob Ray\nCy Orr", "", []),
        ("Ann Lee\nBob Ray\nCy Orr", "header_row=0", []),
        ("Order #,First Name,Last Name\n7,Ann,Lee\n7,Bob,Ray\n8,Cy,Orr", "", []),
        ("Name,Partner\nAnn Lee,Bob Ray\nCy Orr,", "", []),
        ("Who,Name\nAnn Lee,Di\nBob Ray,Di\nCy Orr,Di", "team_column=Who", []),
        ("Team Name,Player 1,Player 2\nAces,Ann Lee,Bob Ray\nAces,Cy Orr,", "", []),
        ("Name\nAnn Lee & Bob Ray\nCy Orr", "", ["name_split"]),
        ('Names\n"Ann Lee, Bob Ray"\nCy Orr', "", ["name_split"]),
        ("Names\nAnn Lee and Bob Ray and Cy Orr", "", []),
        ("Ann Lee,Bob Ray\nCy Orr", "header_row=0", ["column_guessed"]),
        ("Team Name\nAnn Lee\nBob Ray\nCy Orr", "", ["column_guessed"]),
        ("Name,Partner\nAnn Lee,Bob Ray\nBob Ray,Ann Lee\nCy Orr,", "", ["row_repeated"]),
        ("Name,Status\nAnn Lee,\nDi Fox,Refunded\nBob Ray,\nCy Orr,", "", ["not_attending"]),
    ],
)
def test_every_person_named_is_entered_alone(file, query, warned, send):
    reply = send(file, query)
    assert (names(reply), codes(reply), reply["singles"]) == (["Ann Lee", "Bob Ray", "Cy Orr"], warned, [])


def test_a_ticket_sites_export_pairs_nobody(send):
    entered = names(send((SAMPLES / "tickets.csv").read_text(encoding="utf-8")))
    assert [name.split()[0] for name in entered] == ["Ann", "Zoë", "José", "Bob", "Cy", "Ed", "Flo"]


def test_a_last_name_and_a_first_are_one_person(send):
    reply = send('Players\n"Lee, Ann"\nBob Ray')
    assert (names(reply), codes(reply)) == (["Lee, Ann", "Bob Ray"], ["several_names"])


def test_a_couple_shares_its_group_and_the_first_has_the_table(send):
    teams = send("Name,Partner,Group,Fixed table\nAnn,Bob,Lees,2").ok()["teams"]
    assert [(team["group"], team["fixed_table"]) for team in teams] == [("Lees", 2), ("Lees", None)]


def test_namesakes_are_refused_with_their_rows_and_never_merged(send):
    file = "Name\nAnn Lee\nBob\nann  lee\nCy\nBob"
    refused = send(file)
    assert (refused.refusal, refused["rows"]) == ((409, "duplicate_team"), [2, 4])
    assert '"Ann Lee" in rows 2, 4; "Bob" in rows 3, 6. For two people, add an initial' in refused["detail"]
    assert names(send(file, "skip_rows=4,6")) == ["Ann Lee", "Bob", "Cy"]


def test_a_file_sent_again_enters_only_who_is_new(send):
    send("Name,Partner\nAnn,").ok()
    again = send("Name,Partner\nAnn,Bob")
    assert (names(again), codes(again)) == (["Bob"], ["already_entered"])


@pytest.mark.parametrize(
    ("file", "query", "said"),
    [
        ("Name\nAnn\nBob", "pair_singles=true", "the draw gives them partners"),
        ("Shirt,Paid\nL,yes", "", 'Choose the column, or head it "Name"'),
        ("Name,Status\n,\n", "", "no player under it"),
        ("Aces,Ann,Bob", "header_row=0", "more than two players"),
    ],
)
def test_a_refusal_speaks_of_players(file, query, said, send):
    assert said in send(file, query)["detail"]
