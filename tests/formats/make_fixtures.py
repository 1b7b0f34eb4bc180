"""Saves the present format's fixtures: `python -m tests.formats.make_fixtures`.

Run it once for each format. A folder that has been released stays as it is: later releases must open it.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from functions.storage.codec import FORMAT
from tests.formats.eventful import answers, play
from tests.formats.mid_play import SAMPLES
from tests.formats.season import play_season, season_answers
from tests.formats.stored_types import stored_names
from tests.support.hall import Hall

# Add a format here when it is released.
RELEASED = {1}


def make(folder):
    _save(play, folder)
    _save(play_season, folder / "season", _of_season, "season.json")
    for name, sample in SAMPLES.items():
        _save(sample, folder / name)
    _write(folder / "fields.json", stored_names())


def _of_tournament(organizer):
    return {"answers": answers(organizer), "events": organizer.events()}


def _of_season(league):
    return {"answers": season_answers(league)}


def _save(sample, folder, said=_of_tournament, name="answers.json"):
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        database = Path(scratch) / "spadeboard.db"
        with closing(Hall(database)) as hall:
            organizer = sample(hall)
            (folder / "export.json.gz").write_bytes(organizer.get("/export").ok().content)
            saved = {
                "id": organizer.id,
                "organizer_token": organizer.token,
                "now": hall.now.isoformat(),
                **said(organizer),
            }
        (folder / database.name).unlink(missing_ok=True)
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", [str(folder / database.name)])
    _write(folder / name, saved)


def _write(path, value):
    path.write_text(json.dumps(value, indent=1) + "\n")


if __name__ == "__main__":
    if FORMAT in RELEASED:
        raise SystemExit(f"Format {FORMAT} has been released. Raise FORMAT first.")
    make(Path(__file__).parent / str(FORMAT))
