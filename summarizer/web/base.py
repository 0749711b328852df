"""What the views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from summarizer.errors import InputError, RateLimitError
from summarizer.models import Work
from summarizer.service import asking
from summarizer.service.paging import MAX_ID, Page, page_of


class Visit(HttpRequest):
    """A signed-in user's request."""

    user: User
    htmx: HtmxDetails


class Form(forms.Form):
    # What the page that shows it again answers with.
    status = 200

    def __init__(self, request: Visit, **options: Any) -> None:
        if request.method == "POST":
            options |= {"data": request.POST, "files": request.FILES}
        super().__init__(**options)

    @contextmanager
    def showing_refusal(self) -> Iterator[None]:
        """The service's refusal goes on the form, so that nothing typed is lost."""
        try:
            yield
        except (InputError, RateLimitError) as error:
            self.add_error(None, str(error))
            self.status = error.status


def number(request: HttpRequest, name: str) -> int | None:
    """From the query string or, failing that, the posted form."""
    text = request.GET.get(name) or request.POST.get(name)
    if not text:
        return None
    if not (text.isdecimal() and len(text) < len(str(MAX_ID))):
        raise Http404
    return int(text)


def paged(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return page_of(rows, after=number(request, "after"), before=number(request, "before"))


def live(request: Visit, template: str, context: dict[str, Any], *, waiting: bool) -> HttpResponse:
    """A page whose `#live` part polls while `waiting`, and that loads afresh when that ends."""
    if request.htmx and not waiting:
        return HttpResponseClientRefresh()
    return render(request, template, context | {"waiting": waiting})


def cancel_or_retry(request: Visit, work: Work) -> None:
    try:
        if "retry" in request.POST:
            asking.retry(request.user, work)
        else:
            asking.cancel(work)
    except (InputError, RateLimitError) as error:
        messages.warning(request, str(error))
