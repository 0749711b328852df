"""Error pages. They use no session or database, which may be what failed."""

from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from summarizer import limits

_HEADINGS = {
    403: "That is not allowed",
    404: "Nothing is here",
    409: "That cannot be done now",
    413: "That is too large",
    429: "Wait a moment",
    500: "Something went wrong",
    503: "A service is down",
}


def error_page(request: HttpRequest, status: int, message: str) -> HttpResponse:
    context = {"heading": _HEADINGS.get(status, "That did not work"), "message": message}
    response = HttpResponse(render_to_string("web/error.html", context), status=status)
    # For the API, which gives the same words in its own format.
    response.message = message  # type: ignore[attr-defined]
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        most = limits.MAX_FORM_BYTES >> 20
        return error_page(request, 413, f"Text may be at most {most} MB. Upload it as a file.")
    if isinstance(exception, TooManyFilesSent):
        most = limits.MAX_UPLOAD_FILES
        return error_page(request, 413, f"Upload at most {most:,} files, or a zip archive of them.")
    return error_page(request, 400, "The request could not be read.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "Your account may not do this. Ask an administrator.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(request, 403, "The form has expired. Go back, reload the page and try again.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, "It does not exist, or it is not shared with you.")


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(request, 500, "The fault is in the server's log. Try again in a moment.")
