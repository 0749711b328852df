"""Stores what the readers found, all of it or none."""

from collections import Counter
from dataclasses import dataclass

from django.db import transaction

from summarizer import documents as read
from summarizer.errors import InputError
from summarizer.limits import MAX_NAME_CHARACTERS
from summarizer.models import Cluster, Collection, Document
from summarizer.readers import Reading
from summarizer.readers.text import clean
from summarizer.service.scoring import rescore

_KINDS = ("cluster", "document", "topic", "reference")


@dataclass(frozen=True)
class Imported:
    collection: Collection
    added: Counter[str]

    def __str__(self) -> str:
        counts = (f"{self.added[kind]:,} {kind}{'s' * (self.added[kind] != 1)}" for kind in _KINDS)
        return f"Added {', '.join(counts)} to {self.collection.name}."


def checked_name(name: str) -> str:
    name = " ".join(clean(name).split())
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise InputError(f"A collection's name must have 1 to {MAX_NAME_CHARACTERS} characters.")
    return name


@transaction.atomic
def import_reading(name: str, reading: Reading, *, owner_id: int | None = None) -> Imported:
    """Add to the named collection, making it if need be. What it already has is left alone."""
    if not reading.clusters:
        raise InputError(reading.why_empty())
    # Locked, so that two imports into one collection take turns.
    collection, _ = Collection.objects.select_for_update().get_or_create(
        name=checked_name(name), owner_id=owner_id
    )
    added: Counter[str] = Counter()
    for found in reading.clusters:
        cluster, is_new = collection.clusters.get_or_create(name=found.id)
        added["cluster"] += is_new
        added["document"] += _add_documents(cluster, found.documents)
        for topic in found.topics:
            added += _add_topic(cluster, topic)
    return Imported(collection, added)


def _add_documents(cluster: Cluster, documents: list[read.Document]) -> int:
    stored = dict(cluster.documents.values_list("name", "text")) if documents else {}
    new = []
    for document in documents:
        if document.id not in stored:
            new.append(
                Document(
                    cluster=cluster,
                    name=document.id,
                    title=document.title,
                    date=document.moment,
                    text=document.text,
                )
            )
        elif stored[document.id] != document.text:
            raise _conflict(cluster, f"document {document.id}")
    if new:
        Document.objects.bulk_create(new, batch_size=200)
        cluster.revision += 1
        cluster.save(update_fields=["revision"])
    return len(new)


def _add_topic(cluster: Cluster, found: read.Topic) -> Counter[str]:
    topic, is_new = cluster.topics.get_or_create(name=found.id)
    added = Counter(topic=int(is_new))
    # Model summaries may arrive before their topic's words, or after.
    if found.query or found.title:
        if not (topic.query or topic.title):
            topic.query, topic.title = found.query, found.title
            topic.save()
        elif (topic.query, topic.title) != (found.query, found.title):
            raise _conflict(cluster, f"topic {found.id}")
    for name, text in found.references.items():
        reference, is_new = topic.references.get_or_create(name=name, defaults={"text": text})
        if reference.text != text:
            raise _conflict(cluster, f"reference {name} for topic {found.id}")
        added["reference"] += is_new
    if added["reference"] and not added["topic"]:
        rescore(topic.pk)
    return added


def _conflict(cluster: Cluster, what: str) -> InputError:
    return InputError(
        f"Cluster {cluster.name} of {cluster.collection.name} already has a different {what}. "
        "Nothing was imported. Rename it, or import under another collection name."
    )
