"""WikiExtractor's default output: <doc id url title>, the title again, the text, </doc>."""

import html
import re
from collections.abc import Iterator
from typing import IO

from wikiindex.dumps.pages import Page

_OPENING = re.compile(r'<doc\b.*?\btitle="(.*)">\s*')
# Its --links and --html options leave tags in the text.
_TAG = re.compile(r"</?[a-z][^<>\n]*>")


def unescaped(text: str) -> str:
    return _TAG.sub("", html.unescape(text))


def read(stream: IO[bytes]) -> Iterator[Page]:
    title = None
    lines: list[str] = []
    for number, data in enumerate(stream, start=1):
        line = data.decode()
        if opening := _OPENING.fullmatch(line):
            if title is not None:
                raise ValueError(f"line {number} opens a <doc> inside another")
            title, lines = html.unescape(opening[1]), []
        elif title is None:
            if line.strip():
                raise ValueError(f"line {number} is outside any <doc>")
        elif line.strip() == "</doc>":
            text = unescaped("".join(lines))
            yield Page(title, text.removeprefix(title + "\n"))
            title = None
        else:
            lines.append(line.rstrip() + "\n")
    if title is not None:
        raise ValueError(f"it is cut short inside the article {title!r}")
