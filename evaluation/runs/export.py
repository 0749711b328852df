"""A run's report and summaries as files."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from evaluation import tables
from evaluation.models import Run
from evaluation.rouge import MEASURES
from evaluation.runs.report import Report, topic_labels


class Format(NamedTuple):
    label: str
    media_type: str
    render: Callable[[Report], str]


def _plot(report: Report) -> str:
    from evaluation.plots import interval_plot

    ranked = report.ranked()
    return interval_plot(
        [scores.label for scores in ranked],
        {f"{m.upper()} recall": [scores.estimate(m) for scores in ranked] for m in MEASURES},
        [bool(scores.system.method) for scores in ranked],
    )


# By file extension.
FORMATS = {
    "csv": Format("CSV", "text/csv", lambda report: tables.as_csv(report.score_rows())),
    "json": Format(
        "JSON", "application/json", lambda report: json.dumps(report.as_dict(), indent=2)
    ),
    "md": Format(
        "Markdown", "text/markdown", lambda r: "\n".join(map(tables.as_markdown, r.tables()))
    ),
    "tex": Format("LaTeX", "text/x-tex", lambda r: "\n".join(map(tables.as_latex, r.tables()))),
    "svg": Format("plot", "image/svg+xml", _plot),
}


def write_report(report: Report, folder: Path) -> None:
    for extension, (_, _, render) in FORMATS.items():
        (folder / f"report.{extension}").write_text(render(report), "utf-8", newline="")


def write_summaries(run: Run, folder: Path) -> None:
    """One file a topic; with several methods, in a folder for each."""
    systems, labels = list(run.systems.exclude(method="")), topic_labels(run)
    for system in systems:
        target = folder / _file_name(system.name) if len(systems) > 1 else folder
        texts = system.results.values_list("topic_id", "text")
        write_texts({labels[topic]: text for topic, text in texts}, target)


def write_texts(texts: Mapping[str, str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{_file_name(name)}.txt").write_text(text and text + "\n", "utf-8")


def _file_name(name: str) -> str:
    """An id may hold anything, so what could leave the folder or upset a file system is escaped."""
    escaped = "".join(c if c.isalnum() else quote(c, safe=" (),=+") for c in name)
    return "%2E" + escaped[1:] if escaped.startswith(".") else escaped
