from functions.pages.files import STATIC, file_at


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
