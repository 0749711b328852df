"""Gives every empty table a row. Run as a script, it needs nothing but the product."""

import datetime as dt
import uuid

import django
from django.apps import apps
from django.db import models

_MOMENT = dt.datetime(2024, 5, 1, 12, 30, 15, 123456, dt.UTC)
_VALUES = {
    models.BinaryField: bytes(range(256)),
    models.BooleanField: True,
    models.CharField: "caf\u00e9",
    models.DateField: _MOMENT,
    models.FloatField: 1 / 3,
    models.IntegerField: 3,
    models.JSONField: [{"a": 0.1}, "\u2603", None],
    models.TextField: 'Model-written: "quoted",\ta back\\slash,\r\nand \U0001f41d.',
    models.UUIDField: uuid.UUID(int=7),
}


def fill_empty_tables():
    for model in apps.get_models(include_auto_created=True):
        _row(model)


def _row(model):
    fields = (f for f in model._meta.concrete_fields if not f.auto_created and not f.has_default())
    return model._base_manager.first() or model._base_manager.create(
        **{field.name: _value(field) for field in fields}
    )


def _value(field):
    if field.is_relation:
        return None if field.related_model is field.model else _row(field.related_model)
    if field.choices:
        return next(iter(field.choices))[0]
    return next(value for kind, value in _VALUES.items() if isinstance(field, kind))


if __name__ == "__main__":
    from summarizer.site import use_settings

    use_settings()
    django.setup()
    fill_empty_tables()
