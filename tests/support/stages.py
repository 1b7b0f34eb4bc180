"""Playing rounds quickly, on paper results."""


def games(organizer, round):
    """By table: the ids of north-south and east-west."""
    listed = organizer.get(f"/rounds/{round}").ok()["games"]
    return {game["table"]: (game["ns"]["team"]["id"], game["ew"]["team"]["id"]) for game in listed}


def meetings(organizer, round):
    return sorted(tuple(sorted(teams)) for teams in games(organizer, round).values())


def byes(organizer, round):
    return [team["id"] for team in organizer.get(f"/rounds/{round}").ok()["byes"]]


def result(organizer, round, table, ns, ew):
    ruling = {"kind": "result", "ns": ns, "ew": ew, "reason": "From paper"}
    return organizer.game(round, table).post("/rulings", ruling).ok()


def play(organizer, round, score=lambda team: 300 - 10 * team):
    """Start, play and close a round. Unless told otherwise, the lower id wins."""
    organizer.post(f"/rounds/{round}/start").ok()
    for table, teams in games(organizer, round).items():
        result(organizer, round, table, *map(score, teams))
    return organizer.post(f"/rounds/{round}/close").ok()


def withdraw(organizer, team, kind="withdraw"):
    return organizer.post(f"/teams/{team}/rulings", {"kind": kind, "reason": "Gone home"}).ok()


def ranks(organizer):
    return {team: row["rank"] for team, row in organizer.standings().items()}


def codes(reply):
    return [warning["code"] for warning in reply["warnings"]]
