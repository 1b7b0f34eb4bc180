"""What a column's heading means. One with a word that is not known here, such as "phone", means nothing."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Kind = Literal["team", "player", "players", "order", "status", "group", "fixed_table", "seed"]
Part = Literal["whole", "first", "last"]


@dataclass(frozen=True, slots=True)
class Heading:
    kind: Kind
    # Of two headings of one kind, the higher wins: "Attendee Status" over "Order Status".
    weight: int = 1
    # Which partner a player's column is about, where it says.
    seat: int | None = None
    part: Part = "whole"


# With nothing to say whose name it is.
BARE_NAME = Heading("player", weight=0)
# Most sites mean the kind of ticket by it, so it is a person only where nothing else is.
TICKET_NAME = Heading("player", weight=-1)

_FILLER = re.compile(
    r"what|whats|who|is|are|the|of|for|s|please|enter|choose|and|full|optional|required|if|any|spades|"
    r"preferred|you|do|want|will|be|called|de|del|du|l"
)
_SYNONYMS = {
    "team": "teams|pair|partnership|squad|equipo|equipe|mannschaft",
    "name": "nombre|nom",
    "team name": "teamname",
    "player": "attendee|participant|member|person|registrant|holder|entrant|p|spieler|jugador|joueur",
    "players": "members|partners|participants|teammates",
    "captain": "leader|lead|skipper|capt",
    "partner": "teammate|mate",
    "first name": "firstname|forename|fname|vorname|prenom",
    "last name": "lastname|surname|lname|nachname|apellido",
    "first": "given",
    "last": "family",
    "1": "one|1st|i",
    "2": "two|2nd|second|ii|b",
    "order": "booking|purchase|transaction|confirmation",
    "id": "no|nr|num|number|ref|reference|code",
}
_MEANS = {word: meaning.split() for meaning, words in _SYNONYMS.items() for word in words.split("|")}
_KNOWN = {
    frozenset(words.split()): heading
    for phrases, heading in {
        "team name|team names": Heading("team", 2),
        "team": Heading("team"),
        "players|players names|player names|players name|names|team players": Heading("players"),
        "order id": Heading("order", 2),
        "order": Heading("order"),
        "player status|ticket status|registration status": Heading("status", 3),
        "status": Heading("status", 2),
        "order status|payment status": Heading("status"),
        "approval status|approval|guest status|attendance status": Heading("status", 0),
        "rsvp|rsvp status": Heading("status", -1),
        "ticket name": TICKET_NAME,
        "group": Heading("group"),
        "fixed table": Heading("fixed_table"),
        "seed|seeds|seeding|team seed|seed id": Heading("seed"),
    }.items()
    for words in phrases.split("|")
}
_SEATS = {"1": 1, "captain": 1, "2": 2, "partner": 2, "3": 3, "4": 4}
_PEOPLE = {"player", "captain", "partner"}
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|(?<=[?:\n]).+", re.DOTALL)
_OTHER_FACTS = re.compile(r"mail|phone|cell|mobile|\btel|number|address|shirt|size|\bage\b", re.IGNORECASE)
_NO_TEAMS_NAME = re.compile(
    r"names?(\b|_)|\bnom(bre)?\b|e-?mail|phone|^(what|who)\b.* your .*\?$|"
    r"^(teams?|[eé]quip[eo]|mannschaft|player|attendee|participant|notes?|comments?|paid|date|timestamp)\W*$",
    re.IGNORECASE,
)
_LONGEST = 200


def meaning(text: str) -> Heading | None:
    if len(text) > _LONGEST:
        return None
    if (heading := _meaning(words_of(text))) or _OTHER_FACTS.search(text):
        return heading
    return _meaning(words_of(_ASIDE.sub("", text)))


def seat_in(text: str) -> int | None:
    """Which partner a heading such as "Player 2 Phone" is about. "Phone 2" is only a second number."""
    words = set(words_of(text))
    seats = [seat for word, seat in sorted(_SEATS.items()) if word in words]
    return seats[0] if seats and words & _PEOPLE else None


def is_only_a_heading(text: str) -> bool:
    """As "Team Name" and "Email" are. A team might well call itself "Players"."""
    return "@" not in text and bool(_NO_TEAMS_NAME.search(text))


def words_of(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKD", text))
    plain = "".join(char for char in spaced.casefold() if not unicodedata.combining(char))
    plain = re.sub(r"\b(player|partner)[ _]a\b", r"\1 1", re.sub(r"#(?! ?\d)", " id ", plain))
    words = re.findall(r"1st|2nd|\d+|[^\W\d_]+", plain)
    return [each for word in words if not _FILLER.fullmatch(word) for each in _MEANS.get(word, [word])]


def _meaning(words: list[str]) -> Heading | None:
    if words == ["name"]:
        return BARE_NAME
    return _KNOWN.get(frozenset(words) - {"your", "a"}) or _player(words)


def _player(words: list[str]) -> Heading | None:
    if words[:1] == ["first"] and _PEOPLE.intersection(words[1:2]):
        words = ["1", *words[1:]]
    said = set(words) - {"your", "ticket"} - ({"team"} if _PEOPLE.intersection(words) else set())
    if not said - _SEATS.keys() and not said & _PEOPLE:
        return None
    if not said <= {"name", "first", "last", *_PEOPLE, *_SEATS}:
        return None
    seats = [seat for word, seat in sorted(_SEATS.items()) if word in said]
    if sum(word.isdigit() for word in said) > 1:
        return None
    is_first, is_last = "first" in said, "last" in said
    part: Part = "whole" if is_first == is_last else "first" if is_first else "last"
    return Heading("player", seat=seats[0] if seats else None, part=part)
