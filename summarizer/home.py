"""Where models and state are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """`QFSUM_HOME`, or the platform's user data folder. It need not exist yet."""
    chosen = os.environ.get("QFSUM_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("qfsum", False)


def writable_home() -> Path:
    """The same folder, made for its owner alone, since it holds documents and keys."""
    folder = home()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
