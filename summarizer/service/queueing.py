"""Hands work to the Celery workers. A message carries only the row's id."""

from collections.abc import Iterable
from functools import partial

from django.apps import apps
from django.db import transaction
from kombu.exceptions import OperationalError

from summarizer.models import Work
from summarizer.models.work import UNFINISHED
from summarizer.site.celery import app


def enqueue(works: Iterable[Work]) -> None:
    """Sent when the transaction commits, so that no worker looks for a row that is not there."""
    transaction.on_commit(partial(_send, list(works)))


def requeue(works: Iterable[Work]) -> int:
    ready = [work for work in works if work.reset()]
    enqueue(ready)
    return len(ready)


def requeue_unfinished() -> None:
    """For when no worker is running: what a stopped one left behind starts again."""
    for model in apps.get_models():
        if issubclass(model, Work):
            rows = model._default_manager.filter(state__in=UNFINISHED).order_by("pk")
            rows.update(state="queued", claim=None)
            enqueue(rows)


def _send(works: list[Work]) -> None:
    for number, work in enumerate(works):
        try:
            app.send_task(work.task_name, args=[work.pk], ignore_result=True)
        except OperationalError as error:
            for unsent in works[number:]:
                unsent.fail(f"The queue could not be reached ({error}). Retry when it is back.")
            return
