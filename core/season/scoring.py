"""How a season turns its nights into points."""

from typing import Annotated, Literal

from pydantic import Field

from core.limits import MAX_MEMBERS, MAX_NIGHTS
from core.refusals import InvalidField
from core.settings.setting import Points, Setting, up_to


class Scoring(Setting):
    by: Literal["points", "wins", "places"] = Field("points", description="What a night gives a member.")
    places: Annotated[tuple[Points, ...], up_to(MAX_MEMBERS)] = Field(
        (), description="With `places`: what first, second and so on earn. Any other place earns 0."
    )
    best: Annotated[int, Field(strict=True, ge=1, le=MAX_NIGHTS)] | None = Field(
        None, description="Only a member's best so many nights count."
    )

    def changed(self, given: "Scoring | None") -> "Scoring":
        changed = self.overlaid(given)
        if changed.by == "places" and not changed.places:
            raise InvalidField("scoring.places", "Say what first, second and so on earn, such as [10, 7, 5].")
        if changed.by != "places" and given and given.places:
            raise InvalidField("scoring.places", 'These are used only when `by` is "places".')
        return changed if changed.by == "places" else changed.model_copy(update={"places": ()})
