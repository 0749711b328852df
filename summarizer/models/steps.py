"""The parts into which an import or an evaluation is cut, so that every worker takes a share."""

from django.apps import apps
from django.db import models

from summarizer.models.work import State, Work


class Step(Work):
    """Claimed, retried and recovered like any work, and deleted once it is done."""

    task_name = "summarizer.run_step"

    whole_model = models.CharField(max_length=100)
    whole_id = models.BigIntegerField()
    # A step that is left from an earlier attempt at the whole is dropped.
    whole_claim = models.UUIDField(db_index=True)
    argument = models.JSONField()
    total = models.PositiveIntegerField(help_text="How many steps were made with it.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Step {self.pk}"

    @property
    def whole_name(self) -> str:
        return self.whole_model.rpartition(".")[2].lower()

    def whole(self) -> models.QuerySet[Work]:
        """The work that it is a part of; empty if that no longer waits for it."""
        model: type[Work] = apps.get_model(self.whole_model)
        return model._default_manager.filter(
            pk=self.whole_id, claim=self.whole_claim, state=State.RUNNING
        )
