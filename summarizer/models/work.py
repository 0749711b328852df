"""The life of anything that a worker does. The row, not the queue, says where it stands."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from summarizer.errors import QfsumError
from wikiindex.errors import WikiIndexError

logger = logging.getLogger(__name__)


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


UNFINISHED = (State.QUEUED, State.RUNNING)


class Work(models.Model):
    task_name: ClassVar[str]

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    state = models.CharField(
        max_length=10, choices=State, default=State.QUEUED, editable=False, db_index=True
    )
    error = models.TextField(blank=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True, editable=False)
    finished = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED

    def start(self) -> bool:
        """Claim it. False if another worker has, so a message that comes twice does no harm."""
        return self._move([State.QUEUED], state=State.RUNNING, started=timezone.now())

    def succeed(self) -> bool:
        return self._move([State.RUNNING], state=State.DONE, finished=timezone.now())

    def fail(self, error: str) -> bool:
        return self._move(UNFINISHED, state=State.FAILED, error=error, finished=timezone.now())

    def reset(self) -> bool:
        """Make work that failed, or whose worker is gone, ready to be queued again."""
        states = [State.FAILED, *UNFINISHED]
        return self._move(states, state=State.QUEUED, error="", started=None, finished=None)

    @contextmanager
    def failing_on_error(self) -> Iterator[None]:
        """An expected failure is recorded in its own words; a crash goes to the log as well."""
        try:
            yield
        except (QfsumError, WikiIndexError) as error:
            self.fail(str(error))
        except Exception as error:
            logger.exception("%s %s crashed", self._meta.verbose_name, self.pk)
            self.fail(
                f"An internal error ({type(error).__name__}) stopped it. The log has details."
            )

    def _move(self, sources: Sequence[State], **changes: object) -> bool:
        row = type(self)._default_manager.filter(pk=self.pk, state__in=sources)
        if not row.update(**changes):
            return False
        for name, value in changes.items():
            setattr(self, name, value)
        return True
