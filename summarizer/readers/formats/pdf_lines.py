"""A program that turns the PDF on its standard input into lines of text with their places.

PDFium is not safe in threads, and a bad file can make it abort or fill the memory, so it gets a
process of its own. This file imports nothing of qfsum's, so that the process starts quickly.
"""

import ctypes
import json
import math
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import pypdfium2
from pypdfium2 import raw

# PDFium writes this for a hyphen that ends a line, and then leaves the line break out.
_HYPHEN = "\x02"
_LINE = re.compile(r"\S[^\r\n\x02]*\x02?")
_MOST_SHAPES = 200


def main(memory: int, most_pages: int, most_characters: int) -> dict[str, Any]:
    with suppress(ImportError, ValueError, OSError):  # Only some systems can limit memory.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        pdf = pypdfium2.PdfDocument(sys.stdin.buffer.read())
        if len(pdf) > most_pages:
            return {"fault": "pages"}
        pages, characters = [], 0
        for page in pdf:
            text = page.get_textpage()
            if (characters := characters + text.count_chars()) > most_characters:
                return {"fault": "characters"}
            pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
            pages.append(
                {
                    "width": page.get_width(),
                    "height": page.get_height(),
                    "lines": list(_lines(text.raw, text.count_chars(), _dots(page))),
                    "has_picture": next(pictures, None) is not None,
                }
            )
            page.close()
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}
        return {"fault": "password" if is_locked else "damage"}
    fields = {}
    for key in ("Title", "CreationDate"):
        with suppress(UnicodeError):
            fields[key] = pdf.get_metadata_value(key)
    return {"pages": pages, "fields": fields}


def _dots(page: Any) -> list[tuple[float, float]]:
    """The centres of small round or square shapes, as browsers draw a list's bullets."""
    shapes = islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_SHAPES)
    return [
        ((left + right) / 2, (bottom + top) / 2)
        for left, bottom, right, top in (shape.get_bounds() for shape in shapes)
        if 1 < right - left < 8 and abs((right - left) - (top - bottom)) < 0.5
    ]


def _lines(
    page: Any, count: int, dots: list[tuple[float, float]]
) -> Iterator[tuple[str, float, float, float, float]]:
    """Text, left, right, baseline and font size."""
    # One at a time, since places in the text of the whole page do not match PDFium's indices.
    codes = (raw.FPDFText_GetUnicode(page, index) for index in range(count))
    text = "".join(chr(code) if code <= sys.maxunicode else "\ufffd" for code in codes)
    for found in _LINE.finditer(text):
        line = found[0].rstrip()
        first, last = found.start(), found.start() + len(line) - 1
        # A raised number or a large initial may stand at either end.
        samples = sorted(_place(page, first + (last - first) * n // 4) for n in range(5))
        size, _, baseline = samples[2]
        left, right = _place(page, first)[1], _place(page, last)[1] + size / 2
        if any(0 < left - x < 2 * size and 0 < y - baseline < 0.7 * size for x, y in dots):
            line = f"\u2022 {line}"
        # Characters outside the first plane may come as two halves.
        line = line.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield line.replace(_HYPHEN, "-"), left, right, baseline, size


def _place(page: Any, index: int) -> tuple[float, float, float]:
    """A character's size, and its origin along and across the direction of writing."""
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(page, index, x, y)
    raw.FPDFText_GetMatrix(page, index, matrix)
    size = abs(raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d)
    angle = math.atan2(matrix.b, matrix.a)
    cos, sin = math.cos(angle), math.sin(angle)
    return max(round(size, 1), 1), x.value * cos + y.value * sin, y.value * cos - x.value * sin


if __name__ == "__main__":
    sys.stdout.write(json.dumps(main(*map(int, sys.argv[1:]))))
