"""Bytes to text, and what every document's text goes through."""

import datetime as dt
import re
from array import array
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import charset_normalizer
import dateutil.parser

from summarizer.errors import InputError

_LINE_END = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
_DROPPED = re.compile(
    "\r{1,2}(?=\n)|\x1b\\[[0-9;]*m"  # the first half of a Windows line end, and colour codes
    "|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]"  # controls and lone surrogates, as NUL in a PDF
    "|[\xad\u200b\ufeff]"  # soft hyphens and zero-width spaces
)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    # At the default threshold, text that is rich in symbols is taken for binary.
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def read_text(path: Path) -> str:
    try:
        return clean(decode(path.read_bytes()))
    except InputError as error:
        raise InputError(f"{path}: {error}.") from error


def clean(text: str) -> str:
    return _LINE_END.sub("\n", _DROPPED.sub("", text))


def origins(text: str) -> Sequence[int]:
    """For each character that `clean` keeps, where it is in the text."""
    if not _DROPPED.search(text):
        return range(len(text))
    kept, reached = array("q"), 0
    for dropped in _DROPPED.finditer(text):
        kept.extend(range(reached, dropped.start()))
        reached = dropped.end()
    kept.extend(range(reached, len(text)))
    return kept


def parse_date(text: str) -> dt.datetime:
    """Any spelling that has only one reading. A year or a month alone is taken at its start."""
    with suppress(ValueError, OverflowError):
        return _in_utc(dateutil.parser.isoparse(text))
    # Parts that the text lacks would come from the default, and so differ between the two.
    defaults = {False: dt.datetime(2000, 1, 1), True: dt.datetime(2001, 1, 1)}
    begins_with_year = bool(re.match(r"\d{4}", text))
    try:
        readings = {
            _in_utc(
                dateutil.parser.parse(
                    text[:80], default=default, dayfirst=day_first and not begins_with_year
                )
            )
            for day_first, default in defaults.items()
        }
    except (ValueError, ArithmeticError):
        readings = set()
    if len(readings) != 1:
        cause = "can be read in two ways" if readings else "is not a date"
        raise InputError(f"{text!r} {cause}; write it as 2024-05-31")
    return readings.pop()


def _in_utc(moment: dt.datetime) -> dt.datetime:
    return moment.astimezone(dt.UTC) if moment.tzinfo else moment
