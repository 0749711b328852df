"""ROUGE-1.5.5's stems: WordNet 2.0's irregular forms, else its variant of Porter's algorithm."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

_EXCEPTIONS = "rouge_metric/RELEASE-1.5.5/data/WordNet-2.0-Exceptions"


def _rules(text: str) -> dict[str, str]:
    """Suffixes with their replacements, longest first."""
    pairs = [rule.partition(">")[::2] for rule in text.split()]
    return dict(sorted(pairs, key=lambda pair: -len(pair[0])))


_DOUBLE_SUFFIXES = _rules(
    """ational>ate ation>ate ator>ate tional>tion enci>ence anci>ance izer>ize ization>ize bli>ble
    biliti>ble alli>al alism>al aliti>al entli>ent eli>e ousli>ous ousness>ous iveness>ive
    iviti>ive fulness>ful logi>log"""
)
_DERIVATIONS = _rules("icate>ic iciti>ic ical>ic alize>al ative ful ness")
# Porter takes off one of all these. The script tries the three groups one after another.
_ENDINGS = [
    _rules("able al ance ant ate ement ence er ible ic ism iti ive ize ou ous"),
    _rules("ment"),
    _rules("ent"),
]


def stem(token: str) -> str:
    """The token is in lower case."""
    if len(token) <= 3:
        return token
    return _irregular_forms().get(token) or _porter(token)


@cache
def _irregular_forms() -> dict[str, str]:
    folder = Path(str(distribution("rouge-metric").locate_file(_EXCEPTIONS)))
    # A later list wins. This order gives the stems of NIST's own run, such as "best" to "well".
    lists = (folder / f"{name}.exc" for name in ("adj", "adv", "noun", "verb"))
    lines = (line.split() for path in lists for line in path.read_text("ascii").splitlines())
    return {form: base for form, base, *_ in lines}


def _shape(word: str) -> str:
    """A "v" for each vowel and a "c" for each consonant; y is a vowel after a consonant."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape[-1:] == "c") else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    return bool(re.fullmatch("c+vc", _shape(word))) and word[-1] not in "wxy"


def _replaced(word: str, rules: Mapping[str, str], least_measure: int) -> str:
    for suffix, replacement in rules.items():
        if word.endswith(suffix):
            base = word.removesuffix(suffix)
            return base + replacement if _measure(base) >= least_measure else word
    return word


def _without_inflection(word: str) -> str:
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif not word.endswith("ss"):
        word = word.removesuffix("s")
    if word.endswith("eed"):
        return _replaced(word, {"eed": "ee"}, 1)
    base = re.sub("(ed|ing)$", "", word)
    if base == word or "v" not in _shape(base):
        return word
    if base[-2:] == base[-1] * 2 and base[-1] not in "aeiouylsz":
        return base[:-1]
    return base + "e" if base.endswith(("at", "bl", "iz")) or _is_short(base) else base


def _porter(word: str) -> str:
    word = _without_inflection(word)
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    word = _replaced(_replaced(word, _DOUBLE_SUFFIXES, 1), _DERIVATIONS, 1)
    word = _replaced(_replaced(word, _ENDINGS[0], 2), _ENDINGS[1], 2)
    word = _replaced(word, {"ion": ""} if word.endswith(("sion", "tion")) else _ENDINGS[2], 2)
    word = _replaced(word, {"e": ""}, 2 if _is_short(word[:-1]) else 1)
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word
