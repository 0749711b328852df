"""Runs the passes of a build. Each piece of work is a file, so a stopped build resumes."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from wikiindex.arrayfile import column
from wikiindex.build import shards, weights
from wikiindex.dumps import Page, dump_files, read_pages
from wikiindex.errors import WikiIndexError
from wikiindex.parallel import core_count, parallel_map
from wikiindex.progress import Progress, unwatched
from wikiindex.stores import ConceptStore, IndexInfo
from wikiindex.stores.embedded import VECTOR_ARRAYS, EmbeddedStore, write_index, write_part

# Raise this when the readers, terms or weights change, so that no build resumes across it.
_BUILDER_VERSION = 1
_BATCH_CHARACTERS = 12_000_000
# A shard numbers its articles in 16 bits.
_BATCH_ARTICLES = 50_000


@dataclass(frozen=True, kw_only=True)
class BuildSettings:
    min_articles: int = 4
    concepts_per_term: int = 400
    max_concepts: int | None = None  # keeps the longest articles


def build_index(
    dumps: Sequence[Path],
    publish: Callable[[ConceptStore], object],
    *,
    scratch: Path,
    settings: BuildSettings = BuildSettings(),
    processes: int | None = None,
    progress: Progress = unwatched,
) -> IndexInfo:
    """Build in a folder under `scratch`, and hand the whole index to `publish`.

    The folder stays if anything is interrupted, and the same call then carries on from it.
    """
    files = dump_files(dumps)
    stamps = [(file.resolve(), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    key = repr([_BUILDER_VERSION, _BATCH_CHARACTERS, _BATCH_ARTICLES, stamps, settings])
    folder = scratch / f"qfsum-build-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(scratch / "qfsum-build.lock", timeout=0):
            # An unfinished build of other files would otherwise hold its gigabytes for ever.
            for abandoned in set(scratch.glob("qfsum-build-*")) - {folder}:
                shutil.rmtree(abandoned)
            folder.mkdir(exist_ok=True)
            build = _Build(folder, settings, processes or core_count(), progress)
            store = build.run(files)
            publish(store)
            shutil.rmtree(folder)
    except Timeout:
        raise WikiIndexError(f"Another build is running in {scratch}.") from None
    return store.info


@dataclass(frozen=True)
class _Build:
    folder: Path
    settings: BuildSettings
    processes: int
    progress: Progress

    def run(self, files: Sequence[Path]) -> EmbeddedStore:
        index = self.folder / "index"
        if not index.exists():
            try:
                counted = self._count(files)
                concepts = _number_concepts(counted, self.settings)
                parts = self._weigh(counted, concepts)
                self._assemble(index, parts, counted, concepts, _describe(files))
            except WikiIndexError:
                # The same files would fail again, so there is nothing to resume.
                shutil.rmtree(self.folder)
                raise
        return EmbeddedStore(index)

    def _count(self, files: Sequence[Path]) -> list[Path]:
        if not (marker := self.folder / "counted").exists():
            advance = self.progress("Reading articles", sum(file.stat().st_size for file in files))
            pages = (page for file in files for page in read_pages(file, advance))
            batches = (
                (self.folder / f"{n:07}.counts", batch) for n, batch in enumerate(_batches(pages))
            )
            waiting = (task for task in batches if not task[0].exists())
            for _ in parallel_map(shards.write_shard, waiting, processes=self.processes):
                pass
            marker.touch()
        return sorted(self.folder.glob("*.counts"))

    def _weigh(self, counted: Sequence[Path], concepts: NDArray[np.int32]) -> list[Path]:
        run = partial(parallel_map, processes=self.processes)
        ranges = {
            self.folder / f"{n:07}.vectors": r for n, r in enumerate(shards.term_ranges(counted))
        }
        waiting = [(path, term_range) for path, term_range in ranges.items() if not path.exists()]
        advance = self.progress("Weighing terms", len(ranges) + len(waiting))
        squares = np.zeros(concepts.max() + 1)
        for share in run(partial(_squared_norms, counted, concepts), ranges.values()):
            squares += share
            advance(1)
        for _ in run(
            partial(_write_part, counted, concepts, np.sqrt(squares), self.settings), waiting
        ):
            advance(1)
        return list(ranges)

    def _assemble(
        self,
        index: Path,
        parts: Sequence[Path],
        counted: Sequence[Path],
        concepts: NDArray[np.int32],
        source: str,
    ) -> None:
        def titles() -> Iterator[str]:
            return compress(shards.titles(counted), concepts >= 0)

        lengths = np.concatenate(list(column(parts, "lengths")))
        if not len(lengths):
            raise WikiIndexError(
                f"No word occurs in {self.settings.min_articles} articles of the dump."
            )
        digest = hashlib.sha256(f"{self.settings.min_articles}".encode())
        for title in titles():
            digest.update(title.encode())
        for name in VECTOR_ARRAYS:
            for piece in column(parts, name):
                digest.update(piece.tobytes())
        info = IndexInfo(
            version=digest.hexdigest()[:16],
            concepts=int(concepts.max()) + 1,
            terms=len(lengths),
            entries=int(lengths.sum()),
            min_articles=self.settings.min_articles,
            concepts_per_term=self.settings.concepts_per_term,
            source=source,
        )
        write_index(index, info, parts, titles())


def _describe(files: Sequence[Path]) -> str:
    others = f" and {len(files) - 1:,} more" if len(files) > 1 else ""
    return files[0].name + others


def _batches(pages: Iterable[Page]) -> Iterator[list[Page]]:
    batch: list[Page] = []
    size = 0
    for page in pages:
        batch.append(page)
        size += len(page.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_ARTICLES:
            yield batch
            batch, size = [], 0
    yield batch


def _number_concepts(counted: Sequence[Path], settings: BuildSettings) -> NDArray[np.int32]:
    sizes = np.concatenate(list(column(counted, "sizes")))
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
    counted: Sequence[Path], concepts: NDArray[np.int32], term_range: shards.TermRange
) -> NDArray[np.float64]:
    return weights.squared_norms(shards.read_postings(counted, term_range, concepts))


def _write_part(
    counted: Sequence[Path],
    concepts: NDArray[np.int32],
    norms: NDArray[np.float64],
    settings: BuildSettings,
    task: tuple[Path, shards.TermRange],
) -> None:
    path, term_range = task
    terms, vectors = weights.concept_vectors(
        shards.read_postings(counted, term_range, concepts),
        norms,
        min_articles=settings.min_articles,
        concepts_per_term=settings.concepts_per_term,
    )
    write_part(path, terms, vectors, len(norms))
