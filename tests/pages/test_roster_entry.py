"""Entering teams on the organizer's page."""

from io import BytesIO

from openpyxl import Workbook
from playwright.sync_api import expect

from tests.pages.organizer import Organizer
from tests.pages.stage import PHONE, assert_sound


def entered(desk):
    return [(team["name"], *team["players"]) for team in desk.get("/teams")["teams"]]


def upload(organizer, content):
    file = {"name": "teams", "mimeType": "application/octet-stream", "buffer": content}
    organizer.page.get_by_label("Or upload").set_input_files(file)
    organizer.press("Preview")


def choose(organizer, label, option):
    organizer.dialog.get_by_label(label).select_option(label=option)
    expect(organizer.dialog).not_to_contain_text("Reading…")


def test_a_scorer_types_walk_ins_and_each_is_read_as_typed(stage):
    desk = stage.tournament(["Deuces", "Treys"])
    scorer = Organizer.at(stage, desk, desk.post("/staff", {"name": "Sam", "role": "scorer"})["token"])
    scorer.go("Teams")
    scorer.enter_teams(["Players, Ann, Bob", "Queens, Cy and Di", '"Bid, Set", Ed', '"Ace" High; low'])
    scorer.enter_teams(["\tFlo\tGus", "Kings\tHal\tIvy"])
    scorer.enter_teams(["The A Team"])
    assert entered(desk)[2:] == [
        ("Players", "Ann", "Bob"),
        ("Queens", "Cy", "Di"),
        ("Bid, Set", "Ed"),
        ('"Ace" High; low',),
        ("Flo & Gus", "Flo", "Gus"),
        ("Kings", "Hal", "Ivy"),
        ("The A Team",),
    ]


def test_every_refused_file_has_a_way_out_in_the_preview(stage):
    desk = stage.tournament(["Deuces", "Treys"])
    organizer = Organizer.at(stage, desk, size=PHONE)
    organizer.go("Teams")
    dialog = organizer.dialog

    upload(organizer, b"Wrong,Ann,Bob")
    organizer.press("Cancel")
    organizer.press("Remove the file")
    expect(organizer.page.get_by_label("Or upload")).to_have_value("")

    upload(organizer, b"Jacks")
    organizer.answer("Enter 1 team")

    upload(organizer, b"Aces,Ann,Bob\nKings,Cy,Di")
    expect(dialog).to_contain_text("No row is read as headings")
    organizer.answer("Enter 2 teams")

    upload(
        organizer, "No.,Crew,Boss,Other\n1,Łosie,Ed,Flo\n2,Nines,Gus,Hal\n3,Nines,Gus,Ivy".encode("cp1250")
    )
    expect(dialog.get_by_role("alert")).to_contain_text("Choose the columns")
    choose(organizer, "Encoding", "Central European")
    choose(organizer, "Row of headings", "Row 1: No., Crew, Boss, Other")
    for column, use in {"D": "Player 2", "B": "Team", "C": "Player 1"}.items():
        choose(organizer, f"Read column {column} as", use)
    assert_sound(organizer.page)
    organizer.press("Leave out row 3")
    organizer.answer("Enter 2 teams")

    book, saved = Workbook(), BytesIO()
    for sheet, names in ((book.active, ["Old", "Older"]), (book.create_sheet("Today"), ["Jo", "Kit"])):
        for cells in (["Player", "Email"], *([name] for name in names)):
            sheet.append(cells)
    book.save(saved)
    upload(organizer, saved.getvalue())
    choose(organizer, "Sheet", "Today")
    dialog.get_by_label("Pair people who have no partner").check()
    organizer.answer("Enter 1 team")

    *teams, paired = entered(desk)[2:]
    assert teams == [
        ("Jacks",),
        ("Aces", "Ann", "Bob"),
        ("Kings", "Cy", "Di"),
        ("Łosie", "Ed", "Flo"),
        ("Nines", "Gus", "Ivy"),
    ]
    assert sorted(paired[1:]) == ["Jo", "Kit"]


def test_the_preview_shows_what_each_team_has_paid_and_more_contacts_can_be_chosen(stage):
    desk = stage.tournament(["Deuces", "Treys"], signup={"fee_cents": 4000})
    organizer = Organizer.at(stage, desk, size=PHONE)
    organizer.go("Teams")
    dialog = organizer.dialog

    upload(organizer, b"Team,Email,Handle,Payment Status\nAces,ann@example.com,@ann,Paid\nKings,,,Unpaid")
    expect(dialog.get_by_role("row", name="Aces $40")).to_be_visible()
    dialog.get_by_text("Choose the columns").click()
    choose(organizer, "Read column C as", "Contact")
    expect(dialog).to_contain_text("never shown to the public: Email, Handle, Payment Status")
    assert_sound(organizer.page)
    organizer.answer("Enter 2 teams")
    aces = desk.get("/signups")["signups"][2]
    assert (aces["contact"], aces["paid_cents"]) == ("ann@example.com, @ann", 4000)
