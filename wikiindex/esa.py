"""Explicit Semantic Analysis: texts as vectors of Wikipedia concepts, compared by cosine.

A text's vector is the sum of its terms' vectors. It is never built for a sentence: with T the
terms' vectors and G = T T', the dot products of texts whose term weights are B are B G B'.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wikiindex.stores import ConceptStore
from wikiindex.stores.protocol import PAGE_TERMS, IndexInfo
from wikiindex.terms import terms

Floats = NDArray[np.float32]


def inverse_frequencies(store: ConceptStore, vocabulary: Sequence[str]) -> Floats:
    """Wikipedia's IDF of each term, a page at a time since the vectors come with it."""
    pages = (
        vocabulary[start : start + PAGE_TERMS] for start in range(0, len(vocabulary), PAGE_TERMS)
    )
    articles = [np.zeros(0, int), *(store.vectors(page).articles for page in pages)]
    return _idf(store.info, np.concatenate(articles))


def _idf(info: IndexInfo, articles: NDArray[np.integer]) -> Floats:
    rarity = info.concepts / np.maximum(articles, info.min_articles) + 1e-3
    return np.asarray(np.log(rarity, dtype=np.float32))


class ConceptSpace:
    """The concept vectors of a fixed list of terms, fetched in one request."""

    def __init__(self, store: ConceptStore, vocabulary: Sequence[str]) -> None:
        info, found = store.info, store.vectors(vocabulary)
        self.columns = {term: column for column, term in enumerate(vocabulary)}
        self.idf: Floats = _idf(info, found.articles)
        # A term that Wikipedia lacks is a concept of its own, so a rare name matches itself. It
        # weighs about as much as the rarest terms that are indexed.
        unknown = np.flatnonzero(found.lengths == 0)
        places = found.lengths.cumsum()[unknown]
        weights = found.levels * np.repeat(found.scales * self.idf, found.lengths)
        self.vectors = sparse.csr_array(
            (
                np.insert(weights, places, self.idf[unknown] * info.min_articles**0.5),
                np.insert(found.concepts.astype(np.int32), places, info.concepts + unknown),
                np.append(0, np.maximum(found.lengths, 1).cumsum()).astype(np.int32),
            ),
            shape=(len(vocabulary), info.concepts + len(vocabulary)),
        )

    def term_products(self, texts: sparse.csr_array) -> tuple[Floats, Floats]:
        """For a few texts: every term's dot product with each (terms by texts), and their norms."""
        concepts = np.ascontiguousarray((texts @ self.vectors).T.toarray())
        products = self.vectors @ concepts
        return products, np.sqrt(texts.multiply(products.T).sum(axis=1))


def term_weights(texts: Iterable[Iterable[str]], columns: dict[str, int]) -> sparse.csr_array:
    """One row a text, holding 1 + ln(count) for each of its terms."""
    indices: list[int] = []
    counts: list[int] = []
    pointers = [0]
    for text in texts:
        counted = Counter(text)
        indices += map(columns.__getitem__, counted)
        counts += counted.values()
        pointers.append(len(indices))
    weights = 1 + np.log(np.array(counts, dtype=np.float32))
    places = np.array(indices, dtype=np.int32), np.array(pointers, dtype=np.int32)
    return sparse.csr_array((weights, *places), shape=(len(pointers) - 1, len(columns)))


def cosine(products: Floats, norms: Floats) -> Floats:
    """Equations 3 and 5 of SDbQfSum, given each pair's product of norms; 0 for an empty text."""
    quotients = np.divide(products, norms, out=np.zeros_like(products), where=norms > 0)
    return np.minimum(quotients, 1, out=quotients)


def _concept_vectors(store: ConceptStore, texts: Sequence[str]) -> sparse.csr_array:
    tokenised = [terms(text) for text in texts]
    space = ConceptSpace(store, sorted({term for text in tokenised for term in text}))
    return term_weights(tokenised, space.columns) @ space.vectors


def similarities(store: ConceptStore, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """The relatedness of each pair of texts, from 0 to 1."""
    vectors = _concept_vectors(store, [text for pair in pairs for text in pair])
    norms = np.sqrt(vectors.multiply(vectors).sum(axis=1))
    products = vectors[0::2].multiply(vectors[1::2]).sum(axis=1)
    return [float(score) for score in cosine(products, norms[0::2] * norms[1::2])]


def top_concepts(store: ConceptStore, text: str, count: int) -> list[tuple[str, float]]:
    """The titles of the text's strongest concepts, with their weights in its unit vector."""
    vector = _concept_vectors(store, [text])
    weights = vector.data / np.linalg.norm(vector.data)
    order = np.lexsort((vector.indices, -weights))
    best = order[vector.indices[order] < store.info.concepts][:count]
    titles = store.titles(vector.indices[best].tolist())
    return list(zip(titles, weights[best].tolist(), strict=True))


def shared_concepts(
    store: ConceptStore, first: str, second: str, count: int
) -> list[tuple[str, float]]:
    """The concepts that add most to the texts' relatedness, each with its share of it."""
    vectors = _concept_vectors(store, [first, second])
    products = vectors[0:1].multiply(vectors[1:2]).tocsr()
    order = np.lexsort((products.indices, -products.data))
    best = order[products.indices[order] < store.info.concepts][:count]
    titles = store.titles(products.indices[best].tolist())
    return list(zip(titles, (products.data[best] / products.data.sum()).tolist(), strict=True))
