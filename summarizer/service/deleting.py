"""Deletes rows and all that hangs on them, a statement a table.

Django's own deletion first loads every dependent row, which for a collection is every sentence.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import models, transaction
from django.db.models import Model, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete


def described(rows: QuerySet[Any]) -> dict[str, int]:
    """How many rows of each kind `delete` would remove, parents first."""
    parts = defaultdict(list)
    for found, emptied in reversed(list(_dependents(_fixed(rows)))):
        if not (emptied or found.model._meta.auto_created):
            parts[found.model].append(found.order_by().values("pk"))
    counts = {model: first.union(*rest).count() for model, (first, *rest) in parts.items()}
    return {
        str(model._meta.verbose_name_plural): count
        for model, count in counts.items()
        # Models without permissions are the service's own bookkeeping.
        if count and model._meta.default_permissions
    }


@transaction.atomic
def delete(rows: QuerySet[Any]) -> None:
    for found, emptied in _dependents(_fixed(rows)):
        if emptied:
            found.update(**{emptied: None})
        else:
            found._raw_delete(found.db)


def delete_one(row: Model) -> None:
    delete(type(row)._base_manager.filter(pk=row.pk))


def _fixed(rows: QuerySet[Any]) -> QuerySet[Any]:
    """By id, since the filter that chose them may rest on rows that go first."""
    fixed: QuerySet[Any] = rows.model._base_manager.filter(
        pk__in=list(rows.values_list("pk", flat=True))
    )
    return fixed


def _dependents(rows: QuerySet[Any]) -> Iterator[tuple[QuerySet[Any], str | None]]:
    """Children before parents. With a field's name, the rows stay and that field is emptied."""
    relation: Any
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        name = relation.field.name
        children = relation.related_model._base_manager.filter(**{f"{name}__in": rows})
        if relation.on_delete is models.SET_NULL:
            yield children, name
        elif relation.on_delete is models.CASCADE:
            yield from _dependents(children)
        # Any other reference that is left fails the database's own check, and nothing is deleted.
    yield rows, None
