"""The Django project: settings, URLs, and the entry points of the web server and the worker."""

import os

PRODUCT_APPS = ("summarizer", "evaluation")

# Each has its own worker processes, so that nothing in the second holds up the first.
QUESTIONS, BULK = QUEUES = ("questions", "bulk")


def use_settings() -> None:
    # Not a default: the variable may be left over from another project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "summarizer.site.settings"
