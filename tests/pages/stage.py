"""Devices to open pages on, tournaments to show on them, and the checks that every page must pass."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.server import ADMIN_KEY

PHONE, TABLET, PROJECTOR = (390, 844), (1024, 768), (1920, 1080)
AWKWARD_NAMES = [
    "<img src=x onerror=alert(1)><b>Bold",
    "♠️ Aces 🂡🔥 👨‍👩‍👧‍👦",
    "فريق البستوني الذهبي",
    "W" * 80,
    "The Extraordinarily Long-Winded Society of Retired Card Sharks & Their In-Laws!!",
    "=1+1",
]
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# No turn of polling ever comes, so only an event can change the page.
WITHOUT_POLLING = """{
    const wait = setTimeout;
    window.setTimeout = (resume, ms) => (ms >= 2000 ? 0 : wait(resume, ms));
}"""
# As if other tabs had all of this browser's streams, so that the page polls.
WITHOUT_STREAMS = """{
    const read = Storage.prototype.getItem;
    Storage.prototype.getItem = function (key) {
        return key.startsWith("spadeboard-stream-") ? `another ${Date.now()}` : read.call(this, key);
    };
}"""


class Desk:
    """A tournament's API, as its organizer, for setting a scene."""

    def __init__(self, http, made):
        self.http, self.id, self.token = http, made["id"], made["organizer_token"]

    def send(self, method, path="", body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = self.http.request(method, f"/v1/tournaments/{self.id}{path}", json=body, headers=headers)
        assert reply.is_success, reply.text
        return reply.json()

    def get(self, path=""):
        return self.send("GET", path)

    def post(self, path, body=None):
        return self.send("POST", path, body)

    def table_link(self, table):
        return "/table#" + self.get(f"/tables?count={table}")["tables"][-1]["url"].partition("#")[2]


class Stage:
    def __init__(self, browser, server, url):
        self.browser, self.server, self.url = browser, server, url
        self.errors, self._devices = [], []

    def tournament(self, names=AWKWARD_NAMES, **settings):
        body, admin = {"name": "Spring Open", **settings}, {"Authorization": f"Bearer {ADMIN_KEY}"}
        desk = Desk(
            self.server.http, self.server.http.post("/v1/tournaments", json=body, headers=admin).json()
        )
        if names:
            desk.post("/teams", {"teams": [{"name": name} for name in names]})
        return desk

    def open(self, link, size=TABLET, prepare=None):
        """On a device of its own. A script error, or a breach of the content policy, fails the test."""
        device = self.browser.new_context(viewport=dict(zip(("width", "height"), size, strict=True)))
        self._devices.append(device)
        device.set_default_timeout(20_000)
        device.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))
        device.on("console", lambda said: "Content Security" in said.text and self.errors.append(said.text))
        page = device.new_page()
        if prepare:
            prepare(page)
        page.goto(self.url + link)
        return page

    def close(self):
        for device in self._devices:
            device.close()


def assert_sound(page):
    """Nothing serious for axe-core, nothing off the screen's side, and under 100 KB as sent, compressed."""
    violations = (
        Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    )
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") <= 0
    loaded = page.evaluate(
        "performance.getEntries().map((entry) => [entry.name, entry.encodedBodySize ?? 0])"
    )
    assert 0 < sum(size for name, size in loaded if "/v1/" not in name) < 100_000
