"""A concept index in one memory-mapped file, which processes on a machine share."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wikiindex.arrayfile import read_arrays
from wikiindex.stores.protocol import MAX_TERM_BYTES, TERM_TYPE, IndexInfo, TermVectors

STARTER_INDEX = Path(__file__).parent.parent / "data" / "starter.index"


class EmbeddedStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._arrays, meta = read_arrays(path)
        self.info = IndexInfo(**meta)

    def vectors(self, terms: Sequence[str]) -> TermVectors:
        arrays = self._arrays
        encoded = (term.encode() for term in terms)
        keys = np.array([key if len(key) <= MAX_TERM_BYTES else b"" for key in encoded], TERM_TYPE)
        rows = np.minimum(np.searchsorted(arrays["terms"], keys), self.info.terms - 1)
        known = arrays["terms"][rows] == keys
        starts = arrays["pointers"][rows]
        lengths = (arrays["pointers"][rows + 1] - starts) * known
        entries = np.repeat(starts - (lengths.cumsum() - lengths), lengths)
        entries += np.arange(len(entries))
        return TermVectors(
            lengths=lengths,
            articles=arrays["articles"][rows] * known,
            scales=arrays["scales"][rows] * known,
            concepts=arrays["concepts"].take(entries),
            levels=arrays["levels"].take(entries),
        )

    def titles(self, concepts: Sequence[int]) -> list[str]:
        text, bounds = self._arrays["titles"], self._arrays["title_bounds"]
        return [
            text[bounds[concept] : bounds[concept + 1]].tobytes().decode() for concept in concepts
        ]
