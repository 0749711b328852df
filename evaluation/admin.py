from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import content_disposition_header

from evaluation.models import PeerSummary, Result, Run
from evaluation.nist import read_summaries
from evaluation.runs import planning
from evaluation.runs.export import FORMATS
from evaluation.runs.peers import import_peers
from evaluation.runs.planning import Variant
from evaluation.runs.report import Report
from summarizer.admin.base import AddOnceAdmin, WorkAdmin, table
from summarizer.admin.corpus import ClusterAdmin, CollectionAdmin, TopicAdmin
from summarizer.admin.uploads import ManyFilesField
from summarizer.methods import DEFAULT_METHOD
from summarizer.models import Collection, Preset, State
from summarizer.models.jobs import as_validation_error, method_choices
from summarizer.service.queueing import enqueue
from summarizer.service.uploads import on_disk

# What a deletion takes from evaluation runs is listed too.
for _parent in (CollectionAdmin, ClusterAdmin, TopicAdmin):
    _lookup = f"topic__{_parent.topic_lookup}"
    _parent.dependents = {**_parent.dependents, Result: _lookup, PeerSummary: _lookup}


class RunForm(forms.ModelForm[Run]):
    methods = forms.MultipleChoiceField(
        choices=method_choices,
        initial=[DEFAULT_METHOD],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    presets = forms.ModelMultipleChoiceField(
        Preset.objects.order_by("name"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="A preset is a method with parameters of your own.",
    )
    peers = forms.BooleanField(required=False, help_text="Score the imported peer summaries too.")

    class Meta:
        model = Run
        fields = ("collection", "words", "jackknife")

    def variants(self) -> list[Variant]:
        methods = [Variant.of_method(name, {}) for name in self.cleaned_data["methods"]]
        return methods + [Variant.of_preset(preset) for preset in self.cleaned_data["presets"]]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            if not (self.variants() or data["peers"]):
                raise forms.ValidationError("Choose a method, a preset or the peers.")
            with as_validation_error():
                run = Run(collection=data["collection"], words=data["words"])
                planning.check(run, self.variants(), with_peers=data["peers"])
        return data


@admin.register(Run)
class RunAdmin(WorkAdmin):
    form = RunForm
    list_display = ("__str__", "collection", "state", "words", "owner", "created")
    list_filter = ("state", "collection")
    list_select_related = ("collection", "owner")
    shown_fields = (
        "collection",
        "state",
        "error",
        "topics_done",
        "report",
        "owner",
        "created",
        "finished",
    )

    def save_model(self, request: HttpRequest, obj: Run, form: Any, change: bool) -> None:
        obj.owner_id = request.user.pk
        enqueue([planning.plan(obj, form.variants(), with_peers=form.cleaned_data["peers"])])

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.export)
        return [
            path("<int:pk>/report.<slug:extension>", view, name="evaluation_run_export"),
            *super().get_urls(),
        ]

    def export(self, request: HttpRequest, pk: int, extension: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        report = Report(get_object_or_404(Run, pk=pk, state=State.DONE))
        if extension not in FORMATS or not report.systems:
            raise Http404
        _, media_type, render = FORMATS[extension]
        disposition = content_disposition_header(True, f"run-{pk}.{extension}") or ""
        return HttpResponse(
            render(report),
            f"{media_type}; charset=utf-8",
            headers={"Content-Disposition": disposition},
        )

    @admin.display()
    def topics_done(self, run: Run) -> str:
        return f"{run.topics.filter(is_done=True).count()} of {run.topics.count()} topics"

    @admin.display()
    def report(self, run: Run) -> str:
        if run.state != State.DONE:
            return "It comes when every topic is done."
        if not (found := Report(run).tables()):
            return "No topic has reference summaries, so there are summaries but no scores."
        urls = {
            name: reverse("admin:evaluation_run_export", args=[run.pk, name]) for name in FORMATS
        }
        return format_html(
            '<p>Download: {}</p><img src="{}" '
            'alt="Recall of each system, with intervals" style="max-width: 100%">{}',
            format_html_join(
                " · ", '<a href="{}">{}</a>', ((urls[n], FORMATS[n].label) for n in FORMATS)
            ),
            urls["svg"],
            format_html_join(
                "",
                "<h3>{}</h3>{}<p>{}</p>",
                ((t.title, table(t.header, t.rows), t.note) for t in found),
            ),
        )


class PeerImportForm(forms.ModelForm[PeerSummary]):
    collection = forms.ModelChoiceField(Collection.objects.order_by("name"))
    files = ManyFilesField(  # type: ignore[assignment]
        help_text="NIST's results archive, or any archive of summaries named like D0601.M.250.A.24."
    )

    class Meta:
        model = PeerSummary
        fields = ()

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            files = [(file.name, file.chunks()) for file in self.cleaned_data["files"]]
            with on_disk(files) as paths, as_validation_error():
                summaries = read_summaries(paths, kind="peers").summaries
                # Here, so that a mismatch comes back on the form. The admin's view is atomic.
                self.outcome = import_peers(self.cleaned_data["collection"], summaries)
        return self.cleaned_data


@admin.register(PeerSummary)
class PeerSummaryAdmin(AddOnceAdmin):
    form = PeerImportForm
    list_display = ("author", "topic")
    list_filter = ("topic__cluster__collection",)
    list_select_related = ("topic",)
    ordering = ("pk",)
    search_fields = ("=author", "topic__name")
    shown_fields = ("author", "topic", "text")

    def save_model(self, request: HttpRequest, obj: PeerSummary, form: Any, change: bool) -> None:
        self.message_user(request, form.outcome)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The form adds many rows and not the one that the log would point to."""

    def response_add(
        self, request: HttpRequest, obj: Any, post_url_continue: str | None = None
    ) -> HttpResponse:
        return redirect("admin:evaluation_peersummary_changelist")
