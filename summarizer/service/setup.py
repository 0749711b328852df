"""What a first run needs: tables, an administrator and, if asked for, the sample collection."""

import secrets
from pathlib import Path

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from summarizer.home import writable_home
from summarizer.models import Collection
from summarizer.readers import read
from summarizer.service.importing import import_reading
from wikiindex.progress import Progress

ADMIN_NAME = "admin"
SAMPLE_NAME = "sample (model-written)"
SAMPLE = Path(__file__).parent.parent / "data" / "sample.jsonl"


def migrate_if_needed() -> None:
    with FileLock(writable_home() / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)


def load_sample(progress: Progress) -> None:
    from summarizer.service.local import analyse_collection

    if not Collection.objects.filter(name=SAMPLE_NAME, owner=None).exists():
        sample = import_reading(SAMPLE_NAME, read([SAMPLE])).collection
        Collection.objects.filter(pk=sample.pk).update(is_public=True)
        analyse_collection(sample, progress)


def create_first_admin() -> str | None:
    """The new administrator's password, or None if there already is an administrator."""
    if (User.objects.filter(is_superuser=True) | User.objects.filter(username=ADMIN_NAME)).exists():
        return None
    password = secrets.token_hex(10)
    User.objects.create_superuser(ADMIN_NAME, password=password)
    return password
