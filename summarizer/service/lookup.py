"""Finds what a user has named."""

from typing import TypeVar

from summarizer.errors import InputError
from summarizer.models import Collection, Preset

Found = TypeVar("Found", Collection, Preset)


def find_collection(name: str) -> Collection:
    return _find(Collection, name, "Import one with `qfsum ingest`.")


def find_preset(name: str) -> Preset:
    return _find(Preset, name, "Make one with `qfsum tune` or in the admin site.")


def _find(model: type[Found], name: str, how_to_make: str) -> Found:
    if found := model.objects.filter(name=name).first():
        return found
    known = ", ".join(model.objects.order_by("name").values_list("name", flat=True)[:20])
    remedy = f"There are: {known}." if known else how_to_make
    raise InputError(f"There is no {model._meta.verbose_name} called {name!r}. {remedy}")
