from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from summarizer import limits
from summarizer.admin.base import WorkAdmin
from summarizer.models import Document, Upload
from summarizer.service import uploads
from summarizer.service.staleness import stale_documents


class _ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    widget = _ManyFilesInput

    def __init__(self, *, help_text: str) -> None:
        # The readers say which file is empty.
        super().__init__(help_text=help_text, allow_empty_file=True)

    def clean(self, data: Any, initial: Any = None) -> list["UploadedFile[bytes]"]:
        clean_one = super().clean
        files = [clean_one(file) for file in data or [None]]
        if sum(file.size for file in files) > limits.MAX_UNPACKED_BYTES:
            raise forms.ValidationError(
                f"An upload may hold at most {limits.MAX_UNPACKED_BYTES >> 20} MB."
            )
        return files


class UploadForm(forms.ModelForm[Upload]):
    files = ManyFilesField(  # type: ignore[assignment]
        help_text="A DUC archive; or its topics, documents and model summaries as separate files; "
        "or text files, JSON Lines collections, and zip or tar archives of them."
    )

    class Meta:
        model = Upload
        fields = ("name", "cluster_name")


@admin.register(Upload)
class UploadAdmin(WorkAdmin):
    form = UploadForm
    list_display = ("name", "uploaded_files", "state", "owner", "created")
    list_filter = ("state",)
    list_select_related = ("owner",)
    search_fields = ("name",)
    shown_fields = (
        *("name", "uploaded_files", "state", "error", "unread", "analysed", "collection"),
        *("report", "owner", "created", "finished"),
    )

    def save_model(self, request: HttpRequest, obj: Upload, form: Any, change: bool) -> None:
        obj.owner_id = request.user.pk
        uploads.submit(obj, form.cleaned_data["files"])

    @admin.display(description="files")
    def uploaded_files(self, upload: Upload) -> str:
        return ", ".join(upload.file_names)

    @admin.display()
    def analysed(self, upload: Upload) -> str:
        if upload.collection is None:
            return "Not read yet" if upload.is_unfinished else "Nothing was imported"
        total = Document.objects.filter(cluster__collection=upload.collection).count()
        waiting = stale_documents().filter(cluster__collection=upload.collection).count()
        return f"{total - waiting:,} of {total:,} documents analysed"
