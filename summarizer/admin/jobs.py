from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from summarizer.admin.base import ResultAdmin, WorkAdmin, link, table
from summarizer.models import Job, Preset, Score, Summary
from summarizer.service.queueing import enqueue


def _sentence_table(summary: Summary) -> str:
    sentences = summary.sentences.select_related("document").defer("document__text")
    return table(
        ["Sentence", "Document", "Characters", "Score", "Features"],
        (
            (
                sentence.text,
                link(sentence.document),
                f"{sentence.start}\u2060\u2013\u2060{sentence.end}",
                f"{sentence.score:.2f}",
                ", ".join(
                    f"{name.upper()}\xa0{value:.2f}"
                    for name, value in sorted(sentence.features.items())
                ),
            )
            for sentence in sentences
        ),
    )


def _score_table(summary: Summary) -> str:
    scores = list(summary.scores.order_by("measure"))
    if not scores:
        return "None, since there are no reference summaries to compare with."
    rows = ((s, f"{s.recall:.5f}", f"{s.precision:.5f}", f"{s.f1:.5f}") for s in scores)
    return format_html(
        "{}<p>{}.</p>", table(["Measure", "Recall", "Precision", "F1"], rows), scores[0].computed
    )


class JobForm(forms.ModelForm[Job]):
    preset = forms.ModelChoiceField(
        Preset.objects.order_by("name"),
        required=False,
        help_text="Sets the method and its parameters.",
    )

    class Meta:
        model = Job
        fields = ("topic", "cluster", "query", "title", "method", "words", "parameters")
        widgets = {
            "query": forms.Textarea({"rows": 3, "cols": 80}),
            "title": forms.TextInput({"size": 60}),
            "parameters": forms.Textarea({"rows": 2, "cols": 60}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "cluster" in self.fields:
            self.fields["cluster"].required = False
            self.fields["topic"].help_text = "Or else choose a cluster, and type your own query."

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        topic, cluster = data.get("topic"), data.get("cluster")
        if topic and (
            data.get("query") or data.get("title") or cluster not in (None, topic.cluster)
        ):
            raise forms.ValidationError(
                "A topic brings its own cluster, query and title. Clear those."
            )
        if topic:
            data |= {"cluster": topic.cluster, "query": topic.query, "title": topic.title}
        elif not cluster:
            raise forms.ValidationError("Choose a topic or a cluster.")
        data["parameters"] = data.get("parameters") or {}
        if (preset := data.get("preset")) and isinstance(data["parameters"], dict):
            data |= {"method": preset.method, "parameters": preset.parameters | data["parameters"]}
        return data


@admin.register(Job)
class JobAdmin(WorkAdmin):
    form = JobForm
    autocomplete_fields = ("topic", "cluster")
    dependents = {Summary: "job"}
    list_display = (
        "__str__",
        "state",
        "cluster",
        "question",
        "method",
        "words",
        "owner",
        "created",
    )
    list_filter = ("state", "method", "cluster__collection")
    list_select_related = ("cluster", "owner")
    search_fields = ("query", "title", "cluster__name")
    shown_fields = (
        *("state", "error", "cluster", "topic", "title", "query", "result", "rouge"),
        *("method", "words", "parameters", "owner", "created", "finished"),
    )

    def save_model(self, request: HttpRequest, obj: Job, form: Any, change: bool) -> None:
        obj.owner_id = request.user.pk
        obj.save()
        enqueue([obj])

    @admin.display()
    def question(self, job: Job) -> str:
        return Truncator(job.title or job.query).chars(80)

    @admin.display(description="summary")
    def result(self, job: Job) -> str:
        summary = job.summary
        return format_html(
            "<p>{}</p>{}<p>{}</p>", summary.notice, _sentence_table(summary), link(summary)
        )

    @admin.display(description="ROUGE")
    def rouge(self, job: Job) -> str:
        return _score_table(job.summary)


@admin.register(Preset)
class PresetAdmin(admin.ModelAdmin[Preset]):
    list_display = ("name", "method", "origin")
    search_fields = ("name",)

    def save_model(self, request: HttpRequest, obj: Preset, form: Any, change: bool) -> None:
        obj.parameters = obj.parameters or {}
        obj.save()


@admin.register(Summary)
class SummaryAdmin(ResultAdmin):
    fields = (
        *("job", "question", "notice", "text", "rouge", "sources", "method", "budget"),
        *("parameters", "analyser_version", "index_version", "created"),
    )
    link_filters = ("job__cluster", "job__topic")
    list_display = ("__str__", "job__cluster", "question", "method", "rouge_2", "created")
    list_filter = ("method", "job__cluster__collection")
    list_select_related = ("job__cluster",)
    search_fields = ("text", "job__query", "job__cluster__name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Summary]:
        return super().get_queryset(request).prefetch_related("scores")

    @admin.display()
    def question(self, summary: Summary) -> str:
        return summary.job.query or summary.job.title

    @admin.display(description="ROUGE-2 recall")
    def rouge_2(self, summary: Summary) -> str:
        return "".join(f"{s.recall:.4f}" for s in summary.scores.all() if s.measure == "rouge-2")

    @admin.display(description="ROUGE")
    def rouge(self, summary: Summary) -> str:
        return _score_table(summary)

    @admin.display()
    def sources(self, summary: Summary) -> str:
        return _sentence_table(summary)


@admin.register(Score)
class ScoreAdmin(ResultAdmin):
    list_display = ("__str__", "summary", "summary__method", "recall", "precision", "f1")
    list_filter = ("measure", "summary__method", "summary__job__cluster__collection")
    list_select_related = ("summary",)
