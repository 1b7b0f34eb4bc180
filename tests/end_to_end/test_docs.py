"""The manual: its examples run as a reader would run them, and its links and labels are real."""

import os
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from itertools import count

import pytest

from tests.support.server import ADMIN_KEY, CHECKOUT, COMMAND, serving

PAGES = [CHECKOUT / "README.md", CHECKOUT / "benchmarks/README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
ORGANIZERS_PAGES = [
    "screens.md",
    "table-page.md",
    "scoreboard.md",
    "organizing.md",
    "rosters.md",
    "rules.md",
    "formats.md",
    "moving.md",
    "sign-up.md",
    "calling.md",
    "hidden-results.md",
    "seasons.md",
]


def text_of(page):
    return (CHECKOUT / "docs" / page).read_text()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.mark.skipif(not shutil.which("curl") and not os.environ.get("CI"), reason="needs curl")
@pytest.mark.parametrize("page", ["api.md", "recipes.md"])
def test_the_shell_examples_print_what_they_say(page, tmp_path):
    script = "\n".join(blocks(page, "sh"))
    with serving(tmp_path) as server:
        environment = {"PATH": os.environ["PATH"], "BASE": server.url, "SPADEBOARD_ADMIN_KEY": ADMIN_KEY}
        run = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            env=environment,
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout[-1000:] + run.stderr
    promised, printed = re.findall(r"^# => (.*)", script, re.MULTILINE), iter(run.stdout.splitlines())
    assert promised
    assert [line for line in promised if line in printed] == promised


def prose_of(path):
    return re.sub(r"^```.*?^```", "", path.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors_of(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    assert [link for link in links if not resolves(link, page)] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", (CHECKOUT / "README.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in (CHECKOUT / "docs").glob("*.md"))


@pytest.mark.parametrize("page", ORGANIZERS_PAGES)
def test_words_in_bold_are_labels_on_the_screens(page):
    files = (CHECKOUT / "functions/pages/static").rglob("*")
    screens = "".join(file.read_text() for file in files if file.suffix in (".js", ".html"))

    def is_on_a_screen(label):
        # A script fills in a label's number or its word for an entrant, and capitalizes a tab's name.
        filled_in = r"\d+|\b([Tt]eam|[Pp]layer)s?\b"
        words = re.sub(filled_in, lambda part: rf"({part[0]}|\$\{{[^}}]*\}})", re.escape(label))
        return re.search(rf'["`>]{words} ?["`<:]', screens, re.IGNORECASE)

    labels = re.findall(r"\*\*(.+?)\*\*", text_of(page))
    assert labels
    assert [label for label in labels if not is_on_a_screen(label)] == []


@pytest.mark.parametrize("subcommand", ["serve", "demo"])
def test_the_laptop_page_lists_the_commands_options(subcommand):
    usage = subprocess.check_output([*COMMAND, subcommand, "--help"], cwd=CHECKOUT, text=True)
    table = re.search(
        rf"^\| `spadeboard {subcommand}` .*?\n\n", text_of("laptop.md"), re.DOTALL | re.MULTILINE
    )
    listed = re.findall(r"^\| `(--[\w-]+)`", table[0], re.MULTILINE)
    assert sorted(listed) == sorted(re.findall(r"^  (--[\w-]+)", usage, re.MULTILINE))


def test_the_draws_program_prints_the_whole_draw_on_its_page():
    [program], [shown] = blocks("draw.md", "python"), blocks("draw.md", "text")
    assert subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT, text=True) == shown


def test_following_the_pages_steps_by_hand_gives_the_same_draw():
    lots = (int(sha256(f"spades:0:{n}".encode()).hexdigest(), 16) for n in count())

    def shuffled(things):
        for place in range(len(things) - 1, 0, -1):
            other = next(lots) % (place + 1)
            things[place], things[other] = things[other], things[place]
        return things

    circle, places = shuffled([1, 2, 3, 4, 5]), shuffled([0, 1, 2, 3, 4])
    said = "The circle is {}, {}, {}, {}, {}, and the places are {}, {}, {}, {}, {}.".format(*circle, *places)
    assert said in " ".join(text_of("draw.md").split())
    [shown] = blocks("draw.md", "text")
    for place, line in zip(places, shown.splitlines(), strict=True):
        games = {frozenset(map(int, game)) for game in re.findall(r"(\d) v (\d)", line)}
        assert games == {frozenset({circle[place - step], circle[(place + step) % 5]}) for step in (1, 2)}
        assert line.endswith(f"bye {circle[place]}")


def test_every_path_that_the_architecture_names_exists():
    page = (CHECKOUT / "docs/architecture.md").read_text()
    paths = re.findall(r"`((?:core|functions|infra|tests)/[\w./-]*)`", page)
    assert len(paths) > 20
    assert [path for path in paths if not (CHECKOUT / path).exists()] == []
