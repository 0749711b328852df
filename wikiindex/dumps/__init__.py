"""Readers of Wikipedia dumps, one a format. A file's contents, not its name, choose the reader."""

from wikiindex.dumps.pages import Page
from wikiindex.dumps.reading import dump_files, read_pages

__all__ = ["Page", "dump_files", "read_pages"]
