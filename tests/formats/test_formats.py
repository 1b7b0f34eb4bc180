"""What any release has saved, this one opens."""

import json
import shutil
import zlib
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from functions.storage import keys
from functions.storage.codec import FORMAT
from infra.store.port import Overwrite
from tests.core.notation import written
from tests.formats.eventful import answers
from tests.formats.season import nights_of, season_answers
from tests.formats.stored_types import stored_names
from tests.support.hall import Hall, Organizer
from tests.support.interleaving import elsewhere
from tests.support.league import League

FOLDERS = [Path(__file__).parent / str(format) for format in range(1, FORMAT + 1)]
MID_PLAY = sorted(saved.parent for folder in FOLDERS for saved in folder.glob("*/answers.json"))
# A type's name is not stored, so it may change. The fixtures keep the name that it had.
RENAMED_TYPES = {
    "Board": "LiveResults",
    "Done": "WriteResult",
    "GameFile": "StoredGame",
    "News": "Outbox",
    "Root": "StoredTournament",
    "Seen": "RelayedCounts",
}


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def saved(folder):
    return json.loads((folder / "answers.json").read_text())


@pytest.fixture(params=["export", "database"])
def opened(request, folder, saved, tmp_path):
    is_export = request.param == "export"
    with closing(Hall(":memory:" if is_export else shutil.copy(folder / "spadeboard.db", tmp_path))) as hall:
        hall.now = datetime.fromisoformat(saved["now"])
        made = saved
        if is_export:
            made = hall.admin.post("/v1/imports", (folder / "export.json.gz").read_bytes()).ok()
        yield Organizer(hall, made["id"], made["organizer_token"])


def cut_to(saved, now):
    """`now`, without the fields that have been added since `saved`."""
    if isinstance(saved, dict) and isinstance(now, dict):
        return {key: cut_to(saved[key], now[key]) for key in saved if key in now}
    if isinstance(saved, list) and isinstance(now, list) and len(saved) == len(now):
        return list(map(cut_to, saved, now))
    return now


def in_each(folders):
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: "/".join(folder.parts[-2:]))


@in_each([*FOLDERS, *MID_PLAY])
def test_every_saved_answer_is_still_given(opened, saved):
    assert cut_to(saved["answers"], answers(opened)) == saved["answers"]
    events = saved["events"] if opened.id == saved["id"] else []
    assert cut_to(events, opened.events()) == events


def test_it_can_be_played_to_the_end(opened):
    assert opened.tablet(2).post("/hands", written(2, "7/7 6/6")).ok()["ns"]["score"] == -20 + 70
    assert opened.game(1, 4).post("/held").ok()["ew"]["score"] == 94
    opened.post("/rounds/2/close", {"force": True}).ok()
    opened.post("/rounds/3/start").ok()
    opened.post("/rounds/3/close", {"force": True}).ok()
    assert opened.public.get("/standings")["final"]
    assert len(opened.events("tournament.finished")) == 1


@in_each(MID_PLAY)
def test_games_are_called_until_the_end(opened):
    if opened.queue()["state"] == "paused":
        opened.post("/rounds/1/resume").ok()
    for _ in range(40):
        for game in opened.playing().values():
            opened.rule_result(*game)
        opened.hall.wait(300)
    opened.post("/reveal").ok()
    assert opened.public.get("/standings")["final"]


@in_each([folder / "season" for folder in FOLDERS[1:]])
@pytest.mark.parametrize("is_export", [True, False])
def test_a_saved_season_gives_the_same_answers_and_plays_on(folder, is_export, tmp_path):
    made = saved = json.loads((folder / "season.json").read_text())
    with closing(Hall(":memory:" if is_export else shutil.copy(folder / "spadeboard.db", tmp_path))) as hall:
        hall.now = datetime.fromisoformat(saved["now"])
        if is_export:
            made = hall.admin.post("/v1/seasons/import", (folder / "export.json.gz").read_bytes()).ok()
        league = League(hall, made)
        assert cut_to(saved["answers"], season_answers(league)) == saved["answers"]
        nights_of(league)[-1].post("/rounds/1/close", {"force": True}).ok()
        assert sum(league.column("points").values()) == (10 + 7 + 4) + (10 + 7)


def test_no_stored_field_has_gone_or_been_renamed(folder):
    """Pydantic would load its default without a word."""
    saved, now = json.loads((folder / "fields.json").read_text()), stored_names()
    saved = {RENAMED_TYPES.get(kind, kind): names for kind, names in saved.items()}
    assert [f"{kind}.{name}" for kind in saved for name in saved[kind] if name not in now.get(kind, ())] == []


def test_the_present_formats_fixtures_have_every_stored_field():
    """A new field needs new fixtures, and a new format if this one has been released."""
    assert json.loads((FOLDERS[-1] / "fields.json").read_text()) == stored_names()


def test_a_root_that_format_1_moved_out_to_a_chunk_opens_and_plays_on(tmp_path):
    saved = json.loads((FOLDERS[0] / "answers.json").read_text())
    with closing(Hall(shutil.copy(FOLDERS[0] / "spadeboard.db", tmp_path))) as hall:
        hall.now = datetime.fromisoformat(saved["now"])
        [item] = hall.store.read([keys.root(saved["id"])]).values()
        outline = json.loads(zlib.decompress(item.body))
        chunks = outline["chunks"] | {"overflow": {"name": "1-large", "parts": 1}}
        bodies = {
            item.key: {"root": {}, "chunks": chunks},
            keys.chunk(saved["id"], "1-large", 0): {"root": outline["root"]},
        }
        for key, body in bodies.items():
            hall.store.write(
                [Overwrite(replace(item, key=key, body=zlib.compress(json.dumps(body).encode())))]
            )
        organizer = Organizer(hall, saved["id"], saved["organizer_token"])
        assert cut_to(saved["answers"], answers(organizer)) == saved["answers"]
        organizer.post("/rounds/2/close", {"force": True}).ok()
        assert elsewhere(organizer).get("/rounds/2")["status"] == "closed"
