"""The roster follows the book: any number of changes, and one redraw."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from core.events import TeamEvent
from core.refusals import CheckInClosed, Refusal
from core.season.links import enrol
from core.season.season import Season
from core.signups.book import Book, Registration
from core.signups.door import Pair
from core.signups.names import name_of_pair, unlike
from core.tournament.drawing import redraw
from core.tournament.roster import Roster, Signup, Team, name_key
from core.tournament.setup import amend
from core.tournament.tournament import Tournament

# The one or two sign-ups of a team that is to be entered, or to be marked present.
_Arrival = Sequence[Registration]


@dataclass(frozen=True)
class Folded:
    tournament: Tournament
    book: Book
    season: Season | None
    # For each sign-up that could not be entered or checked in, why.
    left_out: dict[int, Refusal] = field(default_factory=dict)


def fold(
    tournament: Tournament,
    season: Season | None,
    before: Book,
    book: Book,
    now: datetime,
    check_size: Callable[[Season], object],
    pairs: Sequence[Pair] = (),
) -> Folded:
    """`before` is the book that agrees with the roster. Withdrawals, which need games, are left out.

    `check_size` refuses a season that has grown too large to store.
    """
    if tournament.finished:
        return Folded(_redrawn(tournament, _renamed(tournament, before, book), now), book, season)
    roster, book = _without_leavers(tournament, book)
    roster = _marked_absent(tournament, _renamed(replace(tournament, roster=roster), before, book), book)
    arrivals = [
        *(members for id, members in book.by_team.items() if roster.by_id[id].absent and _are_here(members)),
        *([each] for each in book.registrations if each.is_accepted and not (each.team or each.is_single)),
        *([book.by_id[id] for id in pair] for pair in pairs),
    ]

    def with_first(count: int) -> Folded | Refusal:
        try:
            folded = _with_arrivals(Folded(tournament, book, season), roster, arrivals[:count], now)
            if folded.season and folded.season is not season:
                check_size(folded.season)
        except Refusal as refusal:
            return refusal
        return folded

    if isinstance(outcome := with_first(len(arrivals)), Folded):
        return outcome
    # A limit is reached, so as many come in as it allows.
    fitting = bisect_left(
        range(1, len(arrivals)), True, key=lambda count: isinstance(with_first(count), Refusal)
    )
    folded = _with_arrivals(Folded(tournament, book, season), roster, arrivals[:fitting], now)
    left_out = {each.id: outcome for members in arrivals[fitting:] for each in members}
    return replace(folded, left_out=folded.left_out | left_out)


def undo_check_in(tournament: Tournament, book: Book, now: datetime) -> Tournament:
    """Close it, and bring back the teams that it left out."""
    tournament.require_unfinished()
    if not ((terms := tournament.settings.signup) and terms.check_in_open):
        raise CheckInClosed("Check-in is not open.")
    terms = terms.model_copy(update={"check_in_open": False})
    closed = amend(tournament, tournament.name, tournament.settings.model_copy(update={"signup": terms}), now)
    absent = (book.by_team[team.id] for team in closed.roster.teams if team.absent)
    back = [members for members in absent if not any(each.was_absent for each in members)]
    return _with_arrivals(Folded(closed, book, None), closed.roster, back, now).tournament


def withdrawals(tournament: Tournament, book: Book) -> list[int]:
    """The teams that have played, and have since cancelled or been refused."""
    staying = tournament.have_played - tournament.rulings.departed
    teams = book.by_team.items()
    return [id for id, members in teams if id in staying and any(each.has_ended for each in members)]


def _are_here(members: Sequence[Registration]) -> bool:
    return all(each.checked_in for each in members)


def _without_leavers(tournament: Tournament, book: Book) -> tuple[Roster, Book]:
    """Those that have not played. The other of a pair of singles keeps their place, and needs a partner."""
    kept = tournament.have_played | tournament.rulings.departed
    roster, unlinked = tournament.roster, []
    for id, members in book.by_team.items():
        if id not in kept and not all(each.is_accepted for each in members):
            team, roster = roster.by_id[id], roster.without(id)
            unlinked += [
                replace(each, team=None, group=team.group, fixed_table=team.fixed_table, seed=team.seed)
                for each in members
            ]
    return roster, book.having(unlinked)


def _renamed(tournament: Tournament, before: Book, book: Book) -> Roster:
    roster = tournament.roster
    for id, members in book.by_team.items():
        old, team = before.by_team[id], roster.by_id[id]
        if [(each.name, each.players) for each in members] != [(each.name, each.players) for each in old]:
            was, new = _signup_of(old, tournament), _signup_of(members, tournament)
            # A pair keeps a name that the organizer gave it.
            is_kept = team.name != was.name and len(members) > 1
            team = replace(team, name=team.name if is_kept else new.name, players=new.players)
            roster = roster.with_team(team, tournament.settings.words)
    return roster


def _marked_absent(tournament: Tournament, roster: Roster, book: Book) -> Roster:
    if not tournament.settings.is_checking_in:
        return roster
    missing = {id for id in roster.present - tournament.rulings.departed if not _are_here(book.by_team[id])}
    return _having(roster, [replace(roster.by_id[id], absent=True) for id in missing])


def _with_arrivals(start: Folded, roster: Roster, arrivals: Sequence[_Arrival], now: datetime) -> Folded:
    tournament = start.tournament
    arrived_at = now if tournament.open_play else None
    back = [roster.by_id[id] for members in arrivals if (id := members[0].team)]
    roster = _having(
        roster, [replace(team, absent=False, arrived_at=arrived_at or team.arrived_at) for team in back]
    )
    newcomers = [members for members in arrivals if not members[0].team]
    folded = replace(start, tournament=replace(tournament, roster=roster))
    folded = _entered(folded, newcomers, arrived_at) if newcomers else folded
    return replace(folded, tournament=_redrawn(tournament, folded.tournament.roster, now))


def _entered(folded: Folded, newcomers: Sequence[_Arrival], arrived_at: datetime | None) -> Folded:
    tournament, season, settings = folded.tournament, folded.season, folded.tournament.settings
    taken = {name_key(team.name) for team in tournament.roster.teams}
    signups, linked, left_out = list[Signup](), list[Registration](), dict[int, Refusal]()
    for members in newcomers:
        signup = _signup_of(members, tournament)
        # The organizer may have typed the same name at the same moment.
        signup = replace(signup, name=unlike(signup.name, taken))
        try:
            if season:
                season, [signup] = enrol(season, tournament, [signup])
        except Refusal as refusal:
            left_out |= {each.id: refusal for each in members}
            continue
        taken.add(name_key(signup.name))
        signups.append(replace(signup, absent=settings.is_checking_in and not _are_here(members)))
        linked += [replace(each, team=tournament.roster.last_id + len(signups)) for each in members]
    roster = tournament.roster.entering(signups, arrived_at, settings.words) if signups else tournament.roster
    return Folded(replace(tournament, roster=roster), folded.book.having(linked), season, left_out)


def _signup_of(members: Sequence[Registration], tournament: Tournament) -> Signup:
    if len(members) > 1:
        return Signup(name_of_pair(members), tuple(each.players[0] for each in members))
    [only] = members
    players = () if tournament.settings.is_individual else only.players
    return Signup(only.name, players, only.group, only.fixed_table, only.seed)


def _having(roster: Roster, teams: Sequence[Team]) -> Roster:
    """None of them has a new name."""
    by_id = roster.by_id | {team.id: team for team in teams}
    return replace(roster, teams=tuple(by_id.values())) if teams else roster


def _redrawn(tournament: Tournament, roster: Roster, now: datetime) -> Tournament:
    if roster is (old := tournament.roster):
        return tournament
    ids = [id for id in old.by_id | roster.by_id if old.by_id.get(id) is not roster.by_id.get(id)]
    event = TeamEvent("teams.changed", now, roster.named(ids[0]) if len(ids) == 1 else None)
    changed = replace(tournament, roster=roster).announcing(event)
    return changed if roster.present == old.present else redraw(changed, now)
