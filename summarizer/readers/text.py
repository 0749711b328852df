"""Bytes to text, and what every document's text goes through."""

import datetime as dt
import re
from pathlib import Path

import charset_normalizer
import dateutil.parser

from summarizer.errors import InputError

_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Controls (PostgreSQL refuses NUL), soft hyphens, zero-width spaces and lone surrogates.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ud800-\udfff]")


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


def iso_date(text: str) -> dt.datetime:
    try:
        moment = dateutil.parser.isoparse(text.strip())
        return moment.astimezone(dt.UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError) as error:
        raise InputError(f"{text!r} is not a date of the form 2024-05-31") from error
