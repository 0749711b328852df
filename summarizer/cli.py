"""The `qfsum` command. Its subcommands are Django management commands."""

import atexit
import gc
import io
import os
import sys
from importlib.metadata import version
from importlib.resources import files

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, find_commands, load_command_class

from summarizer.environment import check_environment, check_service_names
from summarizer.errors import SetupError
from summarizer.site import PRODUCT_APPS, use_settings

_OBJECTS_A_COLLECTION = 100_000


def main() -> None:
    # The libraries and models are objects that never become garbage. Searching them
    # as they load, and again at exit, took a sixth of a short command's time.
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)
    commands = {
        name: app for app in PRODUCT_APPS for name in find_commands(str(files(app) / "management"))
    }
    name, *arguments = sys.argv[1:] or ["--help"]
    # Another project's settings are not ours, and some commands need none.
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The documents' own characters must survive a pipe whose default encoding lacks them.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        if name in {"-h", "--help"} or (name == "help" and not arguments):
            print(_overview(commands))
        elif name == "--version":
            print(f"qfsum {version('qfsum')}")
        elif name in commands:
            check_environment()
            # Directly, so that a command with no use for the database never sets Django up.
            load_command_class(commands[name], name).run_from_argv(["qfsum", name, *arguments])
        else:
            check_environment()
            check_service_names()
            use_settings()
            execute_from_command_line(["qfsum", name, *arguments])
        sys.stdout.flush()
    except (ImproperlyConfigured, SetupError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _overview(commands: dict[str, str]) -> str:
    rows = [
        f"  {name:<11}{load_command_class(app, name).help}"
        for name, app in sorted(commands.items())
    ]
    return "\n".join(
        [
            "usage: qfsum COMMAND [options]\n",
            "Summaries that answer a question with the documents' own sentences.\n",
            *rows,
            "\n`qfsum COMMAND --help` describes one. Django's own commands, such as `migrate` and",
            "`changepassword`, work too.",
        ]
    )
