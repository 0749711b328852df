"""Opens the concept index that is in use."""

from functools import lru_cache
from pathlib import Path

from summarizer.errors import SetupError
from summarizer.home import home
from wikiindex.errors import WikiIndexError
from wikiindex.stores import ConceptStore
from wikiindex.stores.embedded import STARTER_INDEX, EmbeddedStore


def built_index_path() -> Path:
    return home() / "concepts.index"


def active_store() -> ConceptStore:
    """The index that was last built here, or else the starter index."""
    path = built_index_path() if built_index_path().exists() else STARTER_INDEX
    status = path.stat()
    return _open(path, status.st_ino, status.st_mtime_ns)


@lru_cache(maxsize=1)
def _open(path: Path, *_identity: int) -> ConceptStore:
    try:
        return EmbeddedStore(path)
    except WikiIndexError as error:
        raise SetupError(str(error)) from error
