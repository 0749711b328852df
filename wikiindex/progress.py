"""How long work reports its progress, without knowing who watches."""

from collections.abc import Callable

Advance = Callable[[int], None]
# Starts a stage, given its name and size, and returns the function that moves it on.
Progress = Callable[[str, int], Advance]


def unwatched(_stage: str, _total: int) -> Advance:
    return lambda _steps: None
