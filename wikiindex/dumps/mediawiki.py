"""MediaWiki's XML export: the pages-articles dumps, and Special:Export."""

from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

from wikiindex.dumps.pages import Page


def read(stream: IO[bytes]) -> Iterator[Page]:
    # The standard parser fetches no external entity, and Expat limits their expansion.
    events = ElementTree.iterparse(stream, events=("start", "end"))
    _, root = next(events)
    schema = root.tag.removesuffix("mediawiki")
    if schema == root.tag:
        raise ValueError("it is XML, but not MediaWiki's")
    page_tag, revision_tag, text = f"{schema}page", f"{schema}revision", ""
    for event, element in events:
        if event == "end" and element.tag == revision_tag:
            # Revisions run from the oldest, and a full history is too large to keep.
            text = element.findtext(f"{schema}text", "")
            element.clear()
        elif event == "end" and element.tag == page_tag:
            is_article = element.findtext(f"{schema}ns", "0") == "0"
            if is_article and element.find(f"{schema}redirect") is None:
                yield Page(element.findtext(f"{schema}title", ""), text, is_wikitext=True)
            text = ""
            root.clear()
