from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

# Longer terms are left out of an index.
MAX_TERM_BYTES = 20
TERM_TYPE = f"S{MAX_TERM_BYTES}"
PAGE_TERMS = 4_000


def concept_type(concept_count: int) -> np.dtype[np.unsignedinteger]:
    """Two bytes a concept keep the starter index small."""
    return np.dtype("<u2" if concept_count <= 2**16 else "<u4")


@dataclass(frozen=True)
class IndexInfo:
    version: str  # a digest of the vectors, the same in every store
    concepts: int
    terms: int
    entries: int
    min_articles: int
    concepts_per_term: int
    source: str

    @property
    def term_pages(self) -> int:
        return -(-self.terms // PAGE_TERMS)


@dataclass(frozen=True)
class TermVectors:
    """Some terms' concept vectors, end to end. A weight is its level times its term's scale."""

    lengths: NDArray[np.integer]  # 0 for a term that the index lacks
    articles: NDArray[np.integer]  # how many hold the term
    scales: NDArray[np.float32]
    concepts: NDArray[np.integer]  # rising within a term
    levels: NDArray[np.uint8]


class ConceptStore(Protocol):
    """One version of an index. It never changes while it is open."""

    @property
    def info(self) -> IndexInfo: ...

    @property
    def location(self) -> str: ...

    def vectors(self, terms: Sequence[str]) -> TermVectors: ...

    def titles(self, concepts: Sequence[int]) -> list[str]: ...

    def term_page(self, page: int) -> list[str]:
        """Its terms in byte order, `PAGE_TERMS` at a time, for copying it."""
