"""Stores a database of a commit's schema, made by that commit's code from the sample collection.

`make schema` runs it for HEAD, and `python -m tests.schemas.store COMMIT` for another.
"""

import gzip
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support import rows
from tests.support.commands import Site

FOLDER = Path(__file__).parent


def populate(site, sample):
    """Real rows where a command makes them, and a made-up row in every other table."""
    site.run("ingest", sample, "--name", "sample")
    site.run("evaluate", "sample", "--method", "sdbqfsum", "--method", "polus", "--words", 60)
    subprocess.run([sys.executable, "-P", rows.__file__], env=site.environment, check=True)


def main(commit="HEAD"):
    with tempfile.TemporaryDirectory() as folder:
        code = Path(folder)
        archive = subprocess.check_output(["git", "archive", commit], cwd=FOLDER.parents[1])
        subprocess.run(["tar", "-x", "-C", code], input=archive, check=True)
        site = Site(code / "home", PYTHONPATH=folder)
        populate(site, code / "summarizer/data/sample.jsonl")
        with closing(sqlite3.connect(site.home / "qfsum.sqlite3")) as database:
            dump = "\n".join(database.iterdump())
        latest = max(path.name for path in code.glob("summarizer/migrations/0*.py"))
    target = FOLDER / f"{latest[:4]}.sql.gz"
    target.write_bytes(gzip.compress(dump.encode(), mtime=0))
    print(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
