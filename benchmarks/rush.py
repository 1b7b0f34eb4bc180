"""`spadeboard serve` while 1,024 tables post at once and 500 scoreboards poll."""

import asyncio
import re
import resource
import signal
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load.evening import ROUNDS, Crowd, Evening
from benchmarks.load.scoreboards import Scoreboards
from benchmarks.load.tables import HANDS_A_GAME
from benchmarks.row import Row, percentile
from tests.support.processes import workers_of
from tests.support.server import RunningServer, serving

GIVE_UP_SECONDS = 600
OPEN_FILES = 4096


@dataclass(frozen=True)
class Played:
    evening: Evening
    errors: int
    lost: int
    megabytes: float


def measure() -> Iterator[Row]:
    played = play(Scoreboards)
    evening, errors, lost = played.evening, played.errors, played.lost
    yield Row(
        "`spadeboard serve`: 1,024 tables post at once while 500 scoreboards poll",
        f"{errors} errors and {lost} lost, of {len(evening.answered):,} hands and {evening.reads:,} polls",
        "no error, nothing lost",
        errors == lost == 0,
    )
    yield _freshness(evening)
    yield rate(evening, target=0.5)
    yield buzzers(evening)
    yield memory(played)


def play(crowd: Crowd) -> Played:
    allow_many_connections()
    with TemporaryDirectory(prefix="spadeboard-rush-") as name:
        folder = Path(name)
        with serving(folder) as server:
            evening = Evening(server.http.base_url.port, folder, crowd)
            tournament = asyncio.run(asyncio.wait_for(evening.run(), GIVE_UP_SECONDS))
            megabytes = sum(map(_peak_megabytes, [server.process.pid, *workers_of(server)]))
            _, logged = server.stop(signal.SIGKILL)
        with serving(folder) as server:
            lost = _lost(evening, server, tournament)
    return Played(evening, evening.errors + logged.count("Traceback"), lost, megabytes)


def allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))


def memory(played: Played) -> Row:
    return Row(
        "The peak memory of the server and its workers at 2,048 teams, five rounds played",
        f"{played.megabytes:.0f} MB",
        "under 250 MB",
        played.megabytes < 250,
    )


def _freshness(evening: Evening) -> Row:
    worst = max(evening.lags)
    measured = f"{worst:.2f} s at worst, {median(evening.lags):.2f} s at the median"
    return Row("From a hand's answer to the public standings, in that rush", measured, "2 s", worst <= 2)


def rate(evening: Evening, target: float) -> Row:
    hands, health, commits = map(median, (evening.hand_rates, evening.health_rates, evening.commit_rates))
    share = hands / min(health, commits)
    return Row(
        "Hands a second in that rush, beside the slower of `/health` and bare SQLite commits",
        f"{share:.2f}\N{MULTIPLICATION SIGN} ({hands:,.0f} against {health:,.0f} for `/health` "
        f"and {commits:,.0f} commits)",
        f"at least {target}\N{MULTIPLICATION SIGN}",
        share >= target,
    )


def buzzers(evening: Evening) -> Row:
    lateness = [buzzer.heard - buzzer.due for buzzer in evening.buzzers]
    early, most = sum(late < 0 for late in lateness), percentile(lateness, 99)
    return Row(
        "`round.expired` in the feed, in that rush",
        f"{early} of {len(lateness)} early, 99% within {most:.2f} s",
        "never early, 99% within 1 s",
        early == 0 and most <= 1,
    )


def _lost(evening: Evening, restarted: RunningServer, tournament: str) -> int:
    """The hands missing from the feed, and those of any game whose stored score is not what was posted."""
    rounds = restarted.http.get(f"{tournament}/rounds").json()["rounds"][:ROUNDS]
    stored = [(game["ns"]["team"]["id"], game["ns"]["score"]) for round in rounds for game in round["games"]]
    last_hands = [each.hand for each in evening.answered[HANDS_A_GAME - 1 :: HANDS_A_GAME]]
    wrong = sum(game != (hand.team, hand.score) for game, hand in zip(stored, last_hands, strict=True))
    told, page = set(), {"cursor": "", "more": True}
    while page["more"]:
        page = restarted.http.get(f"{tournament}/events", params={"after": page["cursor"]}).json()
        told |= {event["id"] for event in page["events"] if event["type"] == "spadeboard.hand.recorded"}
    return max(wrong * HANDS_A_GAME, len(evening.answered) - len(told))


def _peak_megabytes(pid: int) -> float:
    """Where there is no /proc, its size now."""
    status = Path(f"/proc/{pid}/status")
    if status.exists():
        kibibytes = re.findall(r"VmHWM:\s+(\d+)", status.read_text())[0]
    else:
        kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)], text=True)
    return int(kibibytes) * 1024 / 1e6
