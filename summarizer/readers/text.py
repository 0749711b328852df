"""Bytes to text, and what every document's text goes through."""

import datetime as dt
import re
from contextlib import suppress
from pathlib import Path

import charset_normalizer
import dateutil.parser

from summarizer.errors import InputError

_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Colour codes, controls (PostgreSQL refuses NUL), soft hyphens, zero-width
# spaces and lone surrogates.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ud800-\udfff]")


def decode(data: bytes) -> str:
    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def read_text(path: Path) -> str:
    try:
        return clean(decode(path.read_bytes()))
    except InputError as error:
        raise InputError(f"{path}: {error}.") from error


def clean(text: str) -> str:
    return _INVISIBLE.sub("", _LINE_END.sub("\n", text))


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
                    text[:80], default, dayfirst=day_first and not begins_with_year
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
