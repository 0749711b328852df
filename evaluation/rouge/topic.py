"""Scores the summaries of one topic, with or without jackknifing."""

from collections.abc import Mapping, Sequence

from evaluation.rouge.scorer import MEASURES, References, Score


class TopicScorer:
    def __init__(
        self,
        references: Mapping[str, str],
        *,
        words: int | None = None,
        jackknife: bool = False,
        measures: Sequence[str] = MEASURES,
    ) -> None:
        """`references` are by author."""
        self._authors = sorted(references)
        self._jackknife = jackknife
        texts = [references[author] for author in self._authors]
        self._references = References(texts, words=words, measures=measures)

    def reference_sets(self, author: str = "") -> list[str | None]:
        """For each evaluation of a summary, the author whom it leaves out, if any.

        Jackknifing scores a person against the other references, and a system against every set
        of that size, so that the two can be compared.
        """
        if not self._jackknife:
            return [None]
        if author in self._authors:
            return [author] if len(self._authors) > 1 else []
        return [*self._authors] if len(self._authors) > 1 else [None]

    def evaluations(self, summary: str, author: str = "") -> list[dict[str, Score]]:
        """One for each of `reference_sets`."""
        overlaps = self._references.overlaps(summary)
        places = [
            self._authors.index(name) if name else None for name in self.reference_sets(author)
        ]
        return [
            {measure: overlap.pooled(without) for measure, overlap in overlaps.items()}
            for without in places
        ]
