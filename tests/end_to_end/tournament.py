"""A tournament as its organizer, tables and scoreboards reach it: by HTTP alone."""

import time
from dataclasses import dataclass

import httpx

from tests.support.server import ADMIN_KEY


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def body_of(response, *statuses):
    assert response.status_code in (statuses or (200, 201)), response.text
    return response.json()


def eventually(read, wait=time.sleep):
    """The first answer that is not empty."""
    give_up_at = time.monotonic() + 30
    while not (answer := read()):
        assert time.monotonic() < give_up_at, "Nothing came."
        wait(0.1)
    return answer


@dataclass
class Tournament:
    http: httpx.Client
    path: str
    organizer_token: str

    @classmethod
    def drawn(cls, http, teams, admin_key=ADMIN_KEY, **settings):
        made = body_of(
            http.post("/v1/tournaments", json={"name": "Open", **settings}, headers=bearer(admin_key))
        )
        tournament = cls(http, f"/v1/tournaments/{made['id']}", made["organizer_token"])
        tournament.organize("/teams", teams=[{"name": f"Team {number + 1}"} for number in range(teams)])
        tournament.organize("/draw", seed="end to end")
        return tournament

    def organize(self, path, **body):
        return body_of(self.http.post(self.path + path, json=body, headers=bearer(self.organizer_token)))

    def table_tokens(self):
        tables = body_of(self.http.get(f"{self.path}/tables", headers=bearer(self.organizer_token)))["tables"]
        return {table["table"]: table["token"] for table in tables}

    def post_hand(self, round_number, table, token, hand):
        path = f"{self.path}/rounds/{round_number}/games/{table}/hands"
        return self.http.post(path, json=hand, headers=bearer(token))

    def read(self, path, **query):
        return body_of(self.http.get(self.path + path, params=query))

    def feed(self):
        pages = [self.read("/events")]
        while pages[-1]["more"]:
            pages.append(self.read("/events", after=pages[-1]["cursor"]))
        return [event for page in pages for event in page["events"]]

    def events(self, kind):
        return [event for event in self.feed() if event["type"] == f"spadeboard.{kind}"]
