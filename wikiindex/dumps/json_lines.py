"""One JSON object a line, with a `title` and a plain `text`."""

import json
import lzma
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from wikiindex.errors import WikiIndexError


class Article(NamedTuple):
    title: str
    text: str


def read_articles(path: Path, advance: Callable[[int], None]) -> Iterator[Article]:
    """`advance` is told of the file's bytes as they are read."""
    done = 0
    try:
        with path.open("rb") as file, lzma.open(file) if path.suffix == ".xz" else file as lines:
            for number, line in enumerate(lines, start=1):
                if line.strip():
                    yield _article(line, f"{path}, line {number}")
                advance(file.tell() - done)
                done = file.tell()
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise WikiIndexError(f"{path} cannot be read: {error}") from error


def _article(line: bytes, place: str) -> Article:
    try:
        match json.loads(line):
            case {"title": str(title), "text": str(text)}:
                return Article(title, text)
    except ValueError as error:
        raise WikiIndexError(f"{place} is not JSON: {error}") from error
    raise WikiIndexError(f'{place} is not an article: it needs a "title" and a "text".')
