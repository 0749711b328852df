"""Joins documents, topics and model summaries into clusters, by id."""

from dataclasses import replace

from summarizer import limits
from summarizer.analysis.language import require_english
from summarizer.documents import Cluster, Document, Topic
from summarizer.errors import InputError
from summarizer.readers import duc


class Clusters:
    """The same thing added twice counts once; two different things under one id are an error."""

    def __init__(self) -> None:
        self._clusters: dict[str, Cluster] = {}
        self._documents: dict[tuple[str, str], Document] = {}
        self._topics: dict[tuple[str, str], Topic] = {}
        self._nist_topics: dict[str, Topic] = {}

    def all(self) -> list[Cluster]:
        return list(self._clusters.values())

    def add_document(self, cluster: str, document: Document) -> None:
        _check_length(document.id)
        require_english(document.text)
        earlier = self._documents.get((cluster, document.id))
        if earlier is None:
            self._cluster(cluster).documents.append(document)
            self._documents[cluster, document.id] = document
        elif earlier != document:
            raise InputError(f"cluster {cluster} has a different document with this id")

    def with_free_id(self, cluster: str, document: Document) -> Document:
        """Files in different folders may share a name; later ones are numbered."""
        renamed, number = document, 1
        while self._documents.get((cluster, renamed.id), renamed) != renamed:
            number += 1
            renamed = replace(document, id=f"{document.id} ({number})")
        return renamed

    def add_topic(self, cluster: str, topic: Topic) -> None:
        _check_length(topic.id)
        earlier = self._topics.get((cluster, topic.id))
        if earlier is None:
            self._cluster(cluster).topics.append(topic)
            self._topics[cluster, topic.id] = topic
            if duc.topic_id(topic.id):
                self._nist_topics[duc.topic_number(topic.id)] = topic
        elif earlier != topic:
            raise InputError(f"cluster {cluster} has two different topics called {topic.id}")

    def add_model_summary(self, name: duc.SummaryName, text: str) -> None:
        """Call once the topics are in. A model whose topic is missing waits for a later import."""
        number = duc.topic_number(name.topic)
        if number not in self._nist_topics:
            self.add_topic(name.topic, Topic(name.topic))
        if self._nist_topics[number].references.setdefault(name.author, text) != text:
            raise InputError("a different model summary has the same name")

    def _cluster(self, name: str) -> Cluster:
        _check_length(name)
        return self._clusters.setdefault(name, Cluster(name))


def _check_length(name: str) -> None:
    if len(name) > limits.MAX_NAME_CHARACTERS:
        raise InputError(f"an id may have at most {limits.MAX_NAME_CHARACTERS} characters")
