import numpy as np
from scipy import stats

from wikiindex.esa import similarities, top_concepts
from wikiindex.stores.embedded import STARTER_INDEX, EmbeddedStore

STORE = EmbeddedStore(STARTER_INDEX)


def test_it_is_small_and_holds_real_concepts():
    assert STARTER_INDEX.stat().st_size <= 20_000_000
    assert "Volcano" in dict(top_concepts(STORE, "lava erupts from the crater", 20))


def test_word_relatedness_agrees_with_people(data):
    lines = (data / "relatedness/wordsim353.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    found = similarities(STORE, [(first, second) for first, second, _ in rows])
    assert stats.spearmanr(found, [float(row[2]) for row in rows]).statistic >= 0.71


def test_text_relatedness_agrees_with_people(data):
    texts = (data / "relatedness/lee.cor").read_text("latin-1").splitlines()
    pairs = np.triu_indices(len(texts), 1)
    found = similarities(STORE, [(texts[i], texts[j]) for i, j in zip(*pairs, strict=True)])
    judged = np.loadtxt(data / "relatedness/similarities0-1.txt")[pairs]
    assert stats.pearsonr(found, judged).statistic >= 0.70
