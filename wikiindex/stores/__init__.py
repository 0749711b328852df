"""Where a concept index is kept. Every store answers to one protocol."""

from wikiindex.stores.protocol import ConceptStore, IndexInfo, TermVectors

__all__ = ["ConceptStore", "IndexInfo", "TermVectors"]
