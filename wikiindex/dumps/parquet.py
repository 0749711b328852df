"""Parquet with `title` and `text` columns, as in Hugging Face's wikimedia/wikipedia."""

from collections.abc import Iterator
from typing import IO

from wikiindex.dumps.pages import Page

_COLUMNS = ["title", "text"]


def read(stream: IO[bytes]) -> Iterator[Page]:
    # Slow to load, and only this format needs it.
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
    strings = {field.name for field in table.schema_arrow if str(field.type).endswith("string")}
    if not strings.issuperset(_COLUMNS):
        raise ValueError('it is Parquet, but lacks a "title" or a "text" column of strings')
    for batch in table.iter_batches(batch_size=256, columns=_COLUMNS, use_threads=False):
        for title, text in zip(*(batch[name].to_pylist() for name in _COLUMNS), strict=True):
            yield Page(title or "", text or "")
