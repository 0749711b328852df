"""The models know only English, so other languages are refused and not summarized badly."""

from summarizer.errors import InputError
from wikiindex.terms import STOP_WORDS, words

_SAMPLE_CHARACTERS = 4_000
# English prose has about 45%; its neighbours share up to 15% by accident.
_ENGLISH_STOP_WORD_SHARE = 0.22
_MIN_BYTES = 40
# In log probability a byte. Lists of foreign names and terms in English stay under it.
_CLEAR_MARGIN = 0.9


def require_english(text: str) -> None:
    found = [word for word in words(text[:_SAMPLE_CHARACTERS].lower()) if not word.isdigit()]
    sample = " ".join(found).encode()
    stop_words = sum(word in STOP_WORDS for word in found)
    if stop_words >= _ENGLISH_STOP_WORD_SHARE * len(found) or len(sample) < _MIN_BYTES:
        return
    # Tables and notes have few stop words in any language. The model is slow to load.
    import py3langid

    ranking = py3langid.rank(sample)
    language, best = ranking[0]
    if best - dict(ranking)["en"] > _CLEAR_MARGIN * len(sample):
        raise InputError(f"its language ({language}) is not supported; qfsum reads only English")
