"""Writes a stored collection in the collection format."""

from collections.abc import Iterator

from summarizer import documents as read
from summarizer.models import Cluster, Collection
from summarizer.readers.collection import cluster_line


def export_collection(collection: Collection) -> Iterator[str]:
    """The lines of a `.jsonl` file that imports again unchanged, made one cluster at a time."""
    for cluster in collection.clusters.order_by("pk"):
        yield cluster_line(_as_read(cluster))


def _as_read(cluster: Cluster) -> read.Cluster:
    documents = [
        read.Document(row.name, row.text, row.title, row.date, tuple(row.page_starts))
        for row in cluster.documents.order_by("pk")
    ]
    topics = [
        read.Topic(
            row.name,
            row.title,
            row.query,
            dict(row.references.order_by("pk").values_list("name", "text")),
        )
        for row in cluster.topics.order_by("pk")
    ]
    return read.Cluster(cluster.name, documents, topics)
