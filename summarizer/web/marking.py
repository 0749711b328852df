"""Cuts text at spans, so that templates can mark parts of it and still escape all of it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


class Piece(NamedTuple):
    text: str
    mark: Any = None


def pieces(text: str, spans: Iterable[Sequence[Any]]) -> list[Piece]:
    """Spans are `(start, end)` or `(start, end, mark)`, in order. Of an overlap, the first wins."""
    found, reached = [], 0
    for start, end, *mark in spans:
        if end > (start := max(start, reached)):
            found += [Piece(text[reached:start]), Piece(text[start:end], mark[0] if mark else True)]
            reached = end
    return [piece for piece in (*found, Piece(text[reached:])) if piece.text]
