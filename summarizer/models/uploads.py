"""Uploaded files. They wait in the database, which every worker can reach."""

from django.conf import settings
from django.db import models

from summarizer.limits import MAX_NAME_CHARACTERS
from summarizer.models.corpus import Collection
from summarizer.models.work import Work


class Upload(Work):
    task_name = "summarizer.import_upload"

    name = models.CharField(
        "collection name",
        max_length=MAX_NAME_CHARACTERS,
        help_text="A new name, or that of a collection to add to.",
    )
    cluster_name = models.CharField(
        max_length=MAX_NAME_CHARACTERS,
        blank=True,
        help_text="To put everything into one cluster, new or existing. Otherwise each folder is "
        "a cluster, and loose files join the collection's only one.",
    )
    # Not `owner`, which is emptied with its account: the files would then become the site's.
    private_to = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, editable=False, related_name="+"
    )
    is_public = models.BooleanField("let all signed-in users read it", default=False)
    groups = models.ManyToManyField(
        "auth.Group", blank=True, related_name="+", verbose_name="let these groups read it"
    )
    file_names = models.JSONField(default=list, editable=False)
    collection = models.ForeignKey(
        Collection, models.CASCADE, null=True, editable=False, related_name="uploads"
    )
    report = models.TextField(blank=True, editable=False)
    unread = models.TextField("files that could not be read", blank=True, editable=False)

    def __str__(self) -> str:
        return f"Upload to {self.name}" if self.file_names else f"Analysis of {self.name}"

    def add_readers(self, collection: Collection) -> None:
        """Those who could already read it still can."""
        collection.groups.add(*self.groups.all())
        if self.is_public:
            collection.is_public = True
            collection.save(update_fields=["is_public"])


class UploadChunk(models.Model):
    """A file's chunks run in order of id. They are deleted once they have been read."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks")
    file = models.PositiveIntegerField(help_text="Its place in the upload's file names.")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Chunk {self.pk}"
