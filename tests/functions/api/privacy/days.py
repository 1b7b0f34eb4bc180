"""One day, played again with other secrets. Whoever can tell the two apart has been told a secret."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from tests.support.hall import ADMIN_KEY, Hall, Organizer, hand
from tests.support.league import League


@dataclass(frozen=True)
class Secrets:
    """Ann's own contact and payment, and the games at table 1, are the same whatever these are."""

    word: str = "quince"
    phone: str = "202-555-0117"
    cents: int = 4000
    hidden_hand: tuple = ((7, 8), (6, 5))
    hidden_result: tuple = (431, 212)
    hidden_penalty: int = 35


USUAL = Secrets()
_PARTICULARS = {"word": "tamarind", "phone": "303-555-0188", "cents": 1234}
_RESULTS = {"hidden_hand": ((5, 3), (8, 10)), "hidden_result": (-77, 356), "hidden_penalty": 90}
OTHER_PARTICULARS = Secrets(**_PARTICULARS)
OTHER_RESULTS = Secrets(**_RESULTS)
OTHER_SECRETS = Secrets(**_PARTICULARS, **_RESULTS)

_TERMS = {
    "signup": {"capacity": 8, "fee_cents": 4000},
    "rules": {"max_hands": 2},
    "table_results": True,
    "hide_from_round": 2,
}
_ROUNDS = {"draw": "random", "rounds": 3}
# Each has a round that all may see, and then hidden ones. The last is left in mid-play.
KINDS = {
    "rounds": {"stages": [_ROUNDS]},
    "swiss": {"stages": [{"draw": "swiss", "rounds": 2}]},
    "called": {"stages": [_ROUNDS | {"tables": 4}]},
    "individuals": {"entry": "individual", "stages": [{"draw": "rotating", "rounds": 3}]},
    "night": {"stages": [_ROUNDS]},
    "finished night": {"stages": [_ROUNDS]},
}


@dataclass
class Day:
    hall: Hall
    organizer: Organizer
    league: League
    secrets: Secrets
    # By the kind of caller.
    tokens: dict = field(default_factory=dict)
    # Ann's, and then those of other people.
    signups: list = field(default_factory=list)

    def restored(self, path=":memory:"):
        """A server of its own, on a copy of the data."""
        copy = Hall(path)
        copy.now = self.hall.now
        with self.hall.store._database.reading() as source, copy.store._database.reading() as target:
            source.backup(target)
        return copy


@contextmanager
def seeded_ids(seed):
    random = Random(seed)
    with (
        patch.multiple("functions.services.ids", choice=random.choice, randbelow=random.randrange),
        patch("functions.services.webhooks.randbits", random.getrandbits),
    ):
        yield


def played(kind, secrets):
    with seeded_ids(1):
        hall, settings = Hall(), _TERMS | KINDS[kind]
        league = League.made(hall, 0)
        if "night" in kind:
            league.patch("", {"settings": KINDS[kind] | {"rules": _TERMS["rules"]}}).ok()
            organizer = league.night([])
            organizer.patch("", settings).ok()
        else:
            organizer = hall.tournament(0, **settings)
        day = Day(hall, organizer, league, secrets)
        organizer.post("/webhooks", {"url": "https://hooks.test/in"}).ok()
        hall.wait(1)
        _sign_up(day)
        _hand_out_tokens(day)
        _play(day, to_the_end=kind == "finished night")
    return day


def _sign_up(day):
    """By file, by the form and at the door. The last to come is on the waiting list."""
    organizer, secrets = day.organizer, day.secrets
    is_alone = organizer.get()["entry"] == "individual"
    organizer.patch("", {"signup": {"capacity": 16 if is_alone else 8}}).ok()
    rows = [
        f"North {name},South {name},{secrets.word}@example.com,{secrets.phone},{secrets.cents / 100}"
        for name in ("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Oak")[: 7 if is_alone else 6]
    ]
    organizer.post("/teams", "\n".join(["Player 1,Player 2,Email,Phone,Paid", *rows]).encode()).ok()
    form = organizer.using(organizer.get("/signups").ok()["form_token"])
    contacts = {"Ann": "ann@example.org", "Cy": f"{secrets.word}@example.net", "Ed": secrets.phone}
    for name, contact in contacts.items():
        players = [name] if is_alone else [name, f"{name} Junior"]
        made = form.post("/signups", {"players": players, "contact": contact}).ok()
        day.signups.append(made["id"])
        day.tokens.setdefault("entrant", made["token"])
        paid = {} if name == "Ann" else {"paid_cents": secrets.cents}
        organizer.patch(f"/signups/{made['id']}", {"note": f"Owes a {secrets.word}", **paid}).ok()
    walk_in = {"players": ["Gus"], "contact": secrets.phone, "note": secrets.word, "status": "pending"}
    day.signups.append(organizer.post("/signups", walk_in | {"paid_cents": secrets.cents}).ok()["id"])
    day.tokens["form"] = form.token
    _let_pass(day, 10)


def _hand_out_tokens(day):
    organizer = day.organizer
    for role in ("monitor", "scorer"):
        day.tokens[role] = organizer.post("/staff", {"name": role, "role": role}).ok()["token"]
    day.tokens |= {
        "public": None,
        "table": organizer.table(1).token,
        "organizer": organizer.token,
        "season": day.league.token,
        "admin": ADMIN_KEY,
    }


def _play(day, to_the_end):
    organizer = day.organizer
    organizer.post("/draw", {"seed": "spring"}).ok()
    last = organizer.get()["last_round"]
    for round in range(1, last + 1):
        if organizer.get(f"/rounds/{round}")["status"] == "drawn":
            organizer.post(f"/rounds/{round}/start").ok()
        if round == last:
            organizer.patch("", {"signup": {"check_in_open": True}}).ok()
        _let_pass(day, 120)
        for game in organizer.get(f"/rounds/{round}")["games"]:
            _play_game(day, round, game, is_left_open=round == last and not to_the_end)
        _let_pass(day, 120)
        if (round < last or to_the_end) and organizer.get(f"/rounds/{round}")["status"] != "closed":
            organizer.post(f"/rounds/{round}/close").ok()
    _let_pass(day, 1)


def _play_game(day, round, shown, is_left_open):
    """Each table ends its game in another way. Tables 1 and 2 may be left after one hand."""
    table = shown.get("at_table") or shown["table"]
    secrets = USUAL if round == 1 or table == 1 else day.secrets
    game, tablet = day.organizer.game(round, shown["table"]), day.organizer.table(table).token
    ns, ew = secrets.hidden_result
    if table == 4:
        game.using(tablet).post("/rulings", {"kind": "result", "ns": ns, "ew": ew}).ok()
        return
    game.using(tablet).post("/hands", hand(1, *secrets.hidden_hand)).ok()
    penalty = {"kind": "penalty", "side": "ns", "points": secrets.hidden_penalty, "reason": "Talking"}
    game.post("/rulings", penalty).ok()
    if table == 3:
        game.put("/hands/1", hand(1, *secrets.hidden_hand[::-1]) | {"reason": "Wrong way round"}).ok()
        day.organizer.rule_result(round, shown["table"], ns, ew)
    elif is_left_open:
        bids = {
            side: {"bids": [bid]} for side, (bid, _) in zip(("ns", "ew"), secrets.hidden_hand, strict=True)
        }
        game.using(tablet).put("/bids", {"number": 2, **bids}).ok()
    else:
        game.using(tablet).post("/hands", hand(2, *secrets.hidden_hand)).ok()


def _let_pass(day, seconds):
    day.hall.settle()
    day.hall.wait(seconds)
    day.hall.settle()
