"""Races and mishaps, staged at the store port, since one process serves only one request at a time.

A `stage` takes a fresh hall and gives a tournament's organizer. A request takes that organizer, and is served
by a function with caches of its own.
"""

from contextlib import closing, contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cache

from functions.api.app import Api
from tests.support.hall import Hall, Organizer


class Crash(BaseException):
    """The process dies, so no handler gets to tidy up."""


class Tap:
    """A store that notes its calls, and hands the one numbered `at` to `meddle(call, argument)`."""

    def __init__(self, store, at=None, meddle=None):
        self.store, self.at, self.meddle = store, at, meddle
        self.calls = []

    def read(self, keys):
        return self._call("read", self.store.read, list(keys))

    def write(self, changes):
        return self._call("write", self.store.write, changes)

    def query(self, partition, *more, **options):
        return self._call("query", lambda partition: self.store.query(partition, *more, **options), partition)

    @property
    def kinds(self):
        return [kind for kind, _ in self.calls]

    def _call(self, kind, call, argument):
        self.calls.append((kind, argument))
        return self.meddle(call, argument) if len(self.calls) - 1 == self.at else call(argument)


def elsewhere(organizer, store=None):
    """The same organizer, served by another function."""
    other = copy(organizer)
    other.deps = organizer.hall.another_function(store or organizer.hall.store)
    other.api = Api(other.deps)
    return other


def crash_after(call, argument):
    call(argument)
    raise Crash


def calls_of(stage, request):
    """The store calls that a request makes when nothing gets in its way."""
    with _staged(stage) as organizer:
        tap = Tap(organizer.hall.store)
        request(elsewhere(organizer, tap))
        return tap.calls


@dataclass(frozen=True)
class Moment:
    """Before a store call or, in a batch read, once the keys at the places in `early` have been read."""

    call: int
    early: frozenset = frozenset()


def races(stage, first, second):
    """Runs `second` at each moment of `first`, and after it. Gives the organizer and both replies."""
    for moment in _moments(calls_of(stage, first)):
        with _staged(stage) as organizer:
            print(moment)  # The last one shown is the one that failed.
            yield _race(organizer, first, second, moment)


def races_both_ways(stage, one, other):
    yield from races(stage, one, other)
    for organizer, others_reply, ones_reply in races(stage, other, one):
        yield organizer, ones_reply, others_reply


def mishaps(stage, request, meddle, only=None):
    """Meddles with each store call in turn, or each of one kind. A crash's reply is None."""
    for at, (kind, _) in enumerate(calls_of(stage, request)):
        if only in (None, kind):
            with _staged(stage) as organizer:
                print(f"At call {at}, a {kind}")
                tap = Tap(organizer.hall.store, at, meddle)
                yield organizer, until_crash(request, elsewhere(organizer, tap))


def until_crash(request, organizer):
    try:
        return request(organizer)
    except Crash:
        return None


@contextmanager
def _staged(stage):
    """A copy of the staged hall, which is much quicker than staging it again."""
    id, token, now, images = _staged_once(stage)
    with closing(Hall()) as hall:
        hall.now = now
        for connection, image in zip(_connections(hall), images, strict=True):
            connection.deserialize(image)
        yield Organizer(hall, id, token)


@cache
def _staged_once(stage):
    with closing(Hall()) as hall:
        organizer = stage(hall)
        return organizer.id, organizer.token, hall.now, [each.serialize() for each in _connections(hall)]


def _connections(hall):
    return [adapter._database._connection for adapter in (hall.store, hall.timers)]


def _moments(calls):
    for call, (kind, keys) in enumerate(calls):
        yield Moment(call)
        if kind == "read" and len(keys) > 1:
            # A batch read is no snapshot: a key of each kind is read before all the others, then after.
            places = frozenset(range(len(keys)))
            kinds = [key.sort.partition("#")[0] for key in keys]
            alone = [frozenset({kinds.index(each)}) for each in kinds]
            for early in dict.fromkeys(alone + [places - each for each in alone]):
                yield Moment(call, early)
    yield Moment(len(calls))


def _race(organizer, first, second, moment):
    replies = []

    def cut_in(call, argument):
        if not moment.early:
            replies.append(second(elsewhere(organizer)))
            return call(argument)
        early = [key for place, key in enumerate(argument) if place in moment.early]
        found = call(early)
        replies.append(second(elsewhere(organizer)))
        return found | call([key for key in argument if key not in early])

    tap = Tap(organizer.hall.store, moment.call, cut_in)
    reply = first(elsewhere(organizer, tap))
    if len(tap.calls) == moment.call:
        replies.append(second(elsewhere(organizer)))
    [other] = replies
    return organizer, reply, other
