"""How the random draw grows with the field, and a Swiss round beside other people's."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, product
from random import Random
from time import process_time

from benchmarks.row import Row
from benchmarks.swiss_peers import SECONDS_ALLOWED, Drawn, Peer, peers
from core.draw.at_random import draw_at_random
from core.draw.field import Entrant, Field
from core.draw.lineup import pair
from core.draw.swiss import draw_swiss

REPEATS = 15
Standing = list[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Marks:
    seconds: float
    rematches: int
    gaps: int
    widest_gap: int

    @staticmethod
    def of(drawn: Drawn, field: Field, standing: Standing) -> "Marks":
        assert sorted(chain(*drawn.games)) == list(field.teams), "Every team has one game."
        scores = dict(standing)
        gaps = [abs(scores[one] - scores[other]) for one, other in drawn.games]
        rematches = sum(other in field.met[one] for one, other in drawn.games)
        return Marks(drawn.seconds, rematches, sum(gaps), max(gaps))

    def beats(self, peer: "Marks") -> bool:
        return (
            self.seconds < peer.seconds
            and self.rematches <= peer.rematches
            and self.gaps <= peer.gaps
            and self.widest_gap <= peer.widest_gap
        )


def measure() -> Iterator[Row]:
    large, small = zip(*((_five_rounds(2_048), _five_rounds(200)) for _ in range(REPEATS)), strict=True)
    yield Row.at_most(12, "Five random rounds for 2,048 teams, beside 200", min(large), min(small), "ms")
    others = peers()
    for teams, by in product((256, 2_048), ("points", "wins")):
        field, standing = after_five_swiss_rounds(teams, by)
        quickest = min(
            (timed_swiss(field, standing) for _ in range(REPEATS)), key=lambda drawn: drawn.seconds
        )
        for peer in others:
            what = f"Swiss round 6 for {teams:,} teams by {by}, beside `{peer.name}`"
            yield _beside(peer, what, Marks.of(quickest, field, standing), field, standing)


def _five_rounds(teams: int) -> float:
    field = field_of(teams)
    start = process_time()
    rounds = draw_at_random(field, 5, "bench")
    spent = process_time() - start
    assert len({pair(match.ns, match.ew) for each in rounds for match in each.matches}) == 5 * teams // 2
    return 1_000 * spent


def field_of(teams: int) -> Field:
    return Field(tuple(map(Entrant, range(1, teams + 1))))


def after_five_swiss_rounds(teams: int, by: str) -> tuple[Field, Standing]:
    field, luck = field_of(teams), Random(teams)
    scores = dict.fromkeys(field.teams, 0)
    for _ in range(5):
        pairing = draw_swiss(field, _ranked(scores), "bench")
        for match in pairing.matches:
            winner, loser = luck.sample((match.ns, match.ew), 2)
            scores[winner] += luck.randint(400, 480) if by == "points" else 1
            scores[loser] += luck.randint(-100, 340) if by == "points" else 0
        field = Field(field.entrants, (*field.played, pairing))
    return field, _ranked(scores)


def _ranked(scores: dict[int, int]) -> Standing:
    return sorted(scores.items(), key=lambda each: -each[1])


def timed_swiss(field: Field, standing: Standing) -> Drawn:
    start = process_time()
    # A new field, since one remembers who has met whom.
    pairing = draw_swiss(Field(field.entrants, field.played), standing, "bench")
    return Drawn(process_time() - start, [(match.ns, match.ew) for match in pairing.matches])


def _beside(peer: Peer, what: str, ours: Marks, field: Field, standing: Standing) -> Row:
    target = "faster, no more rematches, no wider gaps"
    if peer.command is None:
        return Row(what, "not measured: it needs node and npm", target)
    if (drawn := peer.draw(field, standing)) is None:
        measured = (
            f"{1_000 * ours.seconds:.1f} ms, {ours.rematches} rematches, gaps {ours.gaps:,} in all; "
            f"the peer was stopped after {SECONDS_ALLOWED} s, so only speed is compared"
        )
        return Row(what, measured, target, ours.seconds < SECONDS_ALLOWED and not ours.rematches)
    theirs = Marks.of(drawn, field, standing)
    measured = (
        f"{1_000 * ours.seconds:.1f} against {1_000 * theirs.seconds:,.1f} ms; "
        f"rematches {ours.rematches} against {theirs.rematches}; "
        f"gaps {ours.gaps:,} against {theirs.gaps:,} in all, and {ours.widest_gap} against "
        f"{theirs.widest_gap} at widest"
    )
    return Row(what, measured, target, ours.beats(theirs))
