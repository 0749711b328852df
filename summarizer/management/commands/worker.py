from argparse import ArgumentParser
from typing import Any

from summarizer.management.base import ProductCommand
from wikiindex.parallel import core_count


class Command(ProductCommand):
    help = "Run a Celery worker on its own."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--processes", type=int, default=core_count(), help="default: one a core"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from summarizer.site.celery import app

        flags = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.start(["--quiet", "worker", f"--concurrency={max(1, options['processes'])}", *flags])
