"""From sentences to the spans that cite them, and back."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.errors import InputError


class Cited(NamedTuple):
    """What a citation needs to know of a document."""

    name: str
    page_starts: Sequence[int]
    pk: int = 0  # if it is stored

    def page_at(self, character: int) -> int | None:
        return max(bisect_right(self.page_starts, character), 1) if self.page_starts else None


def sentences_at(
    spans: Sequence[Sequence[Any]], places: NDArray[np.integer], documents: Sequence[Cited]
) -> list[int]:
    """The sentence that each span lies in or, failing that, the first that it touches."""
    numbers = {document.name: n for n, document in enumerate(documents)} if spans else {}
    found = []
    for name, start, end in spans:
        touched = (places[:, 0] == numbers.get(name, -1)) & (places[:, 3] > start)
        touched &= places[:, 2] < end
        if not touched.any():
            raise InputError(f"Document {name} has no sentence at characters {start} to {end}.")
        found.append(int(touched.argmax()))
    return found


def skipping(opening: str, source: str) -> int:
    """Where a sentence goes on after its opening, in a source that may be spaced or marked up."""
    letters = (at for at, character in enumerate(source) if character.isalnum())
    return next(islice(letters, sum(map(str.isalnum, opening)), None))
