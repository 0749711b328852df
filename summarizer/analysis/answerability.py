"""Judges whether a cluster has anything to say about a query."""

from enum import Enum

from summarizer.analysis.query import Match
from wikiindex.terms import terms

# Words about the documents themselves, which a query may use though no document does.
# Model-labelled.
_ABOUT_THE_TEXT = frozenset(
    terms(
        """article describe detail discuss document event explain fact finding gist give happen idea
        important information key main overview plot point setting story summarise summarize summary
        takeaway tell text theme topic"""
    )
)
# Chosen on DUC 2006, TD-QFS and SQuALITY queries, against their own clusters and others'.
_RELATED = 0.15
_CLOSE = 0.35
_ENOUGH_OF_THE_QUERY = 0.4


class Support(Enum):
    """Each value is what the reader is told."""

    GOOD = ""
    WEAK = "The documents may not answer this query: they say little about its subject."
    NONE = (
        "The documents do not answer this query: they have none of its words, nor anything close "
        "to them. Reword it, or leave it out for a general summary."
    )


def support(match: Match) -> Support:
    asked = sorted({*match.query.terms, *match.query.title_terms} - _ABOUT_THE_TEXT)
    if not asked:
        return Support.GOOD
    weights = {term: match.space.idf[match.space.columns[term]] for term in asked}
    found = sum(weight for term, weight in weights.items() if term not in match.unseen_terms)
    if found >= _ENOUGH_OF_THE_QUERY * sum(weights.values()):
        return Support.GOOD
    closest = max(match.query_esa.max(), match.title_esa.max())
    if not found and closest < _RELATED:
        return Support.NONE
    return Support.GOOD if closest >= _CLOSE else Support.WEAK
