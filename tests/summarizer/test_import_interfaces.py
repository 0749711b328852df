"""The command line, the admin site and the API import with the same readers and rules."""

import subprocess

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from summarizer import summarize
from summarizer.models import Document, Upload
from summarizer.readers import read
from summarizer.service.uploads import import_upload
from tests.support.commands import COMMAND
from tests.support.corpus import write_files, zip_bytes
from tests.support.formats import WRITERS, article, as_pdf, read_one
from tests.support.world import Api, browser


def piped(site, data, *arguments):
    command = [*COMMAND, *arguments]
    result = subprocess.run(command, input=data, env=site.environment, capture_output=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.decode()


def test_standard_input_is_summarized(site, tmp_path):
    pdf = as_pdf(article())
    expected = summarize(write_files(tmp_path / "in", {"a.pdf": pdf}), "levee", words=50).text
    assert piped(site, pdf, "summarize", "-", "-q", "levee", "--words", "50").strip() == expected


def test_standard_input_is_added_once_and_exported(site, tmp_path):
    for text in (b"The dam held.", b"The lake rose.", b"The dam held."):
        said = piped(site, text, "ingest", "-", "--name", "mine", "--cluster", "notes")
    assert "0 documents" in said
    [cluster] = read_one(tmp_path, "a.jsonl", site.run("export", "mine").stdout).clusters
    assert (cluster.id, [(d.id, d.text) for d in cluster.documents]) == (
        "notes",
        [("stdin", "The dam held."), ("stdin (2)", "The lake rose.")],
    )
    refusal = site.run("export", "mine", "--out", tmp_path / "a.jsonl", status=1)
    assert "File exists" in refusal.stderr


@pytest.mark.parametrize(
    ("client_for", "path", "field"),
    [
        (browser, "/admin/summarizer/upload/add/", "cluster_name"),
        (Api, "/api/uploads", "cluster"),
    ],
)
def test_uploads_add_to_a_cluster_once(admin_user, tmp_path, client_for, path, field):
    def upload(files, cluster=""):
        attached = [SimpleUploadedFile(name, data) for name, data in files.items()]
        response = client_for(admin_user).post(
            path, {"name": "a", field: cluster, "files": attached}
        )
        assert response.status_code in {202, 302}
        work = Upload.objects.latest("pk")
        import_upload(work)
        return work

    folder = write_files(
        tmp_path / "reports", {n: write(article()) for n, write in WRITERS.items()}
    )
    files = {file.name: file.read_bytes() for file in folder.iterdir()}
    upload({"reports.zip": zip_bytes(files), "other.zip": zip_bytes({"a.txt": "It rained."})})
    assert "Added 0 clusters, 0 documents" in upload(files).report
    added = upload({"new.txt": b"The dam held.", "scan.pdf": b"%PDF-"}, "reports")
    assert added.unread.startswith("scan.pdf: the PDF is damaged")
    stored = Document.objects.filter(cluster__name="reports").order_by("pk")
    assert [(d.name, d.title, d.date, d.text, tuple(d.page_starts)) for d in stored] == [
        *((d.id, d.title, d.moment, d.text, d.page_starts) for d in read([folder]).documents()),
        ("new.txt", "", None, "The dam held.", ()),
    ]
