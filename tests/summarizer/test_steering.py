import pytest

from summarizer import Document, InputError, summarize
from summarizer.methods import METHODS

every_method = pytest.mark.parametrize("method", METHODS)


@every_method
def test_a_pinned_sentence_is_kept_and_an_excluded_one_is_not(flood, method):
    options = {"query": "Why did the levee break?", "method": method}
    first = summarize(flood, **options, words=60)
    other = next(
        sentence
        for sentence in reversed(summarize(flood, "sheep", method="baseline", words=40).sentences)
        if sentence.text not in first.text
    )
    unwanted = first.sentences[0]
    second = summarize(flood, **options, words=60, pinned=[other.span], excluded=[unwanted.span])
    assert other.text in second.text
    assert unwanted.text not in second.text
    assert 40 < second.words <= 60


@every_method
def test_ruling_on_a_sentence_rules_on_its_repeats(method):
    texts = ["The dam held. Rain fell.", "The dam held."]
    assert summarize(texts, method=method, excluded=[("2", 0, 13)]).text == "Rain fell."
    pinned = summarize(texts, method=method, pinned=[("2", 0, 13)])
    [dam] = [sentence for sentence in pinned.sentences if "dam" in sentence.text]
    assert (dam.span, dam.merged) == (("2", 0, 13), (("1", 0, 13),))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pinned": [("1", 0, 13)], "words": 2}, "have 3 words"),
        ({"pinned": [("9", 0, 13)]}, "Document 9 has no sentence"),
        ({"pinned": [("1", 0, 13)], "excluded": [("1", 4, 7)]}, "both pinned and excluded"),
        ({"excluded": ["abc"]}, "document id, start, end"),
    ],
)
def test_impossible_steering_is_named(options, message):
    with pytest.raises(InputError, match=message):
        summarize("The dam held. Rain fell.", **options)


def test_a_sentence_cites_the_page_on_which_it_begins():
    paged = Document("report", "The dam held. Rain fell.", page_starts=(0, 14, 14))
    assert [sentence.page for sentence in summarize(paged).sentences] == [1, 3]
    assert summarize("The dam held.").sentences[0].page is None
