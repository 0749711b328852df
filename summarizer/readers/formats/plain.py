"""Plain text."""

from collections.abc import Iterator

from summarizer.readers.allowance import Allowance
from summarizer.readers.files import File
from summarizer.readers.formats.base import Found, as_document, document_text


def read(file: File, _: Allowance) -> Iterator[Found]:
    yield as_document(file, document_text(file))
