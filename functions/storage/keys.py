"""Where each item lives in the store. These names are part of the stored format."""

from datetime import datetime
from typing import NamedTuple

from core.game.game import Game
from infra.store.port import Key

DIRECTORY = "tournaments"
SEASONS = "seasons"
DAY_LOG = "log#"
TABLES_A_SECTION = 128

_IN_WORDS = {
    "root": "the tournament's main record",
    "chunk": "the tournament's settings, teams, sign-ups, rulings, pairings or results",
    "log": "a part of the log of the day",
    "season": "the season's members, nights and settings",
    "token": "the record of the season's token",
    "receipt": "the receipt of this request",
    "deliveries": "a webhook's list of deliveries",
    **dict.fromkeys(("feed", "page", "news"), "a part of the event feed"),
}


class GameId(NamedTuple):
    """Which game of a tournament."""

    round: int
    table: int

    @staticmethod
    def of(game: Game) -> "GameId":
        return GameId(game.round.number, game.table)


def partition(tournament: str) -> str:
    return f"T#{tournament}"


def root(tournament: str) -> Key:
    return Key(partition(tournament), "root")


def chunk(tournament: str, name: str, part: int) -> Key:
    return Key(partition(tournament), f"chunk#{name}#{part}")


def outbox(tournament: str, number: int) -> Key:
    return Key(partition(tournament), f"news#{number}")


def day_log(tournament: str, root_version: int, place: str = "") -> Key:
    """They sort in order: a change to the root, and then the changes to games that were made under it."""
    return Key(partition(tournament), f"{DAY_LOG}{root_version:010d}#{place}")


def day_log_of_game(tournament: str, root_version: int, at: datetime, game_id: GameId, version: int) -> Key:
    return day_log(
        tournament, root_version, f"{at:%Y%m%d%H%M%S%f}#{game_id.round}#{game_id.table}#{version:06d}"
    )


def receipt(tournament: str | None, key: str) -> Key:
    return Key(partition(tournament), f"receipt#{key}") if tournament else Key(f"R#{key}", "receipt")


def feed_head(tournament: str) -> Key:
    return Key(partition(tournament), "feed")


def feed_page(tournament: str, number: int) -> Key:
    return Key(partition(tournament), f"page#{number}")


def published(tournament: str) -> Key:
    return Key(partition(tournament), "published")


def live_results(tournament: str) -> Key:
    return Key(partition(tournament), "board")


def earlier_results(tournament: str, round: int) -> Key:
    return Key(partition(tournament), f"board#earlier#{round}")


def hall(tournament: str) -> Key:
    return Key(partition(tournament), "hall")


def signup_inbox(tournament: str) -> Key:
    return Key(partition(tournament), "signups")


def due_games(tournament: str) -> Key:
    return Key(partition(tournament), "hall#due")


def relayed_counts(tournament: str, game_id: GameId) -> Key:
    # An item for each section of the room, so that a hand rewrites a small one.
    return Key(partition(tournament), f"seen#{game_id.round}#{game_id.table // TABLES_A_SECTION}")


def game(tournament: str, game_id: GameId) -> Key:
    # A partition of its own, so that a thousand tables at the buzzer share no limit.
    return Key(f"G#{tournament}#{game_id.round}#{game_id.table}", "game")


def damaged_game(tournament: str, game_id: GameId, version: int) -> Key:
    return Key(partition(tournament), f"damaged#{game_id.round}#{game_id.table}#{version}")


def deliveries_partition(tournament: str) -> str:
    # Apart from the root's, so that a busy webhook uses none of the limit that hands depend on.
    return f"W#{tournament}"


def deliveries(tournament: str, webhook: int) -> Key:
    return Key(deliveries_partition(tournament), f"deliveries#{webhook}")


def sender_lease(tournament: str) -> Key:
    return Key(deliveries_partition(tournament), "lease")


def season(id: str) -> Key:
    return Key(f"S#{id}", "season")


def season_token(id: str) -> Key:
    return Key(f"S#{id}", "token")


def night_summary(tournament: str) -> Key:
    return Key(partition(tournament), "summary")


def listing(tournament: str, created_at: datetime) -> Key:
    return Key(DIRECTORY, f"{round(created_at.timestamp() * 1000):014d}-{tournament}")


def season_listing(id: str, created_at: datetime) -> Key:
    return Key(SEASONS, listing(id, created_at).sort)


def listed_id(listing: Key) -> str:
    return listing.sort.partition("-")[2]


def in_words(key: Key) -> str:
    return _IN_WORDS.get(key.sort.partition("#")[0], f"the item {key.sort}")


def owner(key: Key) -> tuple[str, GameId | None]:
    """The tournament that a root or a game belongs to, and which game it is."""
    _, tournament, *game_id = key.partition.split("#")
    return tournament, GameId(*map(int, game_id)) if game_id else None
