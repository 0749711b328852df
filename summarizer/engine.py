"""Documents and a query to a summary. Stored jobs run the same steps on stored analysis."""

import os
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from summarizer import limits
from summarizer.analysis.annotate import annotate
from summarizer.analysis.annotations import ANALYSER_VERSION, Annotation, Place
from summarizer.analysis.answerability import Support, support
from summarizer.analysis.cluster import Analysis, analyse_cluster
from summarizer.analysis.language import require_english
from summarizer.analysis.query import Match, Query
from summarizer.analysis.sentences import split_sentences
from summarizer.analysis.shortlist import shortlist
from summarizer.concepts import active_store
from summarizer.documents import Document, timeline
from summarizer.errors import InputError, SetupError
from summarizer.methods import DEFAULT_METHOD, get_method
from summarizer.methods.selection import Select
from summarizer.readers import read
from summarizer.readers.text import clean, origins
from summarizer.request import Request
from summarizer.summary import Summary, SummarySentence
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
    kept = shortlist_for(request, places, texts)
    sentences = annotate(
        [texts[n] for n in kept], advance=progress("Analysing sentences", len(kept))
    )
    analysis = analyse(request.method, [places[n] for n in kept], sentences, store)
    return answer(request, analysis, [pile[given].id for given, _ in order], store)


def shortlist_for(request: Request, places: Sequence[Place], texts: Sequence[str]) -> list[int]:
    query = _query(request)
    uses_query = get_method(request.method).uses_query
    return shortlist(places, texts, query.terms + query.title_terms if uses_query else None)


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
    request: Request, analysis: Analysis, document_ids: Sequence[str], store: ConceptStore
) -> Summary:
    """Run the request's method on an analysed cluster, whose documents are in date order."""
    cluster, match = analysis.cluster, Match(analysis, _query(request), store)
    select: Select = _module(request.method).select
    selection = select(match, request.words, request.settings)
    backing = support(match) if get_method(request.method).uses_query else Support.GOOD
    notice = backing.value
    sentences = []
    for number in [] if backing is Support.NONE else selection.sentences:
        place = Place(*cluster.places[number].tolist())
        sentences.append(
            SummarySentence(
                text=cluster.texts[number],
                document=document_ids[place.document],
                start=place.start,
                end=place.end,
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
            require_english(document.text)
        except InputError as error:
            raise InputError(f"Document {document.id}: {error}.") from None
        documents.append(document)
    reading = read(source for source in listed if isinstance(source, os.PathLike))
    if reading.failed:
        raise InputError("\n".join(map(str, reading.failed)))
    return documents + reading.documents()
