"""A whole tournament, through the client that openapi-python-client generates: `python play.py URL`."""

import os
import sys
import time
from collections.abc import Iterator
from io import BytesIO
from typing import TypeVar

from spadeboard_client import AuthenticatedClient, Client, models
from spadeboard_client.api.games import record_hand
from spadeboard_client.api.moving import export_tournament, import_tournament
from spadeboard_client.api.rounds import close_round, draw, start_round
from spadeboard_client.api.rulings import rule_on_game
from spadeboard_client.api.standings_and_events import get_events, get_standings
from spadeboard_client.api.tables import list_tables
from spadeboard_client.api.teams import register_teams
from spadeboard_client.api.tournaments import amend_tournament, create_tournament
from spadeboard_client.types import File

T = TypeVar("T")

URL = sys.argv[1]
ADMIN = AuthenticatedClient(URL, token=os.environ["SPADEBOARD_ADMIN_KEY"])
ACES = 1


def ok(reply: T | models.Problem | None) -> T:
    if reply is None or isinstance(reply, models.Problem):
        raise SystemExit(f"Refused: {reply}")
    return reply


def create() -> models.OwnedTournament:
    new = models.NewTournament(
        name="Spring Open",
        preset="classic",
        rules=models.Rules(target=300),
        standings=models.StandingsRules(win_bonus=10, bye=0),
        stages=[models.Stage(draw=models.StageDraw.ROUND_ROBIN)],
    )
    made = ok(create_tournament.sync(client=ADMIN, body=new))
    assert (made.rules.target, made.rules.seconds) == (300, None)
    return made


def prepare(id: str, organizer: AuthenticatedClient) -> None:
    penalties = models.RulesPenaltiesType0()
    penalties["renege"] = [models.PenaltyStep(points=30)]
    patch = models.TournamentPatch(
        rules=models.Rules(penalties=penalties), standings=models.StandingsRules(win_bonus=50)
    )
    changed = ok(amend_tournament.sync(id, client=organizer, body=patch))
    assert (changed.rules.target, changed.standings.bye) == (300, 0)

    teams = models.NewTeams([models.NewTeam("Aces", players=["Ann", "Bob"]), models.NewTeam("Kings")])
    ok(register_teams.sync(id, client=organizer, body=teams))
    roster = File(BytesIO("Team,Player 1,Player 2\nQueens,José,Di\nJacks,Ed,Flo\n".encode("utf-16")))
    assert ok(register_teams.sync(id, client=organizer, body=roster)).teams[0].players == ["José", "Di"]
    ok(draw.sync(id, client=organizer, body=models.DrawRequest(seed="spring")))


def play_round(id: str, organizer: AuthenticatedClient, round: int) -> None:
    """One hand at each table, which the Aces win wherever they sit."""
    won, lost = models.PostedSide(bids=[4, 3], tricks=[5, 3]), models.PostedSide(bids=[6], tricks=[5])
    tokens = {card.table: card.token for card in ok(list_tables.sync(id, client=organizer)).tables}
    for game in ok(start_round.sync(id, round, client=organizer)).games:
        tablet = AuthenticatedClient(URL, token=tokens[game.table])
        ns, ew = (lost, won) if game.ew.team.id == ACES else (won, lost)
        early = record_hand.sync(id, round, game.table, client=tablet, body=models.PostedHand(ns, ew, 2))
        assert isinstance(early, models.Problem)
        assert early.code == "hand_out_of_order"
        ok(record_hand.sync(id, round, game.table, client=tablet, body=models.PostedHand(ns, ew, 1)))
        loser = models.Side.NS if ns is lost else models.Side.EW
        penalty = models.PenaltyRuling(kind="penalty", reason="Trumped a heart", side=loser, offence="renege")
        ok(rule_on_game.sync(id, round, game.table, client=organizer, body=penalty))
    ok(close_round.sync(id, round, client=organizer, body=models.CloseRequest(force=True)))


def final_scores(id: str) -> Iterator[set[int | None]]:
    """From the public feed, until it has told of six games."""
    anyone, cursor, games = Client(URL), "", 0
    while games < 6:
        feed = ok(get_events.sync(id, client=anyone, after=cursor))
        for event in feed.events:
            assert not isinstance(event, models.UnknownEvent)
            if isinstance(event, models.GameEvent) and event.type_ == "spadeboard.game.finished":
                games += 1
                yield {event.data.ns.score, event.data.ew.score}
        cursor = feed.cursor
        time.sleep(0.2)


def main() -> None:
    made = create()
    organizer = AuthenticatedClient(URL, token=made.organizer_token)
    prepare(made.id, organizer)
    for round in (1, 2, 3):
        play_round(made.id, organizer, round)
    assert list(final_scores(made.id)) == [{71, -90}] * 6

    file = ok(export_tournament.sync(made.id, client=organizer))
    copy = ok(import_tournament.sync(client=ADMIN, body=file))
    standings = ok(get_standings.sync(copy.id, client=ADMIN))
    assert standings.final
    print(f"{standings.winners[0].name} win with {standings.standings[0].points} points.")


if __name__ == "__main__":
    main()
