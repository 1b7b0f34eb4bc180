"""Which of a called knockout's games to play first, and how much play is left."""

from collections.abc import Iterator, Sequence

from core.calling.terms import PlayToCome
from core.round import Round
from core.stages.bracket import Part
from core.stages.called_knockout import CalledKnockout


def urgencies(knockout: CalledKnockout, rounds: Sequence[Round]) -> dict[tuple[int, int], int]:
    """By round and number: the most games that can follow each, one after another."""
    runs, found = knockout.bracket.longest_runs, {}
    for round in rounds:
        played = knockout.game_number(round)
        by_place = [runs[slot.id] - played for slot in knockout.bracket.columns[round.bracket_round]]
        for table in round.pairing.by_table:
            found[round.number, table] = by_place[(table - 1) % len(by_place)]
    return found


def tables_kept(drawn: Sequence[Round], rounds: Sequence[Round]) -> dict[tuple[int, int], int]:
    """For the games of `rounds`, where the one before in the same match was played."""
    kept = {}
    for round in rounds:
        # A knockout's rounds are drawn with no gap.
        before = drawn[round.number - 2] if round.number > 1 else None
        if before and before.bracket_round == round.bracket_round:
            for match in round.pairing.matches:
                game = before.pairing.by_team.get(match.ns)
                if game and (table := before.known.of(game).at_table):
                    kept[round.number, match.table] = table
    return kept


def can_grow(knockout: CalledKnockout, round: Round) -> bool:
    """Whether one of its matches is undecided, and has no game in it."""
    slots = knockout.bracket.columns[round.bracket_round]
    without = (slot for slot in slots if knockout.table_for(slot, round) not in round.pairing.by_table)
    return any(knockout.match(slot.id).winner is None for slot in without)


def play_to_come(knockout: CalledKnockout, rounds: Sequence[Round]) -> PlayToCome:
    """An estimate from the bracket's shape, as if every team stayed in. `rounds` are those that are drawn."""
    drawn = {each.number: each for each in rounds}
    left = [
        games - len(drawn[number].pairing.matches) if number in drawn else games
        for number, games in enumerate(_likely_games(knockout), knockout.plan.first)
        if not (number in drawn and drawn[number].close)
    ]
    left = [games for games in left if games > 0]
    return PlayToCome(round(sum(left)), round(sum(min(games, 1) for games in left)))


def _likely_games(knockout: CalledKnockout) -> Iterator[float]:
    """In each of the stage's rounds. A game that may not be needed counts as a half."""
    bracket = knockout.bracket
    for own, (length, matches) in enumerate(zip(bracket.lengths, bracket.matches_by_round, strict=True), 1):
        likely = matches / 2 if bracket.columns[own][0].part is Part.SECOND_FINAL else matches
        certain = max(length - 1, 1) if bracket.by_total else length // 2 + 1
        yield from [likely] * certain
        yield from [0 if bracket.by_total else likely / 2] * (length - certain)
