"""Learned concept weights, budgeted coverage, and only what a reader can follow."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from summarizer.analysis.answerability import support_by_meaning
from summarizer.analysis.cluster import Narrowed
from summarizer.analysis.lexicon import Lexicon
from summarizer.analysis.query import Match, Query
from summarizer.methods import METHODS, sdbqfsum
from summarizer.methods.coverage import funnel
from summarizer.methods.coverage.concepts import expected_uses, find_concepts
from summarizer.methods.coverage.evidence import Finals
from summarizer.methods.coverage.model import Model, active_model
from summarizer.methods.coverage.search import Objective, Search, Weighted
from summarizer.methods.coverage.survey import Numbers
from summarizer.methods.selection import Mask, Selection, pinned_within, tiers, unit_scaled

_MERGE_THRESHOLD = METHODS["sdbqfsum"].settings()["merge_threshold"]
# A question is answered in thirds, by a sentence within each of these of its best match.
_ANSWER_GAPS = (0.02, 0.07, 0.14)
# Of the shorter sentence's terms.
_CONTAINED = 0.75
# Each sentence is a jump for the reader, so fewer and longer ones are preferred.
_SENTENCE_COST = 0.5
# In a short query every term matters.
_SHORT_QUERY = 4


def narrow(
    lexicon: Lexicon,
    query: Query,
    budget: int,
    forced: Sequence[int],
    annotate: funnel.Annotator,
    model: Model | None = None,
) -> Narrowed:
    """The few sentences that are worth comparing in full, and what was learnt on the way."""
    model = model or active_model()
    pool = funnel.pool(lexicon, query, forced)
    evidence = funnel.look_closer(pool, model.promise, budget, annotate)
    finals = funnel.finals(pool, evidence, model.merit, budget)
    return funnel.narrowed(pool, finals, {"finals": finals, "model": model})


def select(match: Match, budget: int, settings: Mapping[str, float]) -> Selection:
    finals: Finals = match.own["finals"]
    evidence, rows, cluster = finals.evidence, finals.rows, match.cluster
    standings = [evidence.sentences[row].standing for row in rows]
    trims = [0 if match.is_verbatim else standing.trim for standing in standings]
    lengths = np.array(
        [len(t[trim:].split()) for t, trim in zip(cluster.texts, trims, strict=True)]
    )
    objective = _objective(match, finals, settings)
    into = sdbqfsum.stand_ins(cluster, _MERGE_THRESHOLD)
    merged = into[:, None] == into
    likeness = evidence.likeness[np.ix_(rows, rows)]
    flow = evidence.flow.part(rows)
    allowed = match.open & ~merged[~match.open].any(axis=0)
    prose = allowed & ~np.array([standing.is_boilerplate for standing in standings])
    whole = next(tiers(match, prose, 0))

    readable = allowed & flow.sound
    if len(match.query.terms) <= _SHORT_QUERY:
        # The only answer may be a note, or lean on something that cannot be shown.
        reachable = np.isfinite(flow.depths(readable))
        only = whole & match.has_query_term_missing_from(reachable)
        only &= np.arange(len(rows)) == evidence.to_query[rows].argmax()
        readable |= only
        flow = flow.waived(only)
    clashes = merged | (likeness > settings["max_likeness"]) | _contained(match)
    search = Search(objective, lengths, budget, readable, clashes, flow)
    chosen = search.best(pinned_within(match, budget, lengths))
    # Only a short or a messy text runs out of readable sentences.
    if search.is_exhausted(chosen):
        search = replace(search, clashes=merged)
        chosen = search.best(chosen)
    is_thin = 2 * lengths[chosen].sum() < budget or lengths[whole].sum() <= budget
    if is_thin and search.is_exhausted(chosen):
        chosen = replace(search, usable=whole, flow=flow.waived(whole)).best(chosen)
    chosen = chosen or replace(search, usable=allowed, flow=flow.waived(allowed)).best([])

    scores = objective.gains([]) / lengths
    features = _features(match, finals, scores)
    opening = 0.3 * (features["merit"] + features["typical"] + features["query"])
    opening += 0.1 * (cluster.positions == 0) - 0.1 * cluster.documents / (
        cluster.documents[-1] + 1
    )
    return Selection(
        flow.order(chosen, likeness, opening),
        scores,
        features,
        stand_ins=into,
        trims=trims,
        support=support_by_meaning(
            match.query, evidence.survey.lexicon, float(evidence.to_query.max()), match.store
        ),
        model_version=match.own["model"].version,
    )


def _contained(match: Match) -> Mask:
    """The pairs in which one sentence has next to no terms that the other lacks."""
    held = match.cluster.bags.wholes.sign()
    shared = (held @ held.T).toarray()
    sizes = np.maximum(shared.diagonal(), 1)
    return np.asarray(shared > _CONTAINED * np.minimum(sizes[:, None], sizes))


def _objective(match: Match, finals: Finals, settings: Mapping[str, float]) -> Objective:
    model: Model = match.own["model"]
    parts = [
        Weighted(weight * expected_uses(network(inputs)), *uses)
        for network, weight, (_, inputs, *uses) in zip(
            (model.words, model.pairs),
            (1, settings["pair_weight"]),
            find_concepts(match, finals),
            strict=True,
        )
    ]
    if finals.evidence.survey.query.embeddings:
        parts.append(_questions(finals, settings["question_weight"]))
    return Objective(parts, len(finals.rows), _SENTENCE_COST)


def _questions(finals: Finals, weight: float) -> Weighted:
    """Each part of the query is a concept too, which the sentences nearest to it hold."""
    nearness = finals.evidence.to_parts[finals.rows]
    gaps = nearness.max(axis=0) - nearness
    answers = np.hstack([gaps <= gap for gap in _ANSWER_GAPS])
    sentences, concepts = np.nonzero(answers)
    worth = np.full((answers.shape[1], 1), weight / len(_ANSWER_GAPS))
    return Weighted(worth, concepts, sentences, np.ones_like(concepts))


def _features(match: Match, finals: Finals, scores: Numbers) -> dict[str, Numbers]:
    evidence, rows = finals.evidence, finals.rows
    raw = {
        "concepts": scores,
        "merit": finals.merit[rows],
        "query": evidence.to_query[rows],
        "roles": match.query_srl_esa,
        "terms": evidence.survey.relevance[evidence.rows[rows]],
        "typical": evidence.typicality[rows],
    }
    return {
        name: unit_scaled(values, np.ones(len(rows), dtype=bool)) for name, values in raw.items()
    }
