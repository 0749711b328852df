"""Failures that a user can mend. Anything else that is raised is a bug."""


class QfsumError(Exception):
    """An expected failure, whose message names the cause and, where there is one, the remedy."""

    status = 503  # in HTTP


class InputError(QfsumError):
    """A file, query or option that cannot be used."""

    status = 422


class ConflictError(InputError):
    """A request that is sound, but not in the state that things are in now."""

    status = 409


class RateLimitError(QfsumError):
    status = 429

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds  # until it is worth trying again


class LimitError(InputError):
    """Input past a stated limit. It stops the whole import, where one bad file does not."""


class SetupError(QfsumError):
    """A model, index or service that is missing or out of reach."""
