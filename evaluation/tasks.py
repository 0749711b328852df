"""Celery tasks that spread an evaluation run over the workers, a topic to a task."""

from evaluation.models import Run
from summarizer.site.celery import app


@app.task(name=Run.task_name)
def start_run(run_id: int) -> None:
    run = Run.objects.filter(pk=run_id).first()
    if run and run.start():
        with run.failing_on_error():
            for pk in run.topics.filter(is_done=False).order_by("pk").values_list("pk", flat=True):
                run_topic.delay(pk)
            run.finish_if_complete()


@app.task(name="evaluation.run_topic")
def run_topic(run_topic_id: int) -> None:
    from evaluation.runs import running

    running.run_topic(run_topic_id)
