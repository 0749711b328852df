"""What a finished run shows: means with intervals, extremes, tests, and published figures."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from evaluation import published
from evaluation.models import Result, Run, System
from evaluation.rouge import ALL_MEASURES, MEASURES, Score, describe
from evaluation.statistics import Estimate, estimate, holm, paired_test
from evaluation.tables import Table

PARTS = {"recall": "recall", "precision": "precision", "f1": "F1"}


def topic_labels(run: Run) -> dict[int, str]:
    """Each topic's name; with its cluster's in front if another cluster uses the name too."""
    rows = list(
        run.topics.order_by("pk").values_list("topic_id", "topic__name", "topic__cluster__name")
    )
    uses = Counter(name for _, name, _ in rows)
    return {pk: name if uses[name] == 1 else f"{cluster}/{name}" for pk, name, cluster in rows}


@dataclass(frozen=True)
class SystemScores:
    system: System
    by_topic: dict[str, dict[str, Score]]

    @property
    def label(self) -> str:
        return self.system.name + " \u2020" * self.system.was_tuned_here

    def values(self, measure: str, part: str = "recall") -> dict[str, float]:
        return {topic: getattr(scores[measure], part) for topic, scores in self.by_topic.items()}

    def estimate(self, measure: str, part: str = "recall") -> Estimate:
        return estimate(list(self.values(measure, part).values()))


class Report:
    def __init__(self, run: Run) -> None:
        self.run = run
        labels = topic_labels(run)
        self.topics = list(labels.values())
        systems = {system.pk: SystemScores(system, {}) for system in run.systems.all()}
        results = Result.objects.filter(system__run=run).order_by("topic_id")
        for system, topic, scores in results.values_list("system_id", "topic_id", "scores"):
            if scores:
                systems[system].by_topic[labels[topic]] = {
                    m: Score(*scores[m]) for m in ALL_MEASURES
                }
        self.systems = [scores for scores in systems.values() if scores.by_topic]
        self.how = describe(run.words, jackknife=run.jackknife)

    def ranked(self) -> list[SystemScores]:
        return sorted(self.systems, key=lambda scores: -scores.estimate("rouge-2").mean)

    def tables(self) -> list[Table]:
        if not self.systems:
            return []
        tables = [*map(self.means, PARTS), self.tests(), self.extremes(), self.beside_published()]
        return [table for table in tables if table.rows]

    def means(self, part: str) -> Table:
        rows = [
            [scores.label, len(scores.by_topic), *(scores.estimate(m, part) for m in MEASURES)]
            for scores in self.ranked()
        ]
        note = f"{self.how}. Means over topics, with 95% bootstrap intervals.{self._tuning_note()}"
        header = ["System", "Topics", *map(str.upper, MEASURES)]
        return Table(f"ROUGE {PARTS[part]} on {self.run.collection}", header, rows, note)

    def extremes(self) -> Table:
        rows = []
        for scores in self.systems:
            for measure in MEASURES if scores.system.method else ():
                for part, name in PARTS.items():
                    values = scores.values(measure, part)
                    best, worst = (
                        max(values, key=values.__getitem__),
                        min(values, key=values.__getitem__),
                    )
                    rows.append(
                        [
                            scores.label,
                            f"{measure.upper()} {name}",
                            f"{scores.estimate(measure, part).mean:.4f}",
                            f"{values[best]:.4f} ({best})",
                            f"{values[worst]:.4f} ({worst})",
                            f"{values[best] - values[worst]:.4f}",
                        ]
                    )
        header = ["System", "Measure", "Mean", "Best", "Worst", "Difference"]
        return Table("Best and worst topics", header, rows, f"{self.how}.")

    def tests(self) -> Table:
        first, *others = self.systems
        rows = []
        for measure in MEASURES:
            base = first.values(measure)
            tested = []
            for other in others:
                shared = {t: value for t, value in other.values(measure).items() if t in base}
                if shared:
                    tested.append(
                        (
                            other,
                            len(shared),
                            paired_test(list(shared.values()), [base[t] for t in shared]),
                        )
                    )
            t_ps = holm([test.t_p for _, _, test in tested])
            rank_ps = holm([test.wilcoxon_p for _, _, test in tested])
            rows += [
                [
                    other.label,
                    measure.upper(),
                    count,
                    f"{test.difference:+.4f}",
                    f"{t_p:.2g}",
                    f"{rank_p:.2g}",
                ]
                for (other, count, test), t_p, rank_p in zip(tested, t_ps, rank_ps, strict=True)
            ]
        header = ["System", "Measure", "Topics", "Difference", "p (paired t)", "p (Wilcoxon)"]
        note = f"{self.how}. Two-sided, with Holm's correction over the systems of each measure."
        return Table(f"Recall against {first.system.name}", header, rows, note)

    def beside_published(self) -> Table:
        """Empty unless the run is on DUC 2006 at 250 words, as the papers' were."""
        rows: list[list[object]] = []
        if published.is_duc_2006(set(self.topics)) and self.run.words == 250:
            quoted = published.COMPARISON | {"PoluS": published.POLUS}
            rows += [
                [scores.label, "measured", *(f"{scores.estimate(m).mean:.4f}" for m in MEASURES)]
                for scores in self.ranked()
                if scores.system.method
            ]
            rows += [
                [name, "quoted", *(figure or "" for figure in figures)]
                for name, figures in quoted.items()
            ]
        note = (
            f"Quoted from Table 12 of {published.SDBQFSUM_SOURCE} and Table 1 of "
            f"{published.POLUS_SOURCE}, whose ROUGE settings may differ. Measured: {self.how}."
        )
        header = ["System", "Source", *map(str.upper, MEASURES)]
        return Table("Recall beside published figures", header, rows, note + self._tuning_note())

    def score_rows(self) -> list[list[object]]:
        """Every score, one a row, under a header."""
        return [
            ["system", "topic", "measure", "recall", "precision", "f1", "computed"],
            *(
                [
                    scores.system.name,
                    topic,
                    measure,
                    *(round(value, 6) for value in score),
                    self.how,
                ]
                for scores in self.systems
                for topic, measures in scores.by_topic.items()
                for measure, score in measures.items()
            ),
        ]

    def as_dict(self) -> dict[str, Any]:
        systems = [
            {
                "name": scores.system.name,
                "method": scores.system.method,
                "parameters": scores.system.parameters,
                "tuned_on_this_data": scores.system.was_tuned_here,
                "means": {
                    m: {p: scores.estimate(m, p)._asdict() for p in PARTS} for m in ALL_MEASURES
                },
                "topics": {
                    topic: {measure: score._asdict() for measure, score in measures.items()}
                    for topic, measures in scores.by_topic.items()
                },
            }
            for scores in self.systems
        ]
        return {
            "run": self.run.pk,
            "collection": self.run.collection.name,
            "computed": self.how,
            "systems": systems,
        }

    def _tuning_note(self) -> str:
        tuned = any(scores.system.was_tuned_here for scores in self.systems)
        return " \u2020 It was trained or tuned on this data, so this is no held-out score." * tuned
