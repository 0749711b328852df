"""Fills the new columns. Any collection but the sample stays for administrators only."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, _editor: Any) -> None:
    collections, clusters, jobs = (
        apps.get_model("summarizer", name).objects for name in ("Collection", "Cluster", "Job")
    )
    collections.filter(name="sample (model-written)", owner=None).update(is_public=True)
    of_its_cluster = clusters.filter(pk=OuterRef("cluster_id")).values("collection_id")
    jobs.update(collection_id=Subquery(of_its_cluster))


class Migration(migrations.Migration):
    dependencies = [("summarizer", "0002_accounts_and_recovery")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
