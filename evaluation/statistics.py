"""Confidence intervals and paired significance tests."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_RESAMPLES = 1_000
# 2.5% of the resamples lie beyond each end of a 95% interval.
_TAIL = 25


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.4f} ({self.low:.4f}\u2013{self.high:.4f})"


def estimate(values: Sequence[float]) -> Estimate:
    """The plain mean, with the 95% bootstrap interval that ROUGE-1.5.5 would print."""
    column = np.array(values, dtype=float)
    means = np.sort(np.einsum("ij,j->i", _resample_counts(len(column)), column)) / len(column)
    return Estimate(float(column.mean()), float(means[_TAIL]), float(means[-_TAIL - 1]))


@lru_cache(maxsize=8)
def _resample_counts(size: int) -> NDArray[np.uint8]:
    """How often each resample draws each value. The script seeds Perl's drand48 with 0, 1, ..."""
    resamples = np.arange(_RESAMPLES, dtype=np.uint64)
    states = (resamples << np.uint64(16)) + np.uint64(0x330E)
    counts = np.zeros((_RESAMPLES, size), dtype=np.uint8)
    for _ in range(size):
        states = (states * np.uint64(0x5DEECE66D) + np.uint64(0xB)) % np.uint64(2**48)
        counts[resamples, (states / 2**48 * size).astype(int)] += 1
    return counts


class PairedTest(NamedTuple):
    difference: float  # the mean of first minus second
    t: float
    t_p: float
    wilcoxon_p: float


def paired_test(
    first: Sequence[float], second: Sequence[float], *, alternative: str = "two-sided"
) -> PairedTest:
    """Student's t and Wilcoxon's signed ranks. With too little variation to test, p is 1."""
    from scipy import stats

    # Scores have five decimals; rounding keeps equal differences tied.
    differences = np.subtract(first, second, dtype=float).round(9)
    if len(differences) < 2 or np.ptp(differences) == 0:
        return PairedTest(float(differences.mean()), 0.0, 1.0, 1.0)
    student = stats.ttest_1samp(differences, 0, alternative=alternative)
    ranks = stats.wilcoxon(differences, alternative=alternative)
    return PairedTest(
        float(differences.mean()),
        float(student.statistic),
        float(student.pvalue),
        float(ranks.pvalue),
    )


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted for how many comparisons are made together."""
    order = np.argsort(p_values)
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    return [float(p) for p in np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)]]
