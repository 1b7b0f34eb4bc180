"""A round's pairing or results in runs of games, so that a change to one game rewrites only its own run."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import TypeVar

from core.pairing import Match, Pairing
from core.result import Result, Results

# About a kilobyte of results, which is the least that DynamoDB charges a write for.
_GAMES_A_SECTION = 64

_Game = TypeVar("_Game", Match, Result)


def split(value: Pairing | Results) -> Sequence[Pairing | Results]:
    """One section at least. The byes go with the first."""
    if isinstance(value, Results):
        return [Results(run) for run in _runs(value.games)]
    first, *rest = _runs(value.matches)
    return [replace(value, matches=first), *map(Pairing, rest)]


def joined(sections: Sequence[Pairing] | Sequence[Results]) -> Pairing | Results:
    if pairings := [each for each in sections if isinstance(each, Pairing)]:
        return replace(pairings[0], matches=tuple(chain(*(each.matches for each in pairings))))
    return Results(tuple(chain(*(each.games for each in sections if isinstance(each, Results)))))


def _runs(games: tuple[_Game, ...]) -> list[tuple[_Game, ...]]:
    """By the games' numbers, so that a game added to one run does not shift the others."""
    return [tuple(run) for _, run in groupby(games, lambda game: game.table // _GAMES_A_SECTION)] or [()]
