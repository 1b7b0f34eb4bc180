"""A knockout's matches, and its second chances."""

from core.phrases import duration
from core.settings import Stage


def matches(stage: Stage) -> list[str]:
    lines = [f"Each match is {_length(stage, stage.best_of)}."] if stage.best_of > 1 else []
    if stage.final_best_of != stage.best_of:
        lines.append(f"The final is {_length(stage, stage.final_best_of)}.")
    if not lines:
        return []
    if stage.match_by == "total":
        return [
            *lines,
            "The higher total of scores wins a match, with no bonus. Level totals add a game.",
            "A team that forfeits any game loses the match.",
        ]
    return [
        *lines,
        "A game that is not needed is not played. A forfeit loses one game, but leaving loses the match.",
    ]


def _length(stage: Stage, games: int) -> str:
    if games == 1:
        return "one game"
    return f"{games} games" if stage.match_by == "total" else f"the best of {games} games"


def third_place(stage: Stage) -> str | None:
    return "The beaten semi-finalists play for third place." if stage.third_place else None


def consolation(stage: Stage) -> str | None:
    if stage.consolation:
        return (
            "Lose your first match before the semi-finals, and you play on in a consolation knockout. "
            "Its teams rank below all the others."
        )
    return None


def buy_back(stage: Stage) -> list[str]:
    if not stage.buy_back:
        return []
    lines = [
        f"Your first defeat puts you out, unless you buy back {_in_time(stage)}.",
        "A second final needs no buy-back.",
    ]
    if last := stage.buy_back_until:
        lines.append(f"You cannot buy back from a defeat after the knockout's round {last}.")
    return lines


def _in_time(stage: Stage) -> str:
    if not stage.is_called:
        return "before the round of your next game or bye starts"
    return f"within {duration(stage.buy_back_seconds)}" if stage.buy_back_seconds else "ahead of it"


KNOCKOUT = (matches, third_place, consolation, buy_back)
