from pathlib import Path

import pytest

from core.limits import MAX_CONTACT, MAX_TEAMS
from tests.support.league import League

SAMPLES = Path(__file__).parents[3] / "support" / "rosters"


@pytest.fixture
def organizer(hall):
    return hall.tournament(0, signup={"fee_cents": 4001})


@pytest.fixture
def night(hall):
    stages = [{"draw": "rotating", "rounds": 2}]
    return hall.tournament(0, entry="individual", stages=stages, signup={"fee_cents": 1000})


def upload(organizer, *rows, query=""):
    return organizer.post(f"/teams?{query}", "\n".join(rows).encode()).ok()


def at_the_door(organizer, field):
    return [signup[field] for signup in organizer.get("/signups").ok()["signups"]]


def warnings(reply):
    return {warning["code"]: warning["detail"] for warning in reply["warnings"]}


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("form*")), ids=lambda path: path.name)
def test_a_forms_email_and_phones_are_one_contact(organizer, sample):
    reply = organizer.post("/teams", sample.read_bytes()).ok()
    assert at_the_door(organizer, "contact")[0] == "ann@example.com, 202-555-0101, 202-555-0102"
    assert b"example.com" not in reply.content


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("tickets*")), ids=lambda path: path.name)
def test_partners_tickets_are_added_up(organizer, sample):
    reply = organizer.post("/teams", sample.read_bytes()).ok()
    assert (reply["columns"]["contact"], reply["columns"]["paid"]) == (["Email"], ["Total Paid"])
    assert reply["paid_cents"] == {"1": 2750, "2": 2500}
    assert at_the_door(organizer, "paid_cents")[:2] == [2750, 2500]
    assert at_the_door(organizer, "contact")[:2] == ["ann@example.com, bob@example.com", "zoe@example.com"]


@pytest.mark.parametrize(
    ("rows", "paid"),
    [
        (["Team;Paid?", "A;yes", "B;x", "C;$20.00", "D;20,00", "E;", "F;no"], [4001, 4001, 2000, 2000, 0, 0]),
        (["Team,Paid (Y/N)", "A,1", "B,0"], [4001, 0]),
        (["Team,Amount paid ($)", "A,1", "B,40"], [100, 4000]),
        (["Team,Player 1 Paid,Player 2 Paid", "A,x,x", "B,x,", "C,15,20"], [4001, 2001, 3500]),
        (["Team,Name,Paid", "A,Ann,yes", "A,Bob,yes", "B,Cy,yes", "B,Di,no"], [4001, 2001]),
        (["Team,Fees Paid,Total Paid,Date paid", "A,2.10,42.10,3"], [4210]),
        (["Team,Paid,Amount paid", "A,yes,", "B,yes,30", "C,,40", "D,no,"], [4001, 3000, 4000, 0]),
        (["Team,Payment Status", "A,Paid", "B,Refunded", "C,Pending"], [4001, 0]),
        (["Team,Entry fee,Paid by", "A,40,Ann"], [0]),
        (["Team,Player 1,Player 2,Paid", "A,Ann,Bob,", "A,Bob,Ann,40", "A,Ann,Bob,40"], [4000]),
    ],
    ids=lambda value: str(value[0]),
)
def test_what_each_team_has_paid(organizer, rows, paid):
    upload(organizer, *rows)
    assert at_the_door(organizer, "paid_cents") == paid


def test_a_payment_that_is_unclear_is_a_note_and_a_warning_that_does_not_quote_it(organizer):
    reply = upload(organizer, "Team,Paid", "A,owes 10", "B,Venmo")
    assert warnings(reply)["paid_unclear"].endswith("what was paid: row 2.")
    assert at_the_door(organizer, "paid_cents") == [0, 4001]
    assert at_the_door(organizer, "note") == ["Paid, in the file: owes 10", "Paid, in the file: Venmo"]


def test_a_yes_is_not_lost_for_want_of_a_fee(hall):
    organizer = hall.tournament(0)
    assert list(warnings(upload(organizer, "Team,Paid", "A,yes", "B,25"))) == ["fee_missing"]
    assert at_the_door(organizer, "paid_cents") == [0, 2500]
    assert at_the_door(organizer, "note")[0] == "Paid, in the file: yes"


def test_only_the_teams_own_contacts_are_kept(organizer):
    upload(
        organizer,
        "Team,E-mail,WhatsApp,Emergency contact phone,May we email you?,Contact name",
        "A,ann@example.com,'+44 7700 900123,202-555-0199,Yes,Ann",
    )
    assert at_the_door(organizer, "contact") == ["ann@example.com, +44 7700 900123"]


def test_a_contact_that_cannot_be_kept_whole_is_left_out_with_a_warning(organizer):
    long = "a" * (MAX_CONTACT - 20) + "@example.com"
    reply = upload(organizer, "Team,Email,Phone", f"A,{long},202-555-0101", "B,b@example.com,4.47701E+11")
    assert set(warnings(reply)) == {"contact_rounded", "contact_shortened"}
    assert at_the_door(organizer, "contact") == [long, "b@example.com"]


def test_the_columns_can_be_chosen_or_ignored(organizer):
    rows = ("Team,Email,Paid,Handle,Kitty", "A,ann@example.com,40,@ann,15")
    ignored = upload(organizer, *rows, query="dry_run=true&contact_column=&paid_column=")
    assert (ignored["columns"]["contact"], ignored["columns"]["paid"]) == ([], [])
    upload(organizer, *rows, query="contact_column=Handle,B&paid_column=Kitty")
    assert at_the_door(organizer, "contact") == ["@ann, ann@example.com"]
    assert at_the_door(organizer, "paid_cents") == [1500]


def test_a_preview_shows_the_payments_and_stores_nothing(organizer):
    assert upload(organizer, "Team,Paid", "A,yes", query="dry_run=true")["paid_cents"] == {"1": 4001}
    organizer.post("/teams", {"teams": [{"name": "B"}]}).ok()
    assert at_the_door(organizer, "paid_cents") == [0]


def test_a_newer_list_leaves_what_the_door_has_recorded(organizer):
    upload(organizer, "Team,Paid", "A,10")
    organizer.patch(f"/signups/{at_the_door(organizer, 'id')[0]}", {"paid_cents": 4001}).ok()
    upload(organizer, "Team,Paid", "A,10", "B,20")
    assert at_the_door(organizer, "paid_cents") == [4001, 2000]


def test_a_couple_who_enter_alone_share_an_amount_and_keep_their_own_phones(night):
    upload(
        night,
        "Name,Partner,Email,Partner's phone,Paid",
        "Ann,Bob,ann@example.com,202-555-0102,15.01",
        "Cy,Di,,,yes",
        "Ed,,ed@example.com,,yes",
    )
    assert at_the_door(night, "paid_cents") == [751, 750, 1000, 1000, 1000]
    assert at_the_door(night, "contact")[:2] == ["ann@example.com", "ann@example.com, 202-555-0102"]


def test_the_largest_file_is_entered_with_every_contact(organizer):
    rows = (f"Team {n},player{n}@example.com,{n}.50" for n in range(MAX_TEAMS))
    upload(organizer, "Team,Email,Paid", *rows)
    assert at_the_door(organizer, "contact") == [f"player{n}@example.com" for n in range(MAX_TEAMS)]


def test_a_seasons_members_have_neither(hall):
    league = League.made(hall, 0)
    reply = league.post("/members", b"Team,Email,Paid\nAces,ann@example.com,owes 10").ok()
    assert (reply["columns"]["contact"], reply["columns"]["paid"], reply["warnings"]) == ([], [], [])


def test_singles_are_kept_for_the_door_once_however_often_the_file_is_sent(organizer):
    file = (SAMPLES / "tickets.csv").read_bytes()
    assert [organizer.post("/teams", file).status for _ in range(2)] == [201, 200]
    assert at_the_door(organizer, "name")[2:] == ["Cy Cutter", "Ed O'Bidder", "Flo Finesse"]
    assert at_the_door(organizer, "paid_cents")[2:] == [1500] * 3
    paired = organizer.post("/signups/pairs", {"pairs": [at_the_door(organizer, "id")[2:4]]}).ok()
    assert organizer.post("/teams", file).status == 200
    assert organizer.get("/signups")["signups"] == paired["signups"]


def test_a_single_who_turns_up_in_a_later_team_is_pointed_out(organizer):
    assert upload(organizer, "Player 1,Player 2,Paid", "Ann,,yes").status == 201
    assert at_the_door(organizer, "paid_cents") == [2001]
    assert list(warnings(upload(organizer, "Player 1,Player 2", "Ann,Bob"))) == ["single_in_team"]


def test_with_no_sign_up_singles_are_not_kept(hall):
    organizer = hall.tournament(0)
    organizer.post("/teams", (SAMPLES / "tickets.csv").read_bytes()).ok()
    assert at_the_door(organizer, "paid_cents") == [2750, 2500]
