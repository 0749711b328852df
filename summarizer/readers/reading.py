"""Sorts an import's files by kind, and accounts for every one of them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from summarizer.documents import Cluster, Document
from summarizer.errors import InputError
from summarizer.readers import duc
from summarizer.readers.clusters import Clusters
from summarizer.readers.collection import read_collection
from summarizer.readers.files import File, Walker
from summarizer.readers.plain import is_media, read_plain
from summarizer.readers.text import clean, decode

_ABOUT_THE_CORPUS = re.compile(r"(?:(?:.*\.)?readme|licen[cs]e|copying)(?:\.\w+)?", re.IGNORECASE)
_NOT_MODELS = {"peers", "be", "bemodels", "bepeers"}
_COLLECTIONS = {".jsonl", ".ndjson"}
_LOOSE_FILES = "documents"


class Note(NamedTuple):
    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


@dataclass
class Reading:
    clusters: list[Cluster] = field(default_factory=list)
    skipped: list[Note] = field(default_factory=list)  # files that are no documents
    failed: list[Note] = field(default_factory=list)  # documents that could not be read

    def why_empty(self) -> str:
        return "\n".join(
            ["No documents, topics or model summaries were read.", *map(str, self.failed)]
        )

    def documents(self) -> list[Document]:
        """All of them as one pile. With several clusters, an id begins with its cluster's."""
        filled = [cluster for cluster in self.clusters if cluster.documents]
        if len(filled) == 1:
            return filled[0].documents
        return [replace(d, id=f"{c.id}/{d.id}") for c in filled for d in c.documents]


def read(paths: Iterable[str | os.PathLike[str]]) -> Reading:
    """Raises `InputError` for a bad archive or a broken limit; one bad document is only noted."""
    walker, sorter = Walker(), _Sorter()
    for path in paths:
        sorter.add(walker.walk(Path(path)))
    return sorter.finish()


class _Sorter:
    def __init__(self) -> None:
        self._reading = Reading()
        self._clusters = Clusters()
        self._models: list[tuple[File, duc.SummaryName]] = []
        self._plain: list[File] = []
        self._story_folders: set[PurePosixPath] = set()

    def add(self, files: list[File]) -> None:
        """Take in the files under one given path."""
        others, is_corpus = [], False
        for file in files:
            with self._noting_failure(file):
                if file.failed:
                    raise InputError(file.failed)
                if file.skipped:
                    self._skip(file, file.skipped)
                elif file.path.suffix.lower() in _COLLECTIONS:
                    self._add_collection(file)
                elif self._add_nist(file):
                    # A stray story among other files does not make them all NIST's.
                    is_stray = file.path.parent in self._story_folders
                    is_corpus |= not is_stray or bool(duc.topic_id(file.path.parent.name))
                else:
                    others.append(file)
        self._plain += [file for file in others if self._is_document(file, is_corpus=is_corpus)]

    def finish(self) -> Reading:
        self._add_plain()
        for file, name in self._models:
            with self._noting_failure(file):
                if not (text := clean(decode(file.data)).strip()):
                    raise InputError("the model summary is empty")
                self._clusters.add_model_summary(name, text)
        self._reading.clusters = self._clusters.all()
        return self._reading

    def _add_collection(self, file: File) -> None:
        for cluster in read_collection(decode(file.data)):
            self._add_documents(file, cluster.id, cluster.documents)
            for topic in cluster.topics:
                self._clusters.add_topic(cluster.id, topic)

    def _add_nist(self, file: File) -> bool:
        """False for a file that is not NIST's."""
        if name := duc.summary_name(file.path.name):
            folders = {folder.lower() for folder in file.path.parts[:-1]}
            if name.part or not duc.is_person(name.author) or folders & _NOT_MODELS:
                self._skip(file, "not a ROUGE model summary of the main task")
            else:
                self._models.append((file, name))
            return True
        text = ""
        if b"<" in file.data[:200]:
            with suppress(InputError):
                text = decode(file.data)
        if not (duc.holds_stories(text) or duc.holds_topics(text)):
            return False
        if duc.in_update_task(file.path):
            self._skip(file, "part of DUC's update task")
        elif duc.holds_topics(text):
            for topic in duc.read_topics(text):
                self._clusters.add_topic(topic.id, topic)
        else:
            self._story_folders.add(file.path.parent)
            self._add_documents(
                file, _folder_name(file.path.parent), duc.read_stories(text, file.path.name)
            )
        return True

    def _is_document(self, file: File, *, is_corpus: bool) -> bool:
        if len(file.path.parts) == 1:
            return True  # the user named it
        among_stories = file.path.parent in self._story_folders or duc.topic_id(
            file.path.parent.name
        )
        if (is_corpus and not among_stories) or _ABOUT_THE_CORPUS.fullmatch(file.path.name):
            self._skip(file, "not one of the corpus's documents")
        elif is_media(file):
            self._skip(file, "not a document")
        else:
            return True
        return False

    def _add_plain(self) -> None:
        """Each folder is a cluster. Folders that share a name are told apart by their paths."""
        uses = Counter(map(_folder_name, {file.path.parent for file in self._plain}))
        for file in self._plain:
            cluster = _folder_name(file.path.parent)
            if uses[cluster] > 1 and not duc.topic_id(cluster):
                cluster = str(file.path.parent)
            with self._noting_failure(file):
                document = self._clusters.with_free_id(cluster, read_plain(file))
                self._add_documents(file, cluster, [document])

    def _add_documents(self, file: File, cluster: str, documents: list[Document]) -> None:
        for document in documents:
            which = f"document {document.id}: " if len(documents) > 1 else ""
            with self._noting_failure(file, which):
                if document.text.strip():
                    self._clusters.add_document(cluster, document)
                else:
                    self._skip(file, f"{which}it holds no text")

    def _skip(self, file: File, reason: str) -> None:
        self._reading.skipped.append(Note(str(file.path), reason))

    @contextmanager
    def _noting_failure(self, file: File, prefix: str = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._reading.failed.append(Note(str(file.path), f"{prefix}{error}"))


def _folder_name(folder: PurePosixPath) -> str:
    name = re.sub(r"(\.(zip|tar|tgz|gz|bz2|xz))+$", "", folder.name, flags=re.IGNORECASE)
    return duc.topic_id(name) or name or _LOOSE_FILES
