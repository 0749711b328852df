"""Documents and a query to a summary. Stored jobs run the same steps on stored analysis."""

import os
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from summarizer import limits
from summarizer.analysis.annotate import annotate
from summarizer.analysis.annotations import ANALYSER_VERSION, Annotation, Place
from summarizer.analysis.answerability import Support, support
from summarizer.analysis.citing import Cited, sentences_at
from summarizer.analysis.cluster import Analysis, analyse_cluster
from summarizer.analysis.query import Match, Query
from summarizer.analysis.sentences import split_sentences
from summarizer.analysis.shortlist import shortlist
from summarizer.concepts import active_store
from summarizer.documents import Document, timeline
from summarizer.errors import InputError, LimitError, SetupError
from summarizer.methods import DEFAULT_METHOD, get_method
from summarizer.methods.selection import Select
from summarizer.readers import read
from summarizer.readers.clusters import check_document
from summarizer.readers.text import clean, origins
from summarizer.request import Request
from summarizer.summary import Span, Summary, SummarySentence
from wikiindex.errors import WikiIndexError
from wikiindex.progress import Progress, unwatched
from wikiindex.stores import ConceptStore

Source = str | Document | os.PathLike[str]

NO_SENTENCES = "The documents hold no sentences to summarize."


def summarize(
    documents: Source | Iterable[Source],
    query: str | None = None,
    *,
    title: str | None = None,
    method: str = DEFAULT_METHOD,
    words: int = limits.DEFAULT_WORDS,
    parameters: Mapping[str, float] | None = None,
    verbatim: bool = False,
    pinned: Sequence[tuple[str, int, int]] = (),
    excluded: Sequence[tuple[str, int, int]] = (),
) -> Summary:
    """Summarize texts, `Document`s, or `Path`s of files, folders and archives.

    A string is a document's text, and its id is its place in the list, from "1". Raises
    `InputError` for a bad option, or for a document that cannot be read or is not in English.
    """
    request = Request(
        query=query or "",
        title=title or "",
        method=method,
        words=words,
        parameters=parameters or {},
        verbatim=verbatim,
        pinned=pinned,
        excluded=excluded,
    )
    try:
        return summarize_documents(request, _as_documents(documents))
    except WikiIndexError as error:
        raise SetupError(str(error)) from error


def summarize_documents(
    request: Request, pile: Sequence[Document], progress: Progress = unwatched
) -> Summary:
    places, texts = [], []
    order = timeline([document.moment for document in pile])
    for number, (given, recency) in enumerate(order):
        # Spans count characters of the text as it was given, not as cleaned.
        origin = origins(pile[given].text)
        for position, found in enumerate(split_sentences(clean(pile[given].text))):
            start, end = origin[found.start], origin[found.end - 1] + 1
            places.append(Place(number, position, start, end, recency, found.is_whole))
            texts.append(found.text)
    if not texts:
        raise InputError(NO_SENTENCES)
    store = active_store()
    cited = [Cited(pile[given].id, pile[given].page_starts) for given, _ in order]
    kept = shortlist_for(request, places, texts, cited)
    sentences = annotate(
        [texts[n] for n in kept], advance=progress("Analysing sentences", len(kept))
    )
    analysis = analyse(request.method, [places[n] for n in kept], sentences, store)
    return answer(request, analysis, cited, store)


def shortlist_for(
    request: Request, places: Sequence[Place], texts: Sequence[str], documents: Sequence[Cited]
) -> list[int]:
    query = _query(request)
    uses_query = get_method(request.method).uses_query
    kept = shortlist(places, texts, query.terms + query.title_terms if uses_query else None)
    return sorted(
        {*kept, *sentences_at([*request.pinned, *request.excluded], np.array(places), documents)}
    )


def analyse(
    method: str, places: Sequence[Place], sentences: Sequence[Annotation], store: ConceptStore
) -> Analysis:
    return Analysis(
        analyse_cluster(places, sentences, store), own_analysis(method, sentences, store)
    )


def own_analysis(
    method: str, sentences: Sequence[Annotation], store: ConceptStore
) -> dict[str, Any]:
    return _module(method).analyse(sentences, store) if get_method(method).has_own_analysis else {}


def answer(
    request: Request, analysis: Analysis, documents: Sequence[Cited], store: ConceptStore
) -> Summary:
    """Run the request's method on an analysed cluster, whose documents are in date order."""
    cluster = analysis.cluster
    pinned, excluded = (
        sentences_at(spans, cluster.places, documents)
        for spans in (request.pinned, request.excluded)
    )
    match = Match(analysis, _query(request), store, pinned=pinned, excluded=excluded)
    if set(pinned) & set(excluded):
        raise InputError("A sentence cannot be both pinned and excluded.")
    if (needed := cluster.lengths[match.pinned].sum()) > request.words:
        raise InputError(f"The pinned sentences have {needed} words. Allow more, or unpin one.")
    select: Select = _module(request.method).select
    selection = select(match, request.words, request.settings)
    backing = support(match) if get_method(request.method).uses_query else Support.GOOD
    notice = backing.value
    sentences = []
    into = cluster.originals if selection.stand_ins is None else selection.stand_ins

    def span_of(sentence: int) -> Span:
        document, _, start, end, *_ = cluster.places[sentence].tolist()
        return Span(documents[document].name, start, end)

    for number in match.pinned if backing is Support.NONE else selection.sentences:
        span = span_of(number)
        sentences.append(
            SummarySentence(
                text=cluster.texts[number],
                **span._asdict(),
                page=documents[cluster.documents[number]].page_at(span.start),
                merged=tuple(
                    span_of(n) for n in np.flatnonzero(into == into[number]).tolist() if n != number
                ),
                score=round(float(selection.scores[number]), 4),
                features={
                    name: round(float(values[number]), 4)
                    for name, values in selection.features.items()
                },
            )
        )
    if not sentences and backing is not Support.NONE:
        notice = f"No whole sentence fits in {request.words} words. Allow more words."
    return Summary(
        sentences=sentences,
        method=request.method,
        parameters=request.settings,
        budget=request.words,
        notice=notice,
        analyser_version=ANALYSER_VERSION,
        index_version=store.info.version,
    )


def _module(method: str) -> ModuleType:
    return import_module(f"summarizer.methods.{method}")


def _query(request: Request) -> Query:
    return Query(clean(request.query), clean(request.title))


def _as_documents(sources: Source | Iterable[Source]) -> list[Document]:
    listed = [sources] if isinstance(sources, str | Document | os.PathLike) else list(sources)
    documents = []
    for number, source in enumerate(listed, start=1):
        if isinstance(source, os.PathLike):
            continue
        document = Document(str(number), source) if isinstance(source, str) else source
        if not isinstance(document, Document):
            raise InputError(
                f"Document {number} is a {type(source).__name__}, not a str, Document or Path."
            )
        try:
            check_document(document)
        except LimitError:
            raise
        except InputError as error:
            raise InputError(f"Document {document.id}: {error}.") from None
        documents.append(document)
    reading = read(source for source in listed if isinstance(source, os.PathLike))
    if reading.failed:
        raise InputError("\n".join(map(str, reading.failed)))
    return documents + reading.documents()
