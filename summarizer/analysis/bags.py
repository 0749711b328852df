"""Texts as bags of terms, whole and role by role, over one vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wikiindex.esa import term_weights

# The role under which a text's terms all stand, for plain ESA.
WHOLE = "*"


@dataclass(frozen=True)
class Bags:
    """One row for each role of each text. The first rows are the whole texts, in order."""

    weights: sparse.csr_array
    texts: NDArray[np.int32]
    roles: NDArray[np.str_]

    @classmethod
    def build(
        cls,
        wholes: Sequence[list[str]],
        role_terms: Sequence[dict[str, list[str]]],
        columns: dict[str, int],
    ) -> Self:
        rows = [(number, WHOLE, terms) for number, terms in enumerate(wholes)]
        rows += [
            (number, role, terms)
            for number, roles in enumerate(role_terms)
            for role, terms in roles.items()
        ]
        texts, roles, bags = zip(*rows, strict=True)
        return cls(term_weights(bags, columns), np.array(texts, dtype=np.int32), np.array(roles))

    @property
    def count(self) -> int:
        """How many texts there are."""
        return int(self.texts.max()) + 1

    @property
    def wholes(self) -> sparse.csr_array:
        return self.weights[: self.count]
