"""ROUGE as NIST's ROUGE-1.5.5 computes it: stemmed, stop words kept, references pooled."""

from evaluation.rouge.scorer import ALL_MEASURES, MEASURES, References, Score, describe
from evaluation.rouge.topic import TopicScorer

__all__ = ["ALL_MEASURES", "MEASURES", "References", "Score", "TopicScorer", "describe"]
