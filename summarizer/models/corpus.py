"""What was imported: collection, cluster, document; topic, reference."""

from django.conf import settings
from django.db import models
from django.utils.text import Truncator

from summarizer.limits import MAX_NAME_CHARACTERS


class Named(models.Model):
    name = models.CharField(max_length=MAX_NAME_CHARACTERS)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


def _unique_name(parent: str, model: str) -> list[models.BaseConstraint]:
    return [models.UniqueConstraint(fields=[parent, "name"], name=f"{model}_name_is_unique")]


class Collection(Named):
    """The site's own if it has no owner. Each owner, and the site, has names of its own."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, editable=False, related_name="+"
    )
    is_public = models.BooleanField("all signed-in users may read it", default=False)
    groups = models.ManyToManyField(
        "auth.Group", blank=True, related_name="+", verbose_name="groups that may read it"
    )
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            *_unique_name("owner", "collection"),
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(owner=None), name="site_collection_is_unique"
            ),
        )


class Cluster(Named):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="clusters")
    # Rises whenever documents are added, which outdates the cluster's analysis.
    revision = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        constraints = _unique_name("collection", "cluster")


class Document(Named):
    """Its text never changes, since summaries cite it by character."""

    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="documents")
    title = models.TextField(blank=True)
    date = models.DateTimeField(null=True, blank=True)
    text = models.TextField()
    page_starts = models.JSONField(default=list, editable=False)
    analyser_version = models.CharField(max_length=40, blank=True, editable=False)

    class Meta:
        constraints = _unique_name("cluster", "document")

    @property
    def heading(self) -> str:
        return self.title or self.name


class Topic(Named):
    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="topics")
    title = models.TextField(blank=True)
    query = models.TextField(blank=True)

    class Meta:
        constraints = _unique_name("cluster", "topic")

    def __str__(self) -> str:
        about = Truncator(self.title or self.query).chars(60)
        return f"{self.name}: {about}" if about else self.name

    @property
    def heading(self) -> str:
        return self.title or self.query or self.name


class Reference(Named):
    """A summary of a topic that a person wrote."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="references")
    text = models.TextField()

    class Meta:
        constraints = _unique_name("topic", "reference")
