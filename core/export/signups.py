"""Whether an archive's sign-ups agree with each other and with its roster."""

from core.export.archive import ArchivedSignups
from core.export.contradiction import are_distinct, require
from core.limits import SIGNUP_IDS
from core.signups.book import Book, Registration
from core.tournament.tournament import Tournament


def audit_signups(signups: ArchivedSignups, tournament: Tournament, ever_entered: set[int]) -> None:
    book = Book(signups.registrations)
    new = [change.new for change in signups.changes if change.new]
    require(are_distinct([each.id for each in (*book.registrations, *new)]), "two sign-ups have the same id")
    for each in (*book.registrations, *new):
        _audit_one(each, tournament)
    require(not any(each.team for each in new), "a sign-up has a team before it is in the roster")
    for team, members in book.by_team.items():
        is_pair = len(members) == 2 and all(each.is_single for each in members)
        is_whole = len(members) == 1 and not members[0].is_single
        require(is_pair or is_whole, f"team {team} is neither one sign-up nor two singles")
    for id in tournament.roster.by_id:
        require(id in book.by_team or id not in book.by_id, f"team {id} has lost its sign-up")
    _audit_changes(signups, set(book.by_id) | ever_entered)


def _audit_one(signup: Registration, tournament: Tournament) -> None:
    which = f"sign-up {signup.id}"
    require(
        signup.team is None or signup.team in tournament.roster.by_id,
        f"{which} is of a team that is not in the roster",
    )
    if signup.signed_up_at is None:
        is_typed = signup.id <= tournament.roster.last_id
        require(is_typed, f"{which} has no time, and is not of a team that was typed")
    else:
        require(signup.id in SIGNUP_IDS, f"{which} has the id of a team")
    require(not signup.is_single or len(signup.players) == 1, f"{which} is a single, and not one player")


def _audit_changes(signups: ArchivedSignups, known: set[int]) -> None:
    """Those that wait are never an official's change of name, which the roster follows at once."""
    for change in signups.changes:
        require(bool(change.new) != bool(change.amendment), "a change to the sign-ups is not one change")
        if change.new:
            known.add(change.new.id)
        elif amendment := change.amendment:
            require(amendment.id in known, f"it changes sign-up {amendment.id}, which it lacks")
            require(not amendment.given.keys() & {"name", "players"}, f"it renames sign-up {amendment.id}")
