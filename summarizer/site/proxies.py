"""Finds the client behind trusted proxies, whose own address would put all users in one limit."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def client_address(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Each proxy adds one address at the end. Anything before those, the client wrote.
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
        if 0 < settings.PROXIES <= len(hops):
            request.META["REMOTE_ADDR"] = hops[-settings.PROXIES]
        return get_response(request)

    return middleware
