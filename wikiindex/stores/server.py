"""A concept index in Elasticsearch or OpenSearch, used as a table that is read by id.

Each version is an index of its own, `ALIAS-VERSION`, and the alias names the one in use.
"""

import base64
import struct
import threading
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from cachetools import LRUCache

from wikiindex.errors import WikiIndexError
from wikiindex.stores.connection import Connection
from wikiindex.stores.protocol import ConceptStore, IndexInfo, TermVectors, concept_type

# A term's record: its article count and scale, then its concepts, then their levels.
_HEAD = struct.Struct("<if")
_UNKNOWN = _HEAD.pack(0, 0)
_TITLES_PER_DOCUMENT = 250
_TITLES_PER_BATCH = 200 * _TITLES_PER_DOCUMENT
# Roughly what Python spends on an entry of the cache besides its bytes.
_ENTRY_OVERHEAD = 250

Documents = dict[str, dict[str, Any]]


class ServerStore:
    """Reads one version by its own name, so that a switch of the alias cannot mix two."""

    def __init__(self, connection: Connection, index: str, info: IndexInfo) -> None:
        self.info = info
        self.location = f"{connection.settings.product} at {connection.address}, index {index}"
        self._connection, self._index = connection, index
        self._cache: LRUCache[str, bytes] = LRUCache(
            connection.settings.cache_megabytes * 2**20,
            lambda record: len(record) + _ENTRY_OVERHEAD,
        )
        self._lock = threading.Lock()

    def vectors(self, terms: Sequence[str]) -> TermVectors:
        with self._lock:
            records = {term: self._cache.get(term, b"") for term in terms}
        missing = [term for term, record in records.items() if not record]
        sources = self._get([f"term:{term}" for term in missing])
        with self._lock:
            for term, source in zip(missing, sources, strict=True):
                records[term] = base64.b64decode(source["vector"]) if source else _UNKNOWN
                if self._cache.getsizeof(records[term]) <= self._cache.maxsize:
                    self._cache[term] = records[term]
        return _decode([records[term] for term in terms], concept_type(self.info.concepts))

    def titles(self, concepts: Sequence[int]) -> list[str]:
        blocks = sorted({concept // _TITLES_PER_DOCUMENT for concept in concepts})
        found = dict(zip(blocks, self._lists([f"titles:{block}" for block in blocks]), strict=True))
        return [found[c // _TITLES_PER_DOCUMENT][c % _TITLES_PER_DOCUMENT] for c in concepts]

    def term_page(self, page: int) -> list[str]:
        return self._lists([f"terms:{page}"])[0]

    def _lists(self, ids: list[str]) -> list[list[str]]:
        sources = self._get(ids)
        if not all(sources):
            raise WikiIndexError(f"{self.location} has lost documents. Copy or build it again.")
        return [source["strings"] for source in sources]

    def _get(self, ids: list[str]) -> list[dict[str, Any]]:
        """In one request. The source of a document that does not exist is empty."""

        def fetch(client: Any) -> list[dict[str, Any]]:
            wanted = "docs.found,docs.error,docs._source"
            documents = client.mget(index=self._index, body={"ids": ids}, filter_path=wanted)[
                "docs"
            ]
            self._connection.check_items(documents)
            return [document.get("_source", {}) for document in documents]

        return self._connection.call(fetch) if ids else []


def mappings(info: IndexInfo) -> dict[str, Any]:
    """Nothing is searched, so nothing is indexed."""
    return {
        "_meta": {"qfsum": asdict(info)},
        "dynamic": False,
        "properties": {"vector": {"type": "binary"}},
    }


def document_count(info: IndexInfo) -> int:
    return info.terms + info.term_pages + -(-info.concepts // _TITLES_PER_DOCUMENT)


def batch_count(info: IndexInfo) -> int:
    return info.term_pages + -(-info.concepts // _TITLES_PER_BATCH)


def batch(source: ConceptStore, number: int) -> Documents:
    """One of the batches that together make up the source: the terms', then the titles'."""
    info = source.info
    if number < info.term_pages:
        terms = source.term_page(number)
        records = _encode(source.vectors(terms), concept_type(info.concepts))
        vectors = {
            f"term:{t}": {"vector": base64.b64encode(r).decode()}
            for t, r in zip(terms, records, strict=True)
        }
        return {**vectors, f"terms:{number}": {"strings": terms}}
    first = (number - info.term_pages) * _TITLES_PER_BATCH
    titles = source.titles(range(first, min(first + _TITLES_PER_BATCH, info.concepts)))
    return {
        f"titles:{(first + start) // _TITLES_PER_DOCUMENT}": {
            "strings": titles[start : start + _TITLES_PER_DOCUMENT]
        }
        for start in range(0, len(titles), _TITLES_PER_DOCUMENT)
    }


def _encode(vectors: TermVectors, kind: np.dtype[Any]) -> Iterator[bytes]:
    concepts, ends = vectors.concepts.astype(kind), vectors.lengths.cumsum()
    for start, end, *head in zip(
        ends - vectors.lengths, ends, vectors.articles, vectors.scales, strict=True
    ):
        yield (
            _HEAD.pack(*head) + concepts[start:end].tobytes() + vectors.levels[start:end].tobytes()
        )


def _decode(records: Sequence[bytes], kind: np.dtype[Any]) -> TermVectors:
    lengths = [(len(record) - _HEAD.size) // (kind.itemsize + 1) for record in records]
    pairs = [
        (record, len(record) - length) for record, length in zip(records, lengths, strict=True)
    ]
    heads = np.frombuffer(b"".join([record[: _HEAD.size] for record in records]), "<i4, <f4")
    return TermVectors(
        lengths=np.array(lengths, dtype=np.int64),
        articles=heads["f0"],
        scales=heads["f1"],
        concepts=np.frombuffer(b"".join([record[_HEAD.size : cut] for record, cut in pairs]), kind),
        levels=np.frombuffer(b"".join([record[cut:] for record, cut in pairs]), np.uint8),
    )
