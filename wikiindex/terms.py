"""Text to index terms. Articles, documents and queries all go through this one function."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

STOP_WORDS = frozenset(
    """
    a about above across after again against ago all almost along already also although always am
    among an and another any anyone anything are aren around as at be because been before being
    below between both but by can cannot could couldn did didn do does doesn doing done down
    during each either else even ever every for from further had hadn has hasn have haven having
    he her here hers herself him himself his how however i if in into is isn it its itself just
    least less ll many may me might more most much must my myself neither never no nor not now of
    off often on once only onto or other others our ours ourselves out over own per perhaps quite
    rather re said same say says shall she should shouldn since so some someone something still
    such than that the their theirs them themselves then there therefore these they this those
    though through throughout thus to too toward towards under until up upon us ve very via was wasn
    we were weren what whatever when where whether which while who whom whose why will with within
    without would wouldn yet you your yours yourself yourselves
    """.split()
)

_WORD = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")
_CLITIC = re.compile(r"n't$|'(?:s|d|m|ll|re|ve)$|'")
_IRREGULAR_NEGATIVES = frozenset({"can't", "won't", "shan't", "ain't"})
_ACRONYMS = frozenset({"IT", "US", "WHO"})


def words(text: str) -> list[str]:
    # Composed first: a separate accent would split its word in two.
    return _WORD.findall(text if text.isascii() else unicodedata.normalize("NFKC", text))


def terms(text: str) -> list[str]:
    """The stems of the text's content words, in order."""
    return [stem for stem in map(_term, words(text)) if stem]


@lru_cache(maxsize=1 << 17)
def _term(word: str) -> str:
    """The empty string for a word that is no term."""
    folded = unicodedata.normalize("NFKD", word.casefold().replace("\u2019", "'"))
    if folded in _IRREGULAR_NEGATIVES:
        return ""
    bare = "".join(c for c in _CLITIC.sub("", folded) if not unicodedata.combining(c))
    is_stop_word = bare in STOP_WORDS and word not in _ACRONYMS
    if is_stop_word or (len(bare) < 2 and not bare.isdigit()):
        return ""
    # A stemmer must not be shared between threads, and is cheap to make without its cache.
    return str(Stemmer.Stemmer("english", 0).stemWord(bare))
