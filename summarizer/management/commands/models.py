from typing import Any

from summarizer.management.base import ProductCommand


class Command(ProductCommand):
    help = "Fetch every model now, so that nothing is downloaded later."

    def handle(self, *args: Any, **options: Any) -> None:
        from summarizer.analysis.annotate import load_models

        load_models()
        self.tell("The models are ready.")
