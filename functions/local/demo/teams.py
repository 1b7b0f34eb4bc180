"""Names for a field of any size."""

NAMES = (
    "Aces High",
    "Bag Ladies",
    "Book Club",
    "Cut Above",
    "Deuces Wild",
    "Follow Suit",
    "Late Shift",
    "Set for Life",
    "Big Jokers",
    "Boston Bound",
    "Kitchen Table",
    "Nil Chance",
    "Queen Bees",
    "Sandbaggers",
    "Three and a Possible",
    "Trick Question",
)


def team_names(count: int) -> list[str]:
    return [_name(place) for place in range(count)]


def _name(place: int) -> str:
    earlier, index = divmod(place, len(NAMES))
    return f"{NAMES[index]} {earlier + 1}" if earlier else NAMES[index]
