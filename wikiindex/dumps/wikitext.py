"""Wikitext to the words that a reader sees, by mwparserfromhell's tokenizer.

Its tokens are read directly: building its tree of nodes would take five times as long.
"""

import html.entities
import re

from mwparserfromhell.parser import CTokenizer, tokens  # type: ignore[attr-defined]

_TEMPLATE_NAME = re.compile(r"\{\{\s*([^{}|\n]{3,60}?)\s*(?=[|}])")
# Citations and simple templates are half of the tokens, and are thrown away in any case.
_UNSEEN = re.compile(r"<ref\b[^<>]*+(?:(?<=/)>|>[^<]*+</ref>)|\{\{[^{}]*+\}\}")
_NOT_PROSE_LINK = re.compile(
    r"\s*(?:(?i:file|image|media|category)|[a-z]{2,3}(?:-[a-z]+)*|simple)\s*:"
)
_NOT_PROSE_TAGS = frozenset(
    """ref references table math chem gallery imagemap timeline score graph mapframe source
    syntaxhighlight templatestyles""".split()
)
_BACK_MATTER = re.compile(
    r"^==\s*(?:References|External links|Further reading|See also)\s*==",
    re.MULTILINE | re.IGNORECASE,
)
_OPENING = {
    tokens.TemplateOpen,
    tokens.ArgumentOpen,
    tokens.CommentStart,
    tokens.WikilinkOpen,
    tokens.ExternalLinkOpen,
    tokens.TagOpenOpen,
    tokens.HTMLEntityStart,
}
_CLOSING = {
    tokens.TemplateClose,
    tokens.ArgumentClose,
    tokens.CommentEnd,
    tokens.WikilinkClose,
    tokens.ExternalLinkClose,
    tokens.TagCloseClose,
    tokens.TagCloseSelfclose,
    tokens.HTMLEntityEnd,
}
# What came before one of these, inside its link or tag, was an address or attributes.
_LABEL_FOLLOWS = {tokens.WikilinkSeparator, tokens.ExternalLinkSeparator, tokens.TagCloseOpen}


def template_names(source: str) -> set[str]:
    return set(_TEMPLATE_NAME.findall(source))


def plain_text(source: str) -> str:
    """Without templates, tables, citations, pictures, categories or the closing link sections."""
    source = (
        _UNSEEN.sub("", _BACK_MATTER.split(source, maxsplit=1)[0])
        .replace("'''", "")
        .replace("''", "")
    )
    pieces: list[str] = []
    # For each open element: where its text begins in `pieces`, and whether a reader sees it.
    starts: list[int] = []
    shown: list[bool] = []
    for token in CTokenizer().tokenize(source, 0, True):
        kind = type(token)
        if kind is tokens.Text:
            pieces.append(token["text"])
        elif kind in _OPENING:
            starts.append(len(pieces))
            shown.append(kind is tokens.WikilinkOpen)
        elif kind in _LABEL_FOLLOWS:
            name = pieces[starts[-1]] if starts[-1] < len(pieces) else ""
            is_tag = kind is tokens.TagCloseOpen
            shown[-1] = not (
                name.lower() in _NOT_PROSE_TAGS if is_tag else _NOT_PROSE_LINK.match(name)
            )
            del pieces[starts[-1] :]
        elif kind is tokens.TagOpenClose:
            # Only the tag's name follows; it is dropped when the tag closes.
            starts.append(len(pieces))
        elif kind in _CLOSING:
            if kind is tokens.TagCloseClose:
                del pieces[starts.pop() :]
            start = starts.pop()
            if kind is tokens.HTMLEntityEnd:
                pieces[start:] = [_entity(pieces[start])]
                shown.pop()
            elif not shown.pop() or (
                kind is tokens.WikilinkClose
                and _NOT_PROSE_LINK.match("".join(pieces[start : start + 1]))
            ):
                pieces[start:] = " "
    return "".join(pieces)


def _entity(name: str) -> str:
    """A numeric entity is nearly always punctuation."""
    return html.unescape(f"&{name};") if f"{name};" in html.entities.html5 else " "
