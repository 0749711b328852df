"""Runs the passes of a build and writes the index file."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wikiindex.arrayfile import read_arrays, write_arrays
from wikiindex.build import shards, weights
from wikiindex.dumps.json_lines import Article, read_articles
from wikiindex.errors import WikiIndexError
from wikiindex.parallel import core_count, parallel_map
from wikiindex.progress import Progress, unwatched
from wikiindex.stores import IndexInfo

_BATCH_CHARACTERS = 8_000_000
# A shard numbers its articles in 16 bits.
_BATCH_ARTICLES = 50_000
_VECTOR_ARRAYS = ("terms", "articles", "scales", "concepts", "levels")


@dataclass(frozen=True, kw_only=True)
class BuildSettings:
    min_articles: int = 4
    concepts_per_term: int = 400
    max_concepts: int | None = None  # keeps the longest articles


def build_index(
    dumps: Sequence[Path],
    target: Path,
    settings: BuildSettings = BuildSettings(),
    *,
    progress: Progress = unwatched,
) -> IndexInfo:
    """Write the index to `target`. A build that fails leaves the file there as it was."""
    dumps = [file for dump in dumps for file in _files(dump)]
    run = partial(parallel_map, processes=core_count())
    with tempfile.TemporaryDirectory(dir=target.parent, prefix="build-") as name:
        folder = Path(name)
        advance = progress("Reading articles", sum(dump.stat().st_size for dump in dumps))
        articles = (article for dump in dumps for article in read_articles(dump, advance))
        counted = list(run(partial(_count, folder), enumerate(_batches(articles))))
        concepts = _number_concepts(counted, settings)

        ranges = shards.term_ranges(counted)
        advance = progress("Weighing terms", 2 * len(ranges))
        squares = np.zeros(concepts.max() + 1)
        for share in run(partial(_squared_norms, counted, concepts), ranges):
            squares += share
            advance(1)
        parts = []
        weigh = partial(_weigh, counted, concepts, np.sqrt(squares), settings)
        for part in run(weigh, enumerate(ranges)):
            parts.append(part)
            advance(1)
        source = ", ".join(dump.name for dump in dumps)
        return _assemble(target, parts, counted, concepts, settings, source)


def _files(dump: Path) -> list[Path]:
    if dump.is_dir():
        return sorted(file for file in dump.rglob("[!.]*") if file.is_file())
    if not dump.exists():
        raise WikiIndexError(f"{dump}: there is no such file or folder.")
    return [dump]


def _batches(articles: Iterable[Article]) -> Iterator[list[Article]]:
    batch: list[Article] = []
    size = 0
    for article in articles:
        batch.append(article)
        size += len(article.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_ARTICLES:
            yield batch
            batch, size = [], 0
    yield batch


def _count(folder: Path, batch: tuple[int, list[Article]]) -> Path:
    path = folder / f"counts-{batch[0]}"
    shards.write_shard(path, batch[1])
    return path


def _column(files: Sequence[Path], name: str) -> Iterator[NDArray[Any]]:
    return (read_arrays(file)[0][name].copy() for file in files)


def _number_concepts(counted: Sequence[Path], settings: BuildSettings) -> NDArray[np.int32]:
    sizes = np.concatenate(list(_column(counted, "sizes")))
    if len(sizes) < settings.min_articles:
        raise WikiIndexError(
            f"An index needs at least {settings.min_articles} articles of "
            f"{shards.MIN_ARTICLE_TERMS} or more content words, and the dump has {len(sizes)}."
        )
    kept = np.sort(np.argsort(-sizes, kind="stable")[: settings.max_concepts])
    concepts = np.full(len(sizes), -1, dtype=np.int32)
    concepts[kept] = np.arange(len(kept))
    return concepts


def _squared_norms(
    counted: Sequence[Path], concepts: NDArray[np.int32], term_range: tuple[bytes, bytes]
) -> NDArray[np.float64]:
    return weights.squared_norms(shards.read_postings(counted, term_range, concepts))


def _weigh(
    counted: Sequence[Path],
    concepts: NDArray[np.int32],
    norms: NDArray[np.float64],
    settings: BuildSettings,
    numbered_range: tuple[int, tuple[bytes, bytes]],
) -> Path:
    number, term_range = numbered_range
    vectors = weights.concept_vectors(
        shards.read_postings(counted, term_range, concepts),
        norms,
        min_articles=settings.min_articles,
        concepts_per_term=settings.concepts_per_term,
    )
    path = counted[0].with_name(f"vectors-{number}")
    write_arrays(path, {name: [array] for name, array in vectors.items()}, {})
    return path


def _assemble(
    target: Path,
    parts: Sequence[Path],
    counted: Sequence[Path],
    concepts: NDArray[np.int32],
    settings: BuildSettings,
    source: str,
) -> IndexInfo:
    pointers = np.concatenate([[0], *_column(parts, "lengths")]).cumsum()
    if len(pointers) == 1:
        raise WikiIndexError(f"No word occurs in {settings.min_articles} articles of the dump.")
    title_lengths = np.concatenate(list(_column(counted, "title_lengths")))
    titles = np.concatenate(list(_column(counted, "titles")))[
        np.repeat(concepts >= 0, title_lengths)
    ]
    digest = hashlib.sha256(titles.tobytes() + f"{settings.min_articles}".encode())
    for name in _VECTOR_ARRAYS:
        for piece in _column(parts, name):
            digest.update(piece.tobytes())
    info = IndexInfo(
        version=digest.hexdigest()[:16],
        concepts=int(concepts.max()) + 1,
        terms=len(pointers) - 1,
        entries=int(pointers[-1]),
        min_articles=settings.min_articles,
        concepts_per_term=settings.concepts_per_term,
        source=source,
    )
    arrays: dict[str, Iterable[NDArray[Any]]] = {
        **{name: _column(parts, name) for name in _VECTOR_ARRAYS},
        "pointers": [pointers],
        "titles": [titles],
        "title_bounds": [np.append(0, title_lengths[concepts >= 0].cumsum())],
    }
    write_arrays(target, arrays, asdict(info))
    return info
