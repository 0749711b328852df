from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.operation import Operation

from summarizer.api import account, corpus, errors, jobs, summaries, uploads
from summarizer.api.base import TokenAuth


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> Any:
        """Any operation may answer in the error format."""
        schema = super().get_openapi_schema(**options)
        error = errors.Error.model_json_schema(ref_template="#/components/schemas/{model}")
        schema["components"]["schemas"] |= error.pop("$defs") | {"Error": error}
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for operations in schema["paths"].values():
            for operation in operations.values():
                operation["responses"]["4XX"] = {"description": "Refused", "content": content}
        return schema


api = _Api(
    title="qfsum API",
    version="1",
    description="Query-focused summaries, each sentence traceable to its source. "
    "Make a token on your account page, or with `POST /api/tokens`.",
    urls_namespace="api",
    docs_url=None,
    auth=TokenAuth(),
)
errors.install(api)
for module in (jobs, summaries, corpus, uploads, account):
    api.add_router("", module.router)


class _Docs(Swagger):
    template = "web/api_docs.html"


def docs(request: HttpRequest) -> HttpResponse:
    """Not among the API's own URLs, since a person opens it after signing in."""
    # Swagger UI would otherwise send the schema's address to its makers' validator.
    settings = {"validatorUrl": None, "deepLinking": False, "defaultModelsExpandDepth": -1}
    return _Docs(settings=settings).render_page(request, api)
