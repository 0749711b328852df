"""One JSON object a line with a `title` and a plain `text`.

That covers WikiExtractor's `--json` output and CirrusSearch dumps, which are in Elasticsearch's
bulk format: an `index` line before each page, whose `namespace` and `template` list are heeded.
"""

import json
from collections.abc import Iterator
from typing import IO

from wikiindex.dumps.pages import MARKER_TEMPLATE, Page
from wikiindex.dumps.wikiextractor import unescaped


def read(stream: IO[bytes]) -> Iterator[Page]:
    awaits_page = False
    for number, line in enumerate(stream, start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except ValueError as error:
            raise ValueError(f"line {number} is not JSON, or is cut short ({error})") from error
        match record:
            case {"title": str(title), "text": str(text)}:
                templates = (
                    str(name).removeprefix("Template:") for name in record.get("template") or ()
                )
                if not record.get("namespace") and not any(
                    map(MARKER_TEMPLATE.fullmatch, templates)
                ):
                    # Only WikiExtractor writes a `revid`, and it escapes its text as HTML.
                    yield Page(title, unescaped(text) if "revid" in record else text)
            case {"index": dict()}:
                awaits_page = True
                continue
            # CirrusSearch also holds pages whose text it has not yet indexed.
            case dict() if awaits_page:
                pass
            case _:
                raise ValueError(
                    f'line {number} is not an article: it needs a "title" and a "text"'
                )
        awaits_page = False
    if awaits_page:
        raise ValueError("it is cut short after an index line")
