"""An archive to a file and back: the core's own values as JSON, gzipped, with the version of their format."""

import gzip
import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cache
from io import BytesIO
from typing import TypeVar

from pydantic_core import SchemaValidator, ValidationError

from core.export.archive import Archive
from core.limits import MAX_IMPORT_BYTES
from core.refusals import ExportTooLarge, Invalid, InvalidField, Refusal, TooLarge, Unreadable
from functions.storage.codec import FORMAT, adapter
from functions.storage.export_limits import MISSING, limited
from functions.storage.json_limits import check_shape, count_values

# Parsing takes memory for each value, however short, so both are limited.
MAX_UNPACKED_BYTES = 64 * 1024 * 1024
MAX_VALUES = 6_000_000
_FAULTS_WORTH_LISTING = 1_000

_NO_SUCH_FIELD = "There is no such field. Check its spelling. If a newer release wrote it, upgrade Spadeboard"
_PLAIN_WORDS = {
    "string_pattern_mismatch": "A name may not be blank, or hold control characters",
    "unexpected_keyword_argument": _NO_SUCH_FIELD,
    "extra_forbidden": _NO_SUCH_FIELD,
}
# By a field that only the other kind of export has.
_OTHER_KIND: dict[tuple[int | str, ...], str] = {
    ("season",): "This is the export of a whole season. Import it as a season.",
    ("tournament",): "This is the export of one tournament, not of a season. Import it as a tournament.",
}


@dataclass(frozen=True)
class Heading:
    """All that every format has in common."""

    spadeboard_format: int


@dataclass(frozen=True)
class ExportFile(Archive, Heading):
    @staticmethod
    def of(archive: Archive) -> "ExportFile":
        return ExportFile(FORMAT, *(getattr(archive, field.name) for field in fields(Archive)))


F = TypeVar("F", bound=Heading)


def written(file: Heading) -> bytes:
    """Never a file that an import would refuse for its size."""
    text = adapter(type(file)).dump_json(file)
    if _fits(text) and len(content := gzip.compress(text, compresslevel=6, mtime=0)) <= MAX_IMPORT_BYTES:
        return content
    raise ExportTooLarge("This export is more than an import takes. Export it without the cards played.")


def read(content: bytes, kind: type[F]) -> F:
    text = _in_utf_8(_unzipped(content) if content.startswith(b"\x1f\x8b") else content)
    check_shape(text, MAX_VALUES)
    try:
        file: F = _validator(kind).validate_json(text, extra="forbid")
    except ValidationError as error:
        refusal = _first_fault(error)
    else:
        _check_format(file)
        return file
    # Only now that the error has let go of its copy of the faulty values.
    _check_heading(text)
    raise refusal


_validator: Callable[[type], SchemaValidator] = cache(limited)


def _fits(text: bytes) -> bool:
    return len(text) <= MAX_UNPACKED_BYTES and count_values(text) <= MAX_VALUES


def _unzipped(content: bytes) -> bytes:
    try:
        text = gzip.GzipFile(fileobj=BytesIO(content)).read(MAX_UNPACKED_BYTES + 1)
    except (EOFError, OSError, zlib.error):
        raise Unreadable(
            "The file is cut short or damaged. Download it again, and send it unchanged."
        ) from None
    if not _fits(text):
        raise TooLarge("The file unpacks to more than any export does.")
    return text


def _in_utf_8(text: bytes) -> bytes:
    """An editor or a shell on Windows may have added a byte-order mark, or saved it as UTF-16."""
    encoding = json.detect_encoding(text)
    with suppress(UnicodeError):
        return text if encoding == "utf-8" else text.decode(encoding).encode()
    raise Unreadable("The file is not an export. Choose the file that Spadeboard downloaded.")


def _check_format(heading: Heading) -> None:
    if (format := heading.spadeboard_format) > FORMAT:
        raise Invalid(f"This export is in format {format}, from a newer release. Upgrade Spadeboard.")
    if format < 1:
        raise InvalidField("spadeboard_format", "Formats count from 1.")


def _check_heading(text: bytes) -> None:
    try:
        _check_format(adapter(Heading).validate_json(text))
    except ValidationError as unheaded:
        if (fault := unheaded.errors(include_input=False)[0])["type"] == "json_invalid":
            raise Unreadable(
                "The file is cut short, or is not an export. Choose the file that Spadeboard downloaded.",
                errors=[{"field": "body", "message": f"This is not JSON in UTF-8: {fault['ctx']['error']}."}],
            ) from None
        detail = "This is not a Spadeboard export. Choose the file that Spadeboard downloaded."
        raise Invalid(detail, errors=[{"field": "spadeboard_format", "message": detail}]) from None


def _first_fault(error: ValidationError) -> Refusal:
    if error.error_count() > _FAULTS_WORTH_LISTING:
        return Invalid(f"This is not a Spadeboard export: it has {error.error_count():,} faults.")
    faults = error.errors()
    for each in faults:
        if each["type"] == "unexpected_keyword_argument" and each["loc"] in _OTHER_KIND:
            return Invalid(_OTHER_KIND[each["loc"]])
    fault = faults[0]
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:80]}" for step in fault["loc"])
    said = _PLAIN_WORDS.get(fault["type"], fault["msg"][:200])
    return InvalidField(
        field.removeprefix("."), "Field required." if fault["input"] is MISSING else f"{said}."
    )
