"""Opens a dump file, whatever its compression and format."""

import bz2
import codecs
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from wikiindex.dumps import json_lines, mediawiki, parquet, wikiextractor
from wikiindex.dumps.pages import Page
from wikiindex.errors import WikiIndexError
from wikiindex.progress import Advance

# Each of these reads a file of several streams, as a multistream dump is, to its end.
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"BZh": bz2.open,
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
}
_READERS = {
    b"PAR1": parquet.read,
    b"<doc": wikiextractor.read,
    b"<": mediawiki.read,
    b"{": json_lines.read,
}
# What lies beside the dumps in a download: the multistream index, checksums and notes.
_COMPANION = re.compile(
    r"[._].*|.*multistream-index.*|.*(?:md5|sha1)sums.*|readme.*|dumpstatus\.json", re.IGNORECASE
)
# ElementTree's error is a SyntaxError, and pyarrow's are ValueErrors and OSErrors.
_DAMAGE = (OSError, EOFError, ValueError, SyntaxError, lzma.LZMAError, zlib.error)


def dump_files(paths: Iterable[Path]) -> list[Path]:
    """Each file once; a folder's are taken in order of name."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise WikiIndexError(f"{path}: there is no such file or folder.")
        inside = (
            file
            for file in sorted(path.rglob("*"))
            if file.is_file() and not any(map(_COMPANION.fullmatch, file.relative_to(path).parts))
        )
        for file in inside if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def read_pages(path: Path, advance: Advance = lambda _bytes: None) -> Iterator[Page]:
    """`advance` is told of the file's bytes as they are read."""
    done = 0
    try:
        with path.open("rb") as file:
            stream, opening = file, file.peek(8)
            for signature, decompress in _DECOMPRESSORS.items():
                if opening.startswith(signature):
                    stream = decompress(file)
            for page in _reader(stream)(stream):
                yield page
                if (reached := file.tell()) - done > 2**18:
                    advance(reached - done)
                    done = reached
            advance(path.stat().st_size - done)
    except _DAMAGE as error:
        raise WikiIndexError(
            f"{path} is damaged, cut short or not a Wikipedia dump: {error}"
        ) from error


def _reader(stream: IO[bytes]) -> Callable[[IO[bytes]], Iterator[Page]]:
    opening = stream.read(256)
    stream.seek(len(codecs.BOM_UTF8) if opening.startswith(codecs.BOM_UTF8) else 0)
    for signature, reader in _READERS.items():
        if opening.removeprefix(codecs.BOM_UTF8).lstrip().startswith(signature):
            return reader
    raise ValueError(
        "it is not MediaWiki XML, WikiExtractor output, Parquet or JSON Lines in UTF-8"
    )
