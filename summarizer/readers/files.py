"""Lists the files under a path, looking inside archives. Nothing is unpacked to disk."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from summarizer import limits
from summarizer.errors import InputError

Opener = Callable[[], IO[bytes]]

_TAR = re.compile(r"\.(tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_COMPRESSED: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_LITTER = re.compile(r"\.[^.].*|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*", re.IGNORECASE)
# zipfile raises RuntimeError for a password or an unknown compression method.
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # from the given path's own name, through any archives
    data: bytes = b""
    skipped: str = ""  # why it is no document
    failed: str = ""  # why it could not be read


class Walker:
    """One import's files, counted against the limits as they are read."""

    def __init__(self) -> None:
        self._files = 0
        self._bytes = 0

    def walk(self, path: Path) -> list[File]:
        """In natural order of name, whatever order an archive keeps."""
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder.")
        found = self._on_disk(
            path,
            PurePosixPath(_printable(path.resolve().name if path.is_dir() else path.name)),
            given=True,
        )
        return sorted(found, key=lambda file: [_natural(part) for part in file.path.parts])

    def _on_disk(self, path: Path, name: PurePosixPath, *, given: bool = False) -> Iterator[File]:
        try:
            if not given and _LITTER.fullmatch(path.name):
                yield File(name, skipped="system file")
            elif path.is_dir() and (given or not path.is_symlink()):
                for child in path.iterdir():
                    yield from self._on_disk(child, name / _printable(child.name))
            elif given or path.is_file():
                yield from self._file(name, lambda: path.open("rb"), path.stat().st_size, depth=0)
            else:
                yield File(name, skipped="not a regular file")
        except OSError as error:
            yield File(name, failed=error.strerror or str(error))

    def _file(self, name: PurePosixPath, opener: Opener, size: int, depth: int) -> Iterator[File]:
        self._count(name)
        if any(_LITTER.fullmatch(part) for part in name.parts[1:]):
            self._spend(name, size)
            yield File(name, skipped="system file")
        elif _TAR.search(name.name) or name.suffix.lower() in {".zip", *_COMPRESSED}:
            if depth == limits.MAX_ARCHIVE_DEPTH:
                raise InputError(f"{name}: archives are nested past the limit of {depth} deep.")
            self._spend(name, size)
            with opener() as stream:
                try:
                    # Seeking backwards in an archive's member would unpack it all over again.
                    yield from self._archive(
                        name, io.BytesIO(stream.read()) if depth else stream, depth + 1
                    )
                except _DAMAGE as error:
                    cause = " ".join(str(error).split())
                    raise InputError(
                        f"{name}: the archive is damaged, locked or misnamed ({cause})."
                    ) from error
        else:
            with opener() as stream:
                data = (
                    stream.read(limits.MAX_FILE_BYTES + 1) if size <= limits.MAX_FILE_BYTES else b""
                )
            if max(size, len(data)) > limits.MAX_FILE_BYTES:
                raise InputError(
                    f"{name}: a file may hold at most {limits.MAX_FILE_BYTES >> 20} MB."
                )
            self._spend(name, len(data))
            yield File(name, data)

    def _archive(self, name: PurePosixPath, stream: IO[bytes], depth: int) -> Iterator[File]:
        if _TAR.search(name.name):
            yield from self._tar(name, stream, depth)
        elif decompress := _COMPRESSED.get(name.suffix.lower()):
            yield from self._file(name.with_suffix(""), partial(decompress, stream), 0, depth)
        else:
            with zipfile.ZipFile(stream) as archive:
                members = [member for member in archive.infolist() if not member.is_dir()]
                self._check_size(name, self._bytes + sum(member.file_size for member in members))
                for member in members:
                    inner = _inside(name, member.filename)
                    yield from self._file(
                        inner, partial(archive.open, member), member.file_size, depth
                    )

    def _tar(self, name: PurePosixPath, stream: IO[bytes], depth: int) -> Iterator[File]:
        with tarfile.open(fileobj=stream, tarinfo=_StrictMember) as archive:
            for member in archive:
                inner = _inside(name, member.name)
                if member.isfile() or member.islnk():
                    # A hard link names an earlier member: tar writes one for a repeated file.
                    opener: Opener = partial(_member_stream, archive, member)
                    yield from self._file(inner, opener, member.size, depth)
                    continue
                self._count(inner)
                if not member.isdir():
                    yield File(inner, skipped="not a regular file")
            # A compressed stream's checksum is tested only at its very end.
            while rest := archive.fileobj.read(2**20):
                self._spend(name, len(rest))

    def _count(self, name: PurePosixPath) -> None:
        self._files += 1
        if self._files > limits.MAX_FILES:
            raise InputError(f"{name}: an import may hold at most {limits.MAX_FILES:,} files.")

    def _spend(self, name: PurePosixPath, size: int) -> None:
        self._bytes += size
        self._check_size(name, self._bytes)

    @staticmethod
    def _check_size(name: PurePosixPath, total: int) -> None:
        if total > limits.MAX_UNPACKED_BYTES:
            megabytes = limits.MAX_UNPACKED_BYTES >> 20
            raise InputError(f"{name}: an import may unpack to at most {megabytes} MB.")


class _StrictMember(tarfile.TarInfo):
    """tarfile takes a bad or missing header for the archive's end, and so drops files unnoticed."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if isinstance(error, tarfile.EOFHeaderError):  # type: ignore[attr-defined]
                raise
            raise tarfile.ReadError(str(error)) from error


def _member_stream(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    try:
        stream = archive.extractfile(member)
    except KeyError:
        stream = None
    if stream is None:
        raise tarfile.ReadError(f"{member.name} links to no file of the archive")
    return stream


def _inside(archive: PurePosixPath, member: str) -> PurePosixPath:
    parts = re.split(r"[/\\]", _printable(member))
    return archive.joinpath(*(part for part in parts if part != ".."))


def _printable(name: str) -> str:
    """A name in another encoding reaches Python with surrogates, which no database takes."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _natural(name: str) -> list[int | str]:
    pieces = re.split(r"([0-9]{1,18})", name.casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
