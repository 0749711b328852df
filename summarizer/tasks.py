"""Celery tasks. Each takes ids, is safe to run twice, and loads the models only when it runs."""

from summarizer.models import Job, Upload
from summarizer.service import uploads
from summarizer.site.celery import app


@app.task(name=Upload.task_name)
def import_upload(upload_id: int) -> None:
    upload = Upload.objects.filter(pk=upload_id).first()
    if upload and upload.start():
        with upload.failing_on_error():
            # One task a batch, so that every worker process takes a share.
            for cluster_id, document_ids in uploads.import_upload(upload):
                analyse_documents.delay(upload_id, cluster_id, document_ids)
            uploads.finish_if_analysed(upload)


@app.task(name="summarizer.analyse_documents")
def analyse_documents(upload_id: int, cluster_id: int, document_ids: list[int]) -> None:
    from summarizer.service.analysing import analyse_batch

    for upload in Upload.objects.filter(pk=upload_id):
        with upload.failing_on_error():
            analyse_batch((cluster_id, document_ids))
            uploads.finish_if_analysed(upload)


@app.task(name=Job.task_name)
def run_job(job_id: int) -> None:
    from summarizer.service import summarizing

    summarizing.run_job(job_id)
