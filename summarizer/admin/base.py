"""What the admin classes share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from summarizer.models import State, Work
from summarizer.service.queueing import requeue


def link(target: Model) -> SafeString:
    options = target._meta
    url = reverse(f"admin:{options.app_label}_{options.model_name}_change", args=[target.pk])
    return format_html('<a href="{}">{}</a>', url, target)


def list_link(model: type[Model], text: str, **filters: object) -> SafeString:
    url = reverse(
        f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist", query=filters
    )
    return format_html('<a href="{}">{}</a>', url, text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> SafeString:
    return format_html(
        "<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>",
        format_html_join("", '<th scope="col">{}</th>', zip(header)),
        format_html_join(
            "", "<tr>{}</tr>", ([format_html_join("", "<td>{}</td>", zip(row))] for row in rows)
        ),
    )


class BaseAdmin(admin.ModelAdmin[Any]):
    # What a link from another page may filter by, beyond `list_filter`.
    link_filters: Sequence[str] = ()
    list_per_page = 50
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup in self.link_filters or super().lookup_allowed(lookup, value, request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Summaries cite these rows, and say how they were made from them.
        return False


class ResultAdmin(BaseAdmin):
    """Rows that only an import or a job makes, and that go when their parent does."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ParentAdmin(BaseAdmin):
    """Counts what a deletion takes with it, where Django would list every sentence and frame."""

    # Each dependent model, and its lookup of this one.
    dependents: Mapping[type[Model], str] = {}

    def get_deleted_objects(
        self, objs: Sequence[Model] | QuerySet[Any], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        keys = [obj.pk for obj in objs]
        counts = {str(self.opts.verbose_name_plural): len(keys)}
        for model, lookup in self.dependents.items():
            if count := model._default_manager.filter(**{f"{lookup}__in": keys}).count():
                counts[str(model._meta.verbose_name_plural)] = count
        return [str(obj) for obj in objs], counts, set(), []


class AddOnceAdmin(ParentAdmin):
    """Has a form of its own for adding, and afterwards only shows fields."""

    shown_fields: Sequence[str] = ()

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj is None:
            return super().get_fields(request)
        return [name for name in self.shown_fields if getattr(obj, name, None) != ""]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context |= {"show_save_and_continue": False, "show_save_and_add_another": False}
        return super().render_change_form(request, context, *args, **kwargs)


class WorkAdmin(AddOnceAdmin):
    """Its add form queues the work, and its page reloads until the work is finished."""

    actions = ("retry",)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        response = super().change_view(request, object_id, *args, **kwargs)
        work = (getattr(response, "context_data", None) or {}).get("original")
        if work and work.is_unfinished:
            response["Refresh"] = "2"
        return response

    def response_add(
        self, request: HttpRequest, obj: Work, post_url_continue: str | None = None
    ) -> HttpResponse:
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", obj.pk)

    @admin.action(description="Retry the selected ones that failed", permissions=["add"])
    def retry(self, request: HttpRequest, queryset: QuerySet[Work]) -> None:
        self.message_user(request, f"Queued {requeue(queryset.filter(state=State.FAILED))} again.")
