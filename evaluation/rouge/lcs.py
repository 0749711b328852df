"""ROUGE-L and ROUGE-Lsum, from Google's `rouge-score`. They are not ROUGE-1.5.5's figures."""

from collections.abc import Sequence

from rouge_score.rouge_scorer import RougeScorer

from evaluation.rouge.scorer import Score, cut
from summarizer.errors import InputError

HOW = "From the rouge-score package: its own Porter stemmer, best reference by F1"
# Its time and memory grow with the product of the two lengths.
MAX_WORDS = 3_000

_NAMES = {"rougeL": "rouge-l", "rougeLsum": "rouge-lsum"}
_scorer = RougeScorer(list(_NAMES), use_stemmer=True)


def lcs_scores(summary: str, references: Sequence[str], words: int | None) -> dict[str, Score]:
    """Lsum takes each line as a sentence."""
    texts = [cut(text, words) for text in (summary, *references)]
    if any(len(text.split()) > MAX_WORDS for text in texts):
        raise InputError(
            f"ROUGE-L takes texts of at most {MAX_WORDS:,} words. Cut them with --words."
        )
    found = _scorer.score_multi(texts[1:], texts[0])
    return {
        name: Score(found[key].recall, found[key].precision, found[key].fmeasure)
        for key, name in _NAMES.items()
    }
