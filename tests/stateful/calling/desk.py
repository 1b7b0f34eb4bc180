"""What the organizer does to the hall and the teams. Each action names what it achieved, if anything."""

from tests.stateful.calling.day import MOST_TABLES
from tests.stateful.day import REASON
from tests.support.hall import Organizer


def start(day, dice):
    """The next stage or, where they are paired by hand, the next round."""
    model = day.model
    if day.open_rounds or day.is_over:
        return None
    number = sum(bool(round["started_at"]) for round in day.rounds) + 1
    stage = model.stages[model.stage_number - day.is_running]
    present = sorted(model.teams - model.absent - model.gone.keys())
    if stage["draw"] == "manual":
        dice.shuffle(present)
        pairs = zip(present[::2], present[1::2], strict=False)
        games = [{"table": table, "ns": ns, "ew": ew} for table, (ns, ew) in enumerate(pairs, 1)]
        day.send("PUT", f"/rounds/{number}/games", {"games": games, "byes": present[2 * len(games) :]})
    if day.is_running:
        return "paired by hand" if stage["draw"] == "manual" else None
    if number == 1 and stage["draw"] not in ("manual", "open_play"):
        day.send("POST", "/draw", {"seed": "spring"})
    day.send("POST", f"/rounds/{number}/start")
    model.stage_number, model.was_cut_short = model.stage_number + 1, False
    model.deadline = day.now + stage["seconds"] if "seconds" in stage else None
    model.came_at = dict.fromkeys(model.teams, day.now)
    return "start"


def close_a_table(day, dice):
    return set_table(day, dice.randint(1, day.model.stage["tables"]), closed=True)


def open_a_table(day, dice):
    closed = sorted(day.model.closed_tables)
    return closed and set_table(day, dice.choice(closed), closed=False)


def set_table(day, table, closed):
    day.send("PATCH", f"/tables/{table}", {"closed": closed})
    day.model.closed_tables = day.model.closed_tables - {table} | ({table} if closed else set())
    return "table closed" if closed else "table opened"


def change_the_tables(day, dice):
    if not day.is_running:
        return None
    day.model.stage["tables"] = dice.randint(1, MOST_TABLES)
    day.send("PATCH", "", {"stages": day.model.stages})
    return "number of tables changed"


def pause(day, dice):
    if day.model.paused_at is not None or not day.open_rounds:
        return None
    if day.send("POST", f"/rounds/{dice.choice(day.open_rounds)}/pause", may_refuse=["wrong_state"]):
        day.model.paused_at = day.now
    return "paused"


def resume(day, dice):
    model = day.model
    if model.paused_at is None:
        return None
    # If it cuts in on that round's close, it finishes the close, and is refused.
    if not day.send("POST", f"/rounds/{day.open_rounds[-1]}/resume", may_refuse=["wrong_state"]):
        return None
    if model.deadline and model.paused_at < model.deadline:
        model.deadline += day.now - model.paused_at
    model.paused_at, model.resumed_at = None, day.now
    return "resumed"


def stop(day, dice):
    if not day.is_running or not any(game.is_done for game in day.model.stage_games):
        return None
    if day.send("POST", "/queue/stop", may_refuse=["wrong_state"]):
        day.model.is_stopped = day.model.was_cut_short = True
    return "stopped"


def take_back_the_stop(day, dice):
    if not (day.model.is_stopped and day.model.playing):
        return None
    if day.send("POST", "/queue/resume", may_refuse=["wrong_state"]):
        day.model.is_stopped = False
    return "stop taken back"


def go_missing(day, dice):
    teams = sorted(day.model.teams - day.model.gone.keys())
    return day.is_running and not day.model.absent and set_absent(day, dice.choice(teams), absent=True)


def come_back(day, dice):
    return day.model.absent and set_absent(day, min(day.model.absent), absent=False)


def set_absent(day, team, absent):
    day.send("PATCH", f"/teams/{team}", {"absent": absent})
    day.model.absent, day.model.came_at[team] = {team} if absent else set(), day.now
    return "absent" if absent else "checked in"


def fix_a_table(day, dice):
    if day.model.fixed_tables or not day.is_running:
        return None
    team, table = dice.choice(sorted(day.model.teams)), dice.randint(1, 2)
    day.send("PATCH", f"/teams/{team}", {"fixed_table": table})
    day.model.fixed_tables[team] = table
    return "table fixed"


def withdraw(day, dice):
    model = day.model
    if model.gone or not day.is_running:
        return None
    team = dice.choice(sorted(model.teams))
    reply = day.send("POST", f"/teams/{team}/rulings", {"kind": "withdraw", "reason": REASON})
    model.gone[team] = reply["ruling"]["id"]
    model.ever_gone.add(team)
    return "withdrawal"


def take_back_a_withdrawal(day, dice):
    if not (day.model.gone and day.is_running):
        return None
    team, ruling = day.model.gone.popitem()
    day.send("DELETE", f"/teams/{team}/rulings/{ruling}")
    day.model.came_at[team] = day.now
    return "withdrawal taken back"


def arrive_late(day, dice):
    model = day.model
    if not day.is_running or len(model.teams) > 8:
        return None
    late = {"teams": [{"name": f"Late {next(day.serial)}"}]}
    if reply := day.send("POST", "/teams", late, may_refuse=["wrong_state"]):
        model.teams.add(team := reply["teams"][0]["id"])
        model.came_at[team] = day.now
    return reply and "late arrival"


def buy_back(day, dice):
    model = day.model
    beaten = [
        team for game in model.stage_games if game.is_done for team in game.teams if team != game.winner
    ]
    if not (beaten and day.is_running and model.stage.keys() & {"buy_back", "max_losses"}):
        return None
    team = dice.choice(beaten[-3:])
    if not day.send("POST", f"/teams/{team}/rulings", {"kind": "buy_back"}, may_refuse=["wrong_state"]):
        return None
    model.buy_backs[team] += 1
    model.came_at[team] = day.now
    return f"buy-back in {model.stage['draw']}"


def move_to_another_server(day, dice):
    """The rest of the day is played in a copy."""
    if not day.model.playing:
        return None
    with day.hall.without_faults():
        export = day.organizer.get("/export").ok().content
        made = day.hall.admin.post("/v1/imports", export).ok()
        copy = Organizer(day.hall, made["id"], made["organizer_token"])
        print(f"{day.now:6} exported and imported")
        assert copy.get("/standings").ok().json == day.organizer.get("/standings").json
        day.organizer.delete()
        day.take_over(copy)
    return "exported and imported"


WEIGHTS = {
    start: 30,
    close_a_table: 1.5,
    open_a_table: 5,
    change_the_tables: 1.5,
    pause: 1.5,
    resume: 12,
    stop: 0.4,
    take_back_the_stop: 12,
    go_missing: 2,
    come_back: 5,
    fix_a_table: 0.5,
    withdraw: 1,
    take_back_a_withdrawal: 2,
    arrive_late: 0.7,
    buy_back: 10,
    move_to_another_server: 1,
}
OUTCOMES = {
    *("paired by hand", "table closed", "table opened", "number of tables changed", "paused", "resumed"),
    *("stopped", "stop taken back", "absent", "checked in", "table fixed", "withdrawal", "late arrival"),
    *("withdrawal taken back", "buy-back in open_play", "buy-back in double_elimination"),
    "exported and imported",
}
