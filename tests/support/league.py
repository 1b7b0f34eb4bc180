"""A season, as its organizer sees it."""

from tests.support.hall import Client, Organizer


class League(Client):
    def __init__(self, hall, made):
        super().__init__(hall.api, f"/v1/seasons/{made['id']}", made["organizer_token"])
        self.hall, self.id = hall, made["id"]

    @staticmethod
    def made(hall, members=4, scoring=None, **settings):
        """Its members are "Member 1" and so on. A night is one round, paired by hand, with no win bonus."""
        settings = {"stages": [{"draw": "manual", "rounds": 1}], "standings": {"win_bonus": 0}} | settings
        body = {"name": "Winter League", "settings": settings, "scoring": scoring}
        league = League(hall, hall.admin.post("/v1/seasons", body).ok())
        if members:
            league.post("/members", {"members": [{"name": f"Member {n + 1}"} for n in range(members)]}).ok()
        return league

    def night(self, members=(1, 2, 3, 4), **more):
        """With the night's own token."""
        name = f"Week {len(self.get()['nights']) + 1}"
        made = self.post("/nights", {"name": name, "members": members, **more}).ok()
        return Organizer(self.hall, made["id"], made["organizer_token"])

    def played(self, scores, **more):
        night = self.night(list(scores), **more)
        play(night, scores)
        return night

    def rows(self):
        return {row["member"]["id"]: row for row in self.using(None).get("/standings").ok()["standings"]}

    def column(self, field):
        return {member: row[field] for member, row in self.rows().items()}


def play(night, scores, round=1):
    """`scores` are by member. The first plays the second, the third the fourth, and so on."""
    ids = {team["member"]: team["id"] for team in night.get("/teams")["teams"]}
    members = list(scores)
    pairs = list(zip(members[::2], members[1::2], strict=True))
    games = [{"table": table, "ns": ids[ns], "ew": ids[ew]} for table, (ns, ew) in enumerate(pairs, 1)]
    night.put(f"/rounds/{round}/games", {"games": games}).ok()
    night.post(f"/rounds/{round}/start").ok()
    for table, (ns, ew) in enumerate(pairs, 1):
        night.rule_result(round, table, scores[ns], scores[ew])
    night.post(f"/rounds/{round}/close").ok()
