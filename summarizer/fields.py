"""A form field that the pages and the admin site share."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from summarizer.models.jobs import as_validation_error
from summarizer.service.contributing import check_size


class _ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    widget = _ManyFilesInput

    def __init__(self, *, help_text: str, required: bool = True) -> None:
        # The readers say which file is empty.
        super().__init__(help_text=help_text, required=required, allow_empty_file=True)

    def clean(self, data: Any, initial: Any = None) -> list["UploadedFile[bytes]"]:
        clean_one = super().clean
        files = [cleaned for file in data or [None] if (cleaned := clean_one(file)) is not None]
        with as_validation_error():
            check_size(files)
        return files
