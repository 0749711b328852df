from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html_join
from django.utils.text import Truncator

from summarizer.admin.base import ParentAdmin, ResultAdmin, list_link, table
from summarizer.models import (
    Cluster,
    Collection,
    Document,
    Frame,
    Job,
    Reference,
    Sentence,
    Summary,
    Topic,
)
from summarizer.service.queueing import enqueue

_IN_A_CLUSTER = {
    Document: "cluster",
    Sentence: "document__cluster",
    Frame: "sentence__document__cluster",
    Topic: "cluster",
    Reference: "topic__cluster",
    Job: "cluster",
    Summary: "job__cluster",
}


class _TopicSourceAdmin(ParentAdmin):
    actions = ("summarize",)
    topic_lookup: str

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_queue_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("summarizer.add_job")

    @admin.action(
        description="Summarize the topics of the selected %(verbose_name_plural)s",
        permissions=["queue"],
    )
    def summarize(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse:
        topics = Topic.objects.filter(**{f"{self.topic_lookup}__in": queryset}).order_by("pk")
        jobs = Job.objects.bulk_create(Job(owner_id=request.user.pk).take_topic(t) for t in topics)
        enqueue(jobs)
        self.message_user(request, f"Queued {len(jobs)} job{'s' * (len(jobs) != 1)}, one a topic.")
        return redirect("admin:summarizer_job_changelist")

    def _links(self, filters: dict[type[Any], str], key: int) -> str:
        links = (
            list_link(model, model._meta.verbose_name_plural, **{lookup: key})
            for model, lookup in filters.items()
        )
        return format_html_join(" · ", "{}", zip(links))


@admin.register(Collection)
class CollectionAdmin(_TopicSourceAdmin):
    topic_lookup = "cluster__collection"
    dependents = {Cluster: "collection"} | {
        model: f"{lookup}__collection" for model, lookup in _IN_A_CLUSTER.items()
    }
    fields = list_display = ("name", "created", "browse")
    ordering = ("name",)
    search_fields = ("name",)

    @admin.display()
    def browse(self, collection: Collection) -> str:
        shown = (Cluster, Document, Topic, Frame, Summary)
        return self._links(
            {model: f"{self.dependents[model]}__id__exact" for model in shown}, collection.pk
        )


@admin.register(Cluster)
class ClusterAdmin(_TopicSourceAdmin):
    topic_lookup = "cluster"
    dependents = _IN_A_CLUSTER
    fields = list_display = ("name", "collection", "browse")
    list_filter = ("collection",)
    list_select_related = ("collection",)
    ordering = ("collection", "name")
    search_fields = ("name", "collection__name")

    @admin.display()
    def browse(self, cluster: Cluster) -> str:
        shown = (Document, Topic, Frame, Summary)
        return self._links({model: self.dependents[model] for model in shown}, cluster.pk)


@admin.register(Topic)
class TopicAdmin(_TopicSourceAdmin):
    topic_lookup = "pk"
    dependents = {Reference: "topic"}
    fields = ("name", "cluster", "title", "query", "reference_summaries", "browse")
    list_display = ("name", "title", "question", "cluster__collection", "browse")
    list_filter = ("cluster__collection",)
    list_select_related = ("cluster__collection",)
    ordering = ("cluster", "pk")
    search_fields = ("name", "title", "query", "cluster__collection__name")

    @admin.display()
    def question(self, topic: Topic) -> str:
        return Truncator(topic.query).chars(120)

    @admin.display()
    def reference_summaries(self, topic: Topic) -> str:
        return table(["Name", "Text"], topic.references.order_by("pk").values_list("name", "text"))

    @admin.display()
    def browse(self, topic: Topic) -> str:
        return self._links({Summary: "job__topic"}, topic.pk)


@admin.register(Document)
class DocumentAdmin(ResultAdmin):
    fields = ("name", "cluster", "title", "date", "analysis", "text")
    list_display = ("name", "title", "date", "cluster")
    list_filter = ("cluster__collection",)
    list_select_related = ("cluster",)
    ordering = ("pk",)
    search_fields = ("name", "title", "text")

    @admin.display()
    def analysis(self, document: Document) -> str:
        return list_link(Sentence, "sentences", document=document.pk)


@admin.register(Reference)
class ReferenceAdmin(ResultAdmin):
    fields = ("name", "topic", "text")
    list_display = ("name", "topic")
    list_filter = ("topic__cluster__collection",)
    list_select_related = ("topic",)
    ordering = ("pk",)
    search_fields = ("topic__name", "text")
