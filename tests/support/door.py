"""A tournament that takes sign-ups."""

from tests.support.hall import Organizer


class Door(Organizer):
    """The organizer, with the form and the entrants' links to hand."""

    @staticmethod
    def opened(hall, teams=0, settings=None, **terms):
        settings = settings or {"stages": [{"draw": "random", "rounds": 3, "rematches": True}]}
        return Door.of(hall.tournament(teams, signup=terms, **settings))

    @staticmethod
    def of(organizer):
        door = Door(organizer.hall, organizer.id, organizer.token)
        door.api = organizer.api
        return door

    @property
    def form(self):
        return self.using(self.get("/signups").ok()["form_token"])

    def sign_up(self, *players, **more):
        """Gives the entrant's own link."""
        return self.link(self.form.post("/signups", {"players": players, **more}).ok().json)

    def couples(self, count, first=1):
        return [self.sign_up(f"Ann {n}", f"Bob {n}", name=f"Pair {n}") for n in range(first, first + count)]

    def link(self, signup):
        return self.at(f"/signups/{signup['id']}").using(signup["token"])

    def official(self, link):
        return link.using(self.token)

    def terms(self, **terms):
        return self.patch("", {"signup": terms}).ok()

    def signups(self, field="status"):
        return {each["name"]: each[field] for each in self.get("/signups").ok()["signups"]}

    def teams(self):
        """Each team's status, as the roster has it now."""
        return {team["name"]: team["status"] for team in self.get("/teams").ok()["teams"]}

    def later(self, seconds=5):
        self.hall.settle()
        self.hall.wait(seconds)
        self.hall.settle()
        return self

    def start(self):
        self.post("/draw", {"seed": "spring"}).ok()
        return self.post("/rounds/1/start").ok()


def codes(reply):
    return [warning["code"] for warning in reply.ok()["warnings"]]
