from typing import Any

from summarizer.management.base import ProductCommand


class Command(ProductCommand):
    help = "Keep queueing again the work whose message or worker was lost."
    uses_database = True

    def handle(self, *args: Any, **options: Any) -> None:
        from summarizer.service.sweeping import Sweeper
        from summarizer.site import processes

        processes.run_until_stopped()
        processes.watch({}, Sweeper().tick)
