"""Collections, clusters, topics and documents."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render

from summarizer.service import access, browsing, exports
from summarizer.web.base import Visit, paged

_RECENT = 5
_LISTS: dict[str, Any] = {
    "collections": browsing.collections,
    "clusters": browsing.clusters,
    "topics": browsing.topics,
    "documents": browsing.documents,
}


def home(request: Visit) -> HttpResponse:
    context = _listing(request, ["clusters", "topics"], order="-pk")
    context["recent"] = browsing.history(request.user)[:_RECENT]
    return render(request, "web/browse/home.html", context)


def library(request: Visit) -> HttpResponse:
    return render(request, "web/browse/library.html", _listing(request, [*_LISTS]))


def collection(request: Visit, pk: int) -> HttpResponse:
    found = get_object_or_404(browsing.collections(request.user), pk=pk)
    context = _listing(request, ["clusters", "topics", "documents"], collection=pk)
    return render(request, "web/browse/collection.html", context | {"collection": found})


def export_collection(request: Visit, pk: int) -> HttpResponseBase:
    return exports.collection_file(get_object_or_404(access.collections(request.user), pk=pk))


def cluster(request: Visit, pk: int) -> HttpResponse:
    found = get_object_or_404(browsing.clusters(request.user), pk=pk)
    context = _listing(request, ["documents", "topics"], cluster=pk)
    return render(request, "web/browse/cluster.html", context | {"cluster": found})


def topic(request: Visit, pk: int) -> HttpResponse:
    found = get_object_or_404(browsing.topics(request.user), pk=pk)
    context = {
        "topic": found,
        "references": found.references.order_by("pk"),
        "recent": browsing.history(request.user, topic=pk)[:_RECENT],
    }
    return render(request, "web/browse/topic.html", context)


def _listing(request: Visit, kinds: list[str], *, order: str = "", **within: int) -> dict[str, Any]:
    """One of several tabs of rows, searched and paged."""
    kind, q = request.GET.get("show") or kinds[0], request.GET.get("q", "")
    if kind not in kinds:
        raise Http404
    rows: QuerySet[Any] = _LISTS[kind](request.user, q, **within)
    rows = rows.order_by(order) if order else rows
    return {"kinds": kinds, "kind": kind, "q": q, "page": paged(request, rows)}
