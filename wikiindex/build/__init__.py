"""Builds a concept index in bounded memory.

Batches of articles are counted into shards on disk, each sorted by term. The shards are then read
one alphabetical range of terms at a time: once for the articles' norms, once for the vectors.
"""

from wikiindex.build.builder import BuildSettings, build_index

__all__ = ["BuildSettings", "build_index"]
