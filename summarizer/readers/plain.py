"""Plain text files."""

import mimetypes
import re

from summarizer.documents import Document
from summarizer.errors import InputError
from summarizer.readers.files import File
from summarizer.readers.text import clean, decode

# Python's own table, which unlike the system's is the same on every machine.
_TYPES = mimetypes.MimeTypes().types_map[True]
_OTHER_FORMATS = {".docx", ".xlsx", ".pptx", ".odt", ".rtf", ".epub", ".sgml", ".7z", ".rar"}
_OTHER_CONTENT = re.compile(rb"%PDF-|PK\x03\x04|\xd0\xcf\x11\xe0|\x1f\x8b|\{\\rtf")


def is_media(file: File) -> bool:
    return _TYPES.get(file.path.suffix.lower(), "").startswith(("image/", "audio/", "video/"))


def read_plain(file: File) -> Document:
    suffix = file.path.suffix.lower()
    is_text = suffix == ".md" or _TYPES.get(suffix, "text/plain") == "text/plain"
    if not is_text or suffix in _OTHER_FORMATS:
        raise InputError(f"this {suffix} file is in no format that qfsum reads; save it as text")
    if _OTHER_CONTENT.match(file.data):
        raise InputError("it is a PDF, an office file or an archive, whatever its name says")
    return Document(file.path.name, clean(decode(file.data)))
