"""Runs a job: merge, score and select on the cluster's stored analysis, then store and score."""

from dataclasses import asdict

from django.db import transaction

from summarizer.concepts import active_store
from summarizer.engine import answer
from summarizer.models import Job, Summary, SummarySentence
from summarizer.service.analysing import prepare
from summarizer.service.scoring import compute_scores, store_scores


def run_job(job_id: int) -> None:
    """Leaves the job done with one summary, or failed with the cause."""
    job = Job.objects.filter(pk=job_id).first()
    if job is None or not job.start():
        return
    with job.failing_on_error():
        request, store = job.request(), active_store()
        prepared = prepare(job.cluster_id, request, store)
        result = answer(request, prepared.analysis, prepared.cited, store)
        scores = compute_scores(result.text, job.topic_id, result.budget)
        values = asdict(result)
        ids = {name: pk for pk, name, _ in prepared.documents}
        with transaction.atomic():
            if job.succeed():
                sentences = values.pop("sentences")
                summary = Summary.objects.create(job=job, text=result.text, **values)
                SummarySentence.objects.bulk_create(
                    SummarySentence(
                        summary=summary,
                        position=position,
                        document_id=ids[row.pop("document")],
                        **row,
                    )
                    for position, row in enumerate(sentences)
                )
                store_scores(summary, scores)
