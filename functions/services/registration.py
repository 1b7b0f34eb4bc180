"""Registering teams, from a list or from a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from core.draw.chance import Chance
from core.roster_import.layout import Choices, Layout, lay_out
from core.roster_import.lines import Line
from core.roster_import.newcomers import Newcomers, newcomers
from core.roster_import.partners import applicants
from core.tournament.drawing import draw_warnings
from core.tournament.entries import register
from core.tournament.roster import Signup, Team
from core.tournament.tournament import Tournament
from functions.services.context import Call
from functions.services.result import Answer
from functions.services.runner import Clerk
from functions.storage.receipts import Done
from functions.storage.unit_of_work import Session
from infra.spreadsheets.reading import read_sheets


@dataclass(frozen=True, slots=True)
class RosterFile:
    content: bytes
    choices: Choices
    encoding: str | None


@dataclass(frozen=True, slots=True)
class Entered:
    teams: list[Team]
    singles: tuple[Line, ...]
    layout: Layout | None


@dataclass(frozen=True)
class Registration:
    clerk: Clerk

    def register(self, call: Call, signups: Sequence[Signup], dry_run: bool = False) -> Answer[Entered]:
        return self._enter(call, lambda tournament: Newcomers(tuple(signups)), None, dry_run)

    def register_file(self, call: Call, file: RosterFile, dry_run: bool = False) -> Answer[Entered]:
        # No stranger gets a file unpacked.
        self.clerk.admit(call)
        sheets, guesses = read_sheets(file.content, file.encoding)
        layout = lay_out(sheets, file.choices)
        listed = applicants(layout)
        listed = replace(listed, warnings=guesses + listed.warnings)

        def choose(tournament: Tournament) -> Newcomers:
            # The id is random, and with it a dry run draws the same lots as the real one.
            lots = Chance(tournament.id) if file.choices.pair_singles else None
            return newcomers(listed, tournament.roster, lots)

        return self._enter(call, choose, layout, dry_run)

    def _enter(
        self, call: Call, choose: Callable[[Tournament], Newcomers], layout: Layout | None, dry_run: bool
    ) -> Answer[Entered]:
        def decide(session: Session) -> Done:
            new = choose(session.tournament)
            if not new.signups:
                return Done(warnings=new.warnings, is_new=False)
            session.tournament = register(session.tournament, new.signups, session.now)
            entered = session.tournament.roster.teams[-len(new.signups) :]
            warnings = (*new.warnings, *draw_warnings(session.tournament))
            return Done(teams=tuple(team.id for team in entered), warnings=warnings, is_new=not dry_run)

        def show(session: Session, done: Done) -> Answer[Entered]:
            by_id = session.tournament.roster.by_id
            teams = [by_id[id] for id in done.teams if id in by_id]
            return Answer.of(session, Entered(teams, choose(session.tournament).singles, layout), done)

        if dry_run:
            return self.clerk.read(call, lambda session: show(session, decide(session)))
        return self.clerk.change(call, decide, show)
