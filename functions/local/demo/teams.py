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
PLAYERS = (
    "Ann",
    "Bob",
    "Cy",
    "Di",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
    "Ida",
    "Jo",
    "Kit",
    "Lou",
    "Max",
    "Nan",
    "Oz",
    "Pat",
)


def team_names(count: int) -> list[str]:
    return [_name(NAMES, place) for place in range(count)]


def player_names(count: int) -> list[str]:
    return [_name(PLAYERS, place) for place in range(count)]


def _name(names: tuple[str, ...], place: int) -> str:
    earlier, index = divmod(place, len(names))
    return f"{names[index]} {earlier + 1}" if earlier else names[index]
