"""The collection format: JSON Lines, one cluster a line."""

import json
import re
from itertools import count
from typing import Any, TypeVar

from summarizer.documents import Cluster, Document, Topic
from summarizer.errors import InputError
from summarizer.readers.text import clean, parse_date

Item = TypeVar("Item")

# A spreadsheet cuts a line at commas or semicolons, and runs a piece that begins with one of these.
_FORMULA = re.compile(r'([,;][ "\\]*+)([=+@-])')


def read_collection(text: str) -> list[Cluster]:
    clusters = []
    # Not `splitlines`: JSON strings may hold the other characters that it breaks at.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        if line.strip():
            try:
                clusters.append(_cluster(json.loads(line)))
            except (ValueError, RecursionError) as error:
                raise InputError(f"line {number} is not JSON ({error})") from error
            except InputError as error:
                raise InputError(f"line {number}: {error}") from error
    return clusters


def _cluster(record: object) -> Cluster:
    if not isinstance(record, dict) or "documents" not in record:
        raise InputError('a cluster must be an object with "id" and "documents"')
    documents = [_document(item) for item in _list(record, "documents", dict)]
    topics = [_topic(item) for item in _list(record, "topics", dict)]
    return Cluster(_id(record, "cluster"), documents, topics)


def _document(record: dict[str, Any]) -> Document:
    name, date = _id(record, "document"), _text(record, "date").strip()
    if "text" not in record:
        raise InputError(f'document {name} has no "text"')
    return Document(
        name, _text(record, "text"), _text(record, "title"), parse_date(date) if date else None
    )


def _topic(record: dict[str, Any]) -> Topic:
    texts = [clean(text) for text in _list(record, "references", str) if text.strip()]
    names = [clean(name) for name in _list(record, "reference_names", str)]
    if names and not len(names) == len(set(names)) == len(texts):
        raise InputError('"reference_names" must give each reference a name of its own')
    references = dict(zip(names or map(str, count(1)), texts, strict=False))
    return Topic(_id(record, "topic"), _text(record, "title"), _text(record, "query"), references)


def _id(record: dict[str, Any], kind: str) -> str:
    value = record.get("id")
    if not isinstance(value, str | int) or not (name := clean(str(value)).strip()):
        raise InputError(f'a {kind} has no "id"')
    return name


def _text(record: dict[str, Any], key: str) -> str:
    value = record.get(key) or ""
    if not isinstance(value, str):
        raise InputError(f'"{key}" must be a string')
    return clean(value)


def _list(record: dict[str, Any], key: str, kind: type[Item]) -> list[Item]:
    items = record.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise InputError(f'"{key}" must be a list of {"strings" if kind is str else "objects"}')
    return items


def cluster_line(cluster: Cluster) -> str:
    record = {
        "id": cluster.id,
        "documents": [_document_record(document) for document in cluster.documents],
        "topics": [_topic_record(topic) for topic in cluster.topics],
    }
    line = json.dumps(record, ensure_ascii=False)
    return _FORMULA.sub(lambda found: f"{found[1]}\\u{ord(found[2]):04x}", line) + "\n"


def _document_record(document: Document) -> dict[str, Any]:
    record: dict[str, Any] = {"id": document.id, "title": document.title}
    if moment := document.moment:
        record["date"] = moment.isoformat().removesuffix("T00:00:00+00:00")
    return record | {"text": document.text}


def _topic_record(topic: Topic) -> dict[str, Any]:
    return {
        "id": topic.id,
        "title": topic.title,
        "query": topic.query,
        "references": list(topic.references.values()),
        "reference_names": list(topic.references),
    }
