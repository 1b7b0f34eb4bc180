import re
from graphlib import CycleError
from hashlib import sha256

import pytest

from functions.pages.files import STATIC, file_at
from functions.pages.scripts import bundle


def test_a_script_is_served_without_comments_or_indentation_on_the_same_lines():
    source, served = (STATIC / "assets/shared/time.js").read_text(), file_at("/assets/shared/time.js").text
    assert source.startswith("// ")
    assert [line.strip() for line in source.split("\n") if not line.strip().startswith(("//", "/**"))] == [
        line for line, was in zip(served.split("\n"), source.split("\n"), strict=True) if line or not was
    ]


def test_no_template_literal_spans_lines_since_stripping_would_change_it():
    scripts = {path.name: path.read_text().splitlines() for path in STATIC.rglob("*.js")}
    unclosed = [
        name for name, lines in scripts.items() for line in lines if line.replace('"`"', "").count("`") % 2
    ]
    assert unclosed == []


def versioned_files(page):
    return ["/" + name for name in re.findall(r'"(assets/[^"]+)"', file_at(page).text)]


@pytest.mark.parametrize(
    "page",
    ["/signup", "/team", "/table", "/organizer", "/scoreboard", "/season", "/overlay", "/print", "/docs"],
)
def test_a_page_names_one_stylesheet_and_one_script_which_never_change(page):
    assert "max-age=0," in file_at(page).headers["Cache-Control"]
    styles, script = versioned_files(page)
    for address in (styles, script):
        file = file_at(address)
        assert file.headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert address.split(".")[1] == sha256(file.text.encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", ["table.0123456789abcdef.js", "table.0.css", "nothing.0123456789abcdef.js"])
def test_a_version_that_the_server_lacks_is_not_answered_with_another(name):
    assert file_at(f"/assets/{name}") is None


def bundled(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.js").write_text(source)
    return bundle([folder / "main.js"], folder)


@pytest.mark.parametrize(
    "line", ['import * as all from "./a.js";', "export let n = 1;", "export { n };", 'f(import("./a.js"));']
)
def test_a_form_of_import_or_export_that_cannot_be_bundled_is_named(tmp_path, line):
    with pytest.raises(ValueError, match=r'"main\.js" cannot be bundled'):
        bundled(tmp_path, main=line)


def test_modules_that_import_each_other_are_refused(tmp_path):
    with pytest.raises(CycleError):
        bundled(tmp_path, main='import { a } from "./a.js";', a='import { b } from "./main.js";')
