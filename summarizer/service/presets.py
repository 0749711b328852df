from summarizer.errors import InputError
from summarizer.models import Preset


def find_preset(name: str) -> Preset:
    if preset := Preset.objects.filter(name=name).first():
        return preset
    known = ", ".join(Preset.objects.order_by("name").values_list("name", flat=True)[:20])
    remedy = f"There are: {known}." if known else "Make one with `qfsum tune` or in the admin site."
    raise InputError(f"There is no preset called {name!r}. {remedy}")
