"""From term counts to pruned concept vectors. The formula was chosen on WordSim-353 and Lee."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wikiindex.build.shards import Postings
from wikiindex.stores import TermVectors


def tf_idf(counts: sparse.csr_array) -> NDArray[np.float64]:
    """Equation 2 of SDbQfSum with a damped frequency, for each stored count."""
    articles = np.diff(counts.indptr)
    idf = np.log((counts.shape[1] + 1) / np.maximum(articles, 1))
    return (1 + np.log(counts.data, dtype=np.float64)) * np.repeat(idf, articles)  # type: ignore[no-any-return]


def squared_norms(postings: Postings) -> NDArray[np.float64]:
    """These terms' share of each article's squared norm."""
    counts = postings.counts
    return np.bincount(counts.indices, tf_idf(counts) ** 2, minlength=counts.shape[1])  # type: ignore[return-value, unused-ignore]


def concept_vectors(
    postings: Postings, norms: NDArray[np.float64], *, min_articles: int, concepts_per_term: int
) -> tuple[NDArray[np.bytes_], TermVectors]:
    articles = np.diff(postings.counts.indptr)
    common = np.flatnonzero(articles >= min_articles)
    counts, articles = postings.counts[common], articles[common]
    # Dividing by the whole norm would favour stubs; not dividing, the longest articles.
    weights = np.sqrt(tf_idf(counts) / np.sqrt(norms[counts.indices]))
    kept = np.ones(len(weights), dtype=bool)
    for term in np.flatnonzero(articles > concepts_per_term):
        start, end = counts.indptr[term : term + 2]
        kept[start + np.argsort(-weights[start:end], kind="stable")[concepts_per_term:]] = False
    lengths = np.minimum(articles, concepts_per_term)
    scales = (np.maximum.reduceat(weights, counts.indptr[:-1]) / 255).astype(np.float32)
    levels = np.rint(weights[kept] / np.repeat(scales, lengths)).astype(np.uint8)
    return postings.terms[common], TermVectors(
        lengths, articles, scales, counts.indices[kept], levels
    )
