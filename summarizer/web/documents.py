"""A document's text, with a cited span highlighted."""

from bisect import bisect_right
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from summarizer.service import access, excerpts
from summarizer.web.base import Visit, number
from summarizer.web.marking import pieces

_PART_CHARACTERS = 40_000
_PANEL_CONTEXT = 4_000
_LAST_OFFSET = 2**30


def document(request: Visit, pk: int) -> HttpResponse:
    """In the side panel if htmx asks, and otherwise as a page."""
    rows = access.documents(request.user).select_related("cluster__collection").defer("text")
    found = get_object_or_404(rows, pk=pk)
    start, end, at = (number(request, name) or 0 for name in ("start", "end", "at"))
    if max(start, end, at) > _LAST_OFFSET:
        raise Http404
    context: dict[str, Any] = {"document": found}
    if start < end:
        reach = _PANEL_CONTEXT if request.htmx else _PART_CHARACTERS // 2
        shown = excerpts.around(found, start, min(end, start + _PART_CHARACTERS), reach)
        context |= {"start": start, "end": end, "page": bisect_right(found.page_starts, start)}
    else:
        shown = excerpts.excerpt(found, at, at + _PART_CHARACTERS)
    context |= {
        "excerpt": shown,
        "pieces": pieces(shown.text, [(start - shown.start, end - shown.start)]),
        # A little overlap, so that nothing falls between this part and the next.
        "earlier": max(shown.start - _PART_CHARACTERS, 0),
        "later": shown.end - excerpts.SLACK,
    }
    template = "web/review/source.html" if request.htmx else "web/browse/document.html"
    return render(request, template, context)
