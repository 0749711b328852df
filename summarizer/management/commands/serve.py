from argparse import ArgumentParser
from typing import Any

from summarizer.management.base import ProductCommand, progress_bars


class Command(ProductCommand):
    help = "Run the web server and a worker together, on this machine only."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=int, default=8000, help="default: 8000; 0 takes a free one"
        )
        parser.add_argument(
            "--sample", action="store_true", help="load the sample collection first"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from summarizer.analysis.spacy_model import model_folder
        from summarizer.service import setup
        from summarizer.site import processes

        processes.exit_on_signals()
        with processes.listen(options["port"]) as listener:
            model_folder()
            if options["sample"]:
                with progress_bars() as progress:
                    setup.load_sample(progress)
            with processes.web_and_worker(listener) as children:
                self.stdout.write(f"qfsum is running at {processes.address(listener)}")
                if password := setup.create_first_admin():
                    self.stdout.write(f"Sign in as {setup.ADMIN_NAME} with password {password}")
                self.stdout.flush()
                self.tell(
                    f"`qfsum changepassword {setup.ADMIN_NAME}` sets a new password. Ctrl-C stops."
                )
                processes.watch(children)
