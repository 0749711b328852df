"""Keeps each cluster's arrays up to date. Every step is safe to run twice, or twice at once."""

from collections.abc import Collection
from typing import NamedTuple

from summarizer import engine, limits
from summarizer.analysis.annotations import ANALYSER_VERSION
from summarizer.analysis.citing import Cited
from summarizer.analysis.cluster import AnalysedCluster, Analysis, analyse_cluster
from summarizer.analysis.packing import pack, unpack
from summarizer.concepts import active_store
from summarizer.errors import InputError
from summarizer.methods import METHODS
from summarizer.models import Cluster, ClusterAnalysis, Sentence
from summarizer.request import Request
from summarizer.service.sentences import analyse_documents, list_sentences, load_annotations
from summarizer.service.staleness import Batch, batches_of, fresh_analyses, stale_documents
from wikiindex.stores import ConceptStore

_COMMON = ClusterAnalysis.COMMON
_OWN_PARTS = {name for name, method in METHODS.items() if method.has_own_analysis}
# In a larger cluster a method's own part is costly, and waits until the method is first used.
_EAGER_SENTENCES = 1_500


class Prepared(NamedTuple):
    analysis: Analysis
    documents: list[tuple[int, str, list[int]]]  # id, name and page starts, in date order

    @property
    def cited(self) -> list[Cited]:
        return [Cited(*document[1:]) for document in self.documents]


def analyse_batch(batch: Batch) -> int:
    """Analyse some of a cluster's documents, and the cluster itself if they were the last."""
    cluster_id, document_ids = batch
    analyse_documents(document_ids)
    if not stale_documents().filter(cluster_id=cluster_id).exists():
        is_small = (
            Sentence.objects.filter(document__cluster_id=cluster_id).count() <= _EAGER_SENTENCES
        )
        _parts(cluster_id, {_COMMON, *(_OWN_PARTS if is_small else ())}, active_store())
    return len(document_ids)


def prepare(cluster_id: int, request: Request, store: ConceptStore) -> Prepared:
    """The cluster's arrays for this request, made now if they are missing or stale."""
    parts = _parts(cluster_id, {_COMMON, *(_OWN_PARTS & {request.method})}, store)
    if common := parts[_COMMON]:
        values, own = unpack(common), parts.get(request.method)
        documents = values.pop("documents")
        return Prepared(
            Analysis(AnalysedCluster.from_values(values), unpack(own) if own else {}), documents
        )
    documents, ids, places, texts = list_sentences(cluster_id)
    if not ids:
        raise InputError(engine.NO_SENTENCES)
    kept = engine.shortlist_for(request, places, texts, [Cited(*row[1:]) for row in documents])
    sentences = load_annotations([ids[n] for n in kept])
    return Prepared(
        engine.analyse(request.method, [places[n] for n in kept], sentences, store), documents
    )


def _parts(cluster_id: int, names: Collection[str], store: ConceptStore) -> dict[str, bytes | None]:
    fresh = fresh_analyses(store.info.version).filter(cluster_id=cluster_id, part__in=names)
    stored = {
        part: bytes(data) if data else None for part, data in fresh.values_list("part", "arrays")
    }
    if len(stored) == len(names):
        return stored
    # Read first: if documents arrive after this, what is stored below is already stale.
    revision = Cluster.objects.get(pk=cluster_id).revision
    for _, document_ids in batches_of(cluster_id):
        analyse_documents(document_ids)
    # All the parts are made from one listing, so that they agree on the sentences.
    documents, ids, places, _ = list_sentences(cluster_id)
    parts: dict[str, bytes | None] = dict.fromkeys(names)
    if 0 < len(ids) <= limits.SHORTLIST_SENTENCES:
        sentences = load_annotations(ids)
        parts = {
            name: pack(engine.own_analysis(name, sentences, store))
            for name in names
            if name != _COMMON
        }
        values = analyse_cluster(places, sentences, store).as_values()
        parts[_COMMON] = pack(values | {"documents": documents})
    versions = {
        "revision": revision,
        "analyser_version": ANALYSER_VERSION,
        "index_version": store.info.version,
    }
    ClusterAnalysis.objects.bulk_create(
        [
            ClusterAnalysis(cluster_id=cluster_id, part=name, arrays=parts[name], **versions)
            for name in sorted(parts)
        ],
        update_conflicts=True,
        unique_fields=["cluster", "part"],
        update_fields=["arrays", *versions],
    )
    return parts
