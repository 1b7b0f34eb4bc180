import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    """One line of the report. `met` is None for a figure that has no target."""

    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    @staticmethod
    def at_most(times: float, what: str, ours: float, beside: float, unit: str) -> "Row":
        measured = f"{ours / beside:.2f}\N{MULTIPLICATION SIGN} ({ours:.4g} against {beside:.4g} {unit})"
        return Row(what, measured, f"at most {times}\N{MULTIPLICATION SIGN}", ours / beside <= times)

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


def percentile(figures: Sequence[float], percent: int) -> float:
    return sorted(figures)[math.ceil(percent * len(figures) / 100) - 1]
