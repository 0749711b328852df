"""Cuts a large cluster down to the sentences worth comparing, before any model has run."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from summarizer import limits
from summarizer.analysis.annotations import Place
from summarizer.analysis.duplicates import wording
from wikiindex.esa import term_weights
from wikiindex.terms import terms


def shortlist(
    places: Sequence[Place], texts: Sequence[str], wanted: Sequence[str] | None
) -> list[int]:
    """The sentences to keep, in order: those most about the `wanted` terms.

    With no terms they are the most typical of the cluster; with None, the latest.
    """
    if len(texts) <= limits.SHORTLIST_SENTENCES:
        return list(range(len(texts)))
    documents, positions, _, _, recency, _ = np.array(places).T
    if wanted is None:
        order = np.lexsort((positions, recency))
    else:
        own = _relevance(texts, wanted)
        in_document = (np.bincount(documents, own) / np.maximum(np.bincount(documents), 1))[
            documents
        ]
        order = np.lexsort((positions, -(own + in_document)))
    firsts: dict[str, int] = {}
    for sentence in order.tolist():
        firsts.setdefault(wording(texts[sentence]), sentence)
        if len(firsts) == limits.SHORTLIST_SENTENCES:
            break
    return sorted(firsts.values())


def _relevance(texts: Sequence[str], wanted: Sequence[str]) -> NDArray[np.float64]:
    columns: dict[str, int] = defaultdict(lambda: len(columns))
    weights = term_weights(map(terms, texts), columns)
    holding = np.bincount(weights.indices, minlength=len(columns))
    idf = np.log(1 + len(texts) / np.maximum(holding, 1))
    asked = set(wanted)
    target = idf * ([term in asked for term in columns] if asked else np.sqrt(holding))
    return np.asarray(weights @ target / np.sqrt(np.diff(weights.indptr) + 5))
