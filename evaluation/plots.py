"""Charts of results, as SVG."""

import io
from collections.abc import Mapping, Sequence

import matplotlib
from matplotlib.figure import Figure

from evaluation.statistics import Estimate

_BLUE, _GREY = "#1f5fa8", "#8a8f98"
# Names stay text, never mathematics; and the same figures give the same file.
matplotlib.rcParams.update({"text.parse_math": False, "svg.hashsalt": "qfsum", "font.size": 9})


def interval_plot(
    names: Sequence[str], measures: Mapping[str, Sequence[Estimate]], ours: Sequence[bool]
) -> str:
    """One row a system and one panel a measure."""
    figure = Figure(figsize=(10, 1.1 + 0.22 * len(names)), layout="constrained")
    panels = figure.subplots(1, len(measures), sharey=True, squeeze=False)[0]
    rows, colours = range(len(names)), [_BLUE if own else _GREY for own in ours]
    for panel, (measure, estimates) in zip(panels, measures.items(), strict=True):
        means, lows, highs = zip(*estimates, strict=True)
        panel.hlines(rows, lows, highs, colours)
        panel.scatter(means, rows, 18, colours)
        panel.set_xlabel(f"{measure} (95% interval)")
        panel.grid(color="#e6e8eb")
        panel.set_axisbelow(True)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(rows, [name[:50] for name in names])
    panels[0].set_ylim(len(names) - 0.4, -0.6)
    return _svg(figure)


def cluster_size_plot(names: Sequence[str], before: Sequence[int], after: Sequence[int]) -> str:
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    panel = figure.subplots()
    panel.bar(names, before, color=_GREY, label="Before merging")
    panel.bar(names, after, color=_BLUE, label="After merging")
    panel.set_ylabel("Sentences")
    panel.tick_params(axis="x", rotation=90, labelsize=7)
    panel.margins(x=0.01)
    panel.spines[["top", "right"]].set_visible(False)
    panel.legend(frameon=False)
    return _svg(figure)


def _svg(figure: Figure) -> str:
    file = io.StringIO()
    figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    return file.getvalue()
