"""Tells a file's format from its name or, when that says nothing, from its first bytes."""

import mimetypes
import re
from enum import Enum
from pathlib import PurePosixPath


class Kind(Enum):
    """Each value is how a message names the format."""

    TEXT = "plain text"
    MARKDOWN = "Markdown"
    HTML = "a web page"
    MAIL = "an e-mail"
    PDF = "a PDF"
    DOCX = "a Word file"
    XLSX = "an Excel file"
    CSV = "a table"
    JSON = "JSON"
    ZIP = "a zip archive or an office file"
    TAR = "a tar archive"
    GZIP = "a gzip archive"
    BZIP2 = "a bzip2 archive"
    XZ = "an xz archive"
    OLD_OFFICE = "an office file that has a password or is in the format of Office 2003"
    RTF = "Rich Text Format"
    MEDIA = "a picture, sound or video"
    OTHER = "another format"


ARCHIVES = {Kind.ZIP, Kind.TAR, Kind.GZIP, Kind.BZIP2, Kind.XZ}
BINARY = {*ARCHIVES, Kind.PDF, Kind.DOCX, Kind.XLSX, Kind.OLD_OFFICE, Kind.RTF, Kind.MEDIA}
HEAD_BYTES = 1_024

_SUFFIXES = {
    f".{suffix}": kind
    for kind, suffixes in {
        Kind.TEXT: "txt text",
        Kind.MARKDOWN: "md markdown mdown mkd",
        Kind.HTML: "html htm xhtml shtml",
        Kind.MAIL: "eml mht mhtml",
        Kind.PDF: "pdf",
        Kind.DOCX: "docx",
        Kind.XLSX: "xlsx xlsm",
        Kind.CSV: "csv tsv tab",
        Kind.JSON: "jsonl ndjson json",
        Kind.ZIP: "zip",
        Kind.TAR: "tar tgz tbz tbz2 txz",
        Kind.GZIP: "gz",
        Kind.BZIP2: "bz2",
        Kind.XZ: "xz",
        Kind.MEDIA: "webp m4a mkv flac ogg",
        Kind.OTHER: "pptx odt ods odp rtf epub pages sgml 7z rar",
    }.items()
    for suffix in suffixes.split()
}
# Python's own table, which unlike the system's is the same on every machine.
_TYPES = mimetypes.MimeTypes().types_map[True]
_SIGNATURES = {
    Kind.PDF: rb"\s*%PDF-",
    Kind.ZIP: rb"PK\x03\x04|PK\x05\x06",
    Kind.GZIP: rb"\x1f\x8b",
    Kind.BZIP2: rb"BZh\d1AY",
    Kind.XZ: rb"\xfd7zXZ",
    Kind.TAR: rb"(?s).{257}ustar(?:\x00|  \x00)",
    Kind.OLD_OFFICE: rb"\xd0\xcf\x11\xe0",
    Kind.RTF: rb"\{\\rtf",
    Kind.MEDIA: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*",
}
# Matched against the head's ASCII characters, which are the same in every supported encoding.
_OPENINGS = {
    Kind.HTML: rb"(?is)\s*(?>(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*)<(?:!doctype html|html[\s>]|head>)",
    Kind.JSON: rb'\s*\[?\s*\{\s*"',
    Kind.MARKDOWN: rb"---\s+\w+:",
    Kind.CSV: rb'(?i)(?=.*[,;\t])(?:[\w "]*[,;\t])*"?text"?(?:[,;\t][\w "]*)*[\r\n]',
}
_NOT_ASCII = bytes([0, *range(128, 256)])


def kind_by_name(path: PurePosixPath) -> Kind | None:
    """None if the name has no ending that means something, as `2301.04567` has not."""
    suffix = path.suffix.lower()
    if re.search(r"\.tar\.(gz|bz2|xz)$", path.name, re.IGNORECASE):
        return Kind.TAR
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    media_type = _TYPES.get(suffix, "text/plain")
    if media_type.startswith(("image/", "audio/", "video/")):
        return Kind.MEDIA
    return None if media_type == "text/plain" else Kind.OTHER


def kind_by_content(head: bytes) -> Kind:
    for patterns, start in ((_SIGNATURES, head), (_OPENINGS, head.translate(None, _NOT_ASCII))):
        for kind, pattern in patterns.items():
            if re.match(pattern, start):
                return kind
    return Kind.TEXT
