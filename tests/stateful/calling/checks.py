"""What must hold in a hall that calls its games to tables."""

from collections import Counter

from tests.stateful.model.hall import has_a_winner
from tests.stateful.model.knockout import Leg, Match

SIDES = ("ns", "ew")


def nobody_is_in_two_places(rounds):
    playing = [game for round in rounds for game in round["games"] if game["at_table"] and not game["freed"]]
    tables = [game["at_table"] for game in playing]
    teams = [game[side]["team"]["id"] for game in playing for side in SIDES]
    assert len(tables) == len(set(tables)), f"Two games are at one table: {tables}"
    assert len(teams) == len(set(teams)), f"A team is at two tables: {teams}"
    stages = [2 - bool(round["started_at"]) - (round["status"] == "closed") for round in rounds]
    assert stages == sorted(stages), "Rounds are closed, then open, then drawn."


def the_score_is_its_own(model, game, shown, round):
    ns, ew = game.scores()
    if game.ruling and game.ruling[1]["kind"] == "forfeit":
        assert (game.is_forfeit, shown["winner"] == game.ruling[1]["side"]) == (True, False), game
    elif game.is_forfeit:
        assert model.ever_gone & set(game.teams), game
    else:
        assert (shown["ns"]["score"], shown["ew"]["score"]) == (ns, ew), game
        if game.ruling or has_a_winner(ns, ew):
            assert game.winner == game.teams[ns < ew], game
        elif game.is_final:
            assert shown["ended_by"] == "time" or round["status"] == "closed", game
            # A forfeit that is lifted after the close leaves the game as it stood.
            assert game.hands or model.ever_gone & set(game.teams), f"It was never played: {game}"


def no_play_is_lost(before, after):
    for address, game in before.items():
        if game.hands or game.is_at_table:
            assert after.get(address) is game, f"A game that had begun has gone or has other teams: {game}"


def the_queue_agrees(day):
    model, queue = day.model, day.queue
    playing = {(each["round"], each["table"]): each["at_table"] for each in queue["playing"]}
    in_open_rounds = (game for game in model.playing if game.round in day.open_rounds)
    assert playing == {(game.round, game.number): game.at_table for game in in_open_rounds}


def nothing_is_left_undone(day):
    """Once the relay and the timers have caught up."""
    model, now = day.model, day.now
    for game in model.stage_games:
        if game.is_final and game.round in day.open_rounds and now >= game.frees_at:
            assert game.is_freed, f"A finished game still has its table: {game}"
        assert game.is_final or not game.is_freed, f"An unfinished game is not back in the queue: {game}"
    if not day.is_running:
        _the_stage_is_played_out(day)
    elif model.is_calling(now):
        assert not model.could_be_called(), f"Tables {model.free_tables} are free."
        listed = {(each["round"], each["table"]) for each in day.queue["waiting"]}
        assert listed >= {(game.round, game.number) for game in model.waiting}
        _DRAWS.get(model.stage["draw"], _rounds_follow_on)(day)
    elif model.paused_at is None:
        assert model.playing, "The calling is over and so is play, but the stage has not ended."


def _the_stage_is_played_out(day):
    model = day.model
    assert not day.open_rounds
    assert all(game.is_final for game in model.stage_games)
    if model.stage_number and not model.was_cut_short:
        played = [round for round in day.rounds if round["stage"] == model.stage_number]
        assert len(played) == model.stage.get("rounds", len(played))


def _rounds_follow_on(day):
    if not day.open_rounds:
        assert day.model.stage["draw"] == "manual", "The next round has not started."
        return
    first = [game for game in day.model.stage_games if game.round == day.open_rounds[0]]
    assert not all(game.is_done for game in first), f"Round {day.open_rounds[0]} has not closed."


def _free_teams_are_paired(day):
    model = day.model
    decided = (game for game in model.stage_games if game.is_done and (game.winner or game.is_forfeit))
    losses = Counter(team for game in decided for team in game.teams if team != game.winner)
    assert not model.could_be_paired(losses, day.now), f"Tables {model.free_tables} are free."


def _the_bracket_moves_on(day):
    """Match by match: the right team goes through, takes its next place, and is given its game."""
    model = day.model
    matches = {match["id"]: match for match in day.organizer.get("/bracket").ok()["games"]}
    legs = {
        id: [model.games[leg["round"], leg["table"]] for leg in match["legs"]]
        for id, match in matches.items()
    }
    closed = {round["number"] for round in day.rounds if round["status"] == "closed"}
    for id, match in matches.items():
        teams = _teams(match)
        if match["status"] == "not_needed" or None in teams or model.ever_gone & set(teams):
            continue
        if not all(game.is_done for game in _games_up_to(id, matches, legs)):
            continue
        fed = [(each, entrant) for each in matches.values() for entrant in _fed_by(id, each)]
        # From then on, a correction no longer changes who goes through.
        is_fixed = any(game.tables or game.is_final for game in _games_after(id, matches, legs))
        if is_fixed or any(later["round"] in closed for later, _ in fed):
            continue
        if any(game.winner is None for game in legs[id]):
            assert "level_game" in [warning["code"] for warning in day.queue["warnings"]], id
            continue
        winner = _winner(model, match, legs[id])
        if not winner and legs[id] and legs[id][-1].round + 1 in closed:
            continue  # The round kept for its next game has closed, so it stays as it was decided.
        assert winner, f"{id} is undecided, and has no game to play."
        loser = teams[teams[0] == winner]
        assert _id(match["winner"]) == winner, id
        for later, entrant in fed:
            _takes_its_place(day, later, entrant, winner, loser, legs[id][-1])


def _takes_its_place(day, match, entrant, winner, loser, last_game):
    model, team = day.model, _id(entrant["team"])
    if match["status"] == "not_needed":
        return
    if entrant["source"]["winner_of"]:
        assert team == winner, match
    elif match["part"] == "consolation":
        assert team == loser or entrant["empty"], match
    elif model.stage.get("buy_back") and match["part"] != "second_final" and not model.buy_backs[loser]:
        assert team is None, match
        waited = day.now - max(last_game.freed_by, last_game.frees_at, model.resumed_at)
        assert entrant["empty"] or waited < model.stage["buy_back_seconds"], match
    else:
        assert team == loser, match


def _winner(model, match, games):
    teams = _teams(match)
    sheet = Match(match["part"], 0, teams, teams, match["best_of"], model.stage.get("match_by") == "total")
    for game in games:
        assert set(game.teams) == set(teams), (match, game)
        leg = Leg(game.round, game.number, *game.teams, dict(zip(game.teams, game.scores(), strict=True)))
        leg.forfeited_by = sheet.other(game.winner) if game.is_forfeit else None
        sheet.legs.append(leg)
    return sheet.winner(gone=())


def _games_up_to(id, matches, legs):
    yield from legs[id]
    for source in (entrant["source"] for entrant in matches[id]["entrants"] if not legs[id]):
        if earlier := source["winner_of"] or source["loser_of"]:
            yield from _games_up_to(earlier, matches, legs)


def _games_after(id, matches, legs):
    for later in (each["id"] for each in matches.values() if _fed_by(id, each)):
        yield from legs[later] or _games_after(later, matches, legs)


def _fed_by(id, match):
    return [each for each in match["entrants"] if id in each["source"].values()]


def _teams(match):
    return [_id(entrant["team"]) for entrant in match["entrants"]]


def _id(team):
    return team and team["id"]


_DRAWS = {
    "open_play": _free_teams_are_paired,
    "single_elimination": _the_bracket_moves_on,
    "double_elimination": _the_bracket_moves_on,
}


def the_day_adds_up(day):
    """Every game has just the hands that were sent for it, and the public sees what the organizer does."""
    for game in day.model.games.values():
        hands = day.organizer.get(game.path).ok()["hands"]
        assert [hand["entry_id"] for hand in hands] == list(game.hands), game
    for path in ("/standings", "/rounds"):
        assert day.organizer.public.get(path).ok().json == day.organizer.get(path).ok().json
    assert day.organizer.get("/standings")["final"]
    ids = [event["id"] for event in day.organizer.events()]
    assert len(ids) == len(set(ids))
