"""The `swiss` draw: one round, between teams close in the standings."""

from core.draw.swiss.next_round import draw_swiss

__all__ = ["draw_swiss"]
