"""The one error format, whichever layer refuses the request."""

from collections.abc import Callable, Sequence
from http import HTTPStatus

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

from summarizer.errors import QfsumError, RateLimitError

View = Callable[[HttpRequest], HttpResponse]

_CODES = {
    400: "malformed",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    422: "invalid",
    429: "rate_limited",
    503: "unavailable",
}


class FieldError(Schema):
    field: str
    message: str


class Fault(Schema):
    code: str
    message: str
    fields: list[FieldError]


class Error(Schema):
    error: Fault


def error(status: int, message: str, fields: Sequence[dict[str, str]] = ()) -> HttpResponse:
    fault = {"code": _CODES.get(status, "internal"), "message": message, "fields": fields}
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse({"error": fault}, status=status, headers=headers)


def one_format(get_response: View) -> View:
    """Middleware, for what Django refuses before or after the API sees it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        status = response.status_code
        if (
            status < 400
            or not request.path_info.startswith("/api/")
            or isinstance(response, JsonResponse)
        ):
            return response
        response.content = error(
            status, getattr(response, "message", HTTPStatus(status).phrase)
        ).content
        response["Content-Type"] = "application/json"
        response["Content-Length"] = len(response.content)
        return response

    return middleware


def install(api: NinjaAPI) -> None:
    @api.exception_handler(QfsumError)
    def expected(request: HttpRequest, fault: QfsumError) -> HttpResponse:
        response = error(fault.status, str(fault))
        if isinstance(fault, RateLimitError):
            response["Retry-After"] = fault.seconds
        return response

    @api.exception_handler(AuthenticationError)
    def unauthorized(request: HttpRequest, fault: AuthenticationError) -> HttpResponse:
        return error(401, "Send a valid token as `Authorization: Bearer TOKEN`.")

    @api.exception_handler(HttpError)
    def refused(request: HttpRequest, fault: HttpError) -> HttpResponse:
        if isinstance(fault.__cause__, RequestDataTooBig):
            raise fault.__cause__
        return error(fault.status_code, fault.message)

    @api.exception_handler(Http404)
    def missing(request: HttpRequest, fault: Http404) -> HttpResponse:
        return error(404, "It does not exist, or it is not shared with you.")

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, fault: ValidationError) -> HttpResponse:
        fields = [{"field": _field(each["loc"]), "message": each["msg"]} for each in fault.errors]
        return error(422, f"{fields[0]['field']}: {fields[0]['message']}.", fields)


def _field(location: Sequence[object]) -> str:
    # A body's fields come after "body" and the name of the view's argument.
    return ".".join(map(str, location[2 if location[0] == "body" else 1 :])) or "body"
