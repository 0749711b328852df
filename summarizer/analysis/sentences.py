"""Finds sentences by rule, so that it costs little and needs no model."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from wikiindex.terms import STOP_WORDS

Span = tuple[int, int]

# These are always followed by more of their sentence.
_LEADING = frozenset(
    """
    mr mrs ms messrs mme mlle dr drs prof rev fr hon sen sens rep reps gov govs pres gen lt col maj
    capt cmdr adm sgt cpl pvt pfc spc brig supt det insp atty amb asst mt ft st ste v vs cf viz
    e.g i.e eg ie approx incl esp
    """.split()
)
# And these are, when a number follows.
_BEFORE_NUMBER = frozenset(
    "no nos ca c p pp fig figs vol vols ch chap sec art eq ref op est ext tel prop rs mar".split()
)
# These may end a sentence as well; what follows decides.
_AMBIGUOUS = frozenset(
    """
    inc corp co ltd bros jr sr etc al dept univ assn ave blvd rd hwy jan feb apr jun jul aug sep
    sept oct nov dec mon tue tues thu thurs fri oz lb lbs sq hr hrs ph.d ala ariz calif colo conn
    fla ga ind kan ky md mich minn mont neb nev okla tenn va vt wis wyo w.va
    """.split()
)
# Short for a state only with a capital.
_STATES = frozenset("Ark Del Ill La Mass Miss Mo Ore Pa Tex Wash".split())
_SURE_OPENERS = frozenset("the he she it they we but however this these there mr mrs ms".split())

_OPENING = "\"'\u201c\u2018(["
_CLOSING = "\"'\u201d\u2019)]"
_END = re.compile(
    rf"(?<![.!?\u2026])(?P<stop>[.!?\u2026]++)(?P<closers>[{re.escape(_CLOSING)}]*+(?:\[\d{{1,3}}\])*+)"
    rf"(?=(?P<gap>\s*+)[{re.escape(_OPENING)}\u2014$]*+ ?(?P<next>\w++\.?))"
)
_LAST_WORD = re.compile(r"[\w.@/:]*$")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
_SPEAKER = re.compile(
    r"\s+(?:(?:[A-Z][\w.'-]*|I) ){1,3}(?:said|says|asked|asks|shouted|cried|wrote)[.,]"
)
_BULLET = re.compile(
    r"(?:[-*\u2022\u25e6\u25aa\u2013\u2014]{1,2}|#{1,6}|\(?\d{1,2}[.)]|\(?[a-z]\)|Q[.:]|A:)\s+"
)
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_BROKEN_WORD = re.compile(r"(?<=\w-)[ \r]*\n\s*(?!and\b|or\b)(?=\w)")
_FINISHED = re.compile(rf"[.!?\u2026][{re.escape(_CLOSING)}]*(?:\[\d{{1,3}}\])*$")
_LONGEST_WRAPPED_LINE = 130


def sentence_spans(text: str) -> list[Span]:
    """Each sentence's characters in the text. Headings and list items count as sentences."""
    is_cased = not (text.islower() or text.isupper())
    spans = []
    for start, end in _blocks(text):
        for stop in _END.finditer(text, start, end):
            if _ends_sentence(text, start, stop, is_cased=is_cased):
                spans.append((start, stop.end()))
                start = stop.end("gap")
        spans.append((start, end))
    return [(start, end) for start, end in spans if any(map(str.isalnum, text[start:end]))]


def sentence_text(text: str, span: Span) -> str:
    """The sentence on one line, with single spaces."""
    sentence = text[span[0] : span[1]]
    return " ".join((_BROKEN_WORD.sub("", sentence) if "\n" in sentence else sentence).split())


def is_finished(sentence: str) -> bool:
    """Whether it closes as a sentence does, unlike a heading or a line that was cut off."""
    return bool(_FINISHED.search(sentence[-24:]))


def _blocks(text: str) -> Iterator[Span]:
    """Paragraphs, headings and list items: runs of lines that only wrapping has broken."""
    lines = list(_LINE.finditer(text))
    if not lines:
        return
    width = _wrap_width(lines)
    start = _after_bullet(lines[0])
    for line, following in pairwise(lines):
        is_blank_between = text.count("\n", line.end(), following.start()) > 1
        if is_blank_between or not _is_wrapped(line[0], following[0], width):
            yield start, line.end()
            start = _after_bullet(following)
    yield start, lines[-1].end()


def _after_bullet(line: re.Match[str]) -> int:
    bullet = _BULLET.match(line[0])
    return line.start() + (bullet.end() if bullet else 0)


def _wrap_width(lines: list[re.Match[str]]) -> float:
    """The usual length of a line that plainly runs on, or a common width if none does."""
    lengths = [
        len(line[0])
        for line, following in pairwise(lines)
        if following[0][0].islower() and line[0][-1] not in ".!?:"
    ]
    if lengths:
        return median(lengths)
    longest = max(len(line[0]) for line in lines)
    return max(longest, 70) if longest <= _LONGEST_WRAPPED_LINE else float("inf")


def _is_wrapped(line: str, following: str, width: float) -> bool:
    # Had the line been wrapped, the next word would not have fitted on it.
    is_full = len(line) + 1 + len(following[:40].split()[0]) >= 0.85 * width
    runs_on = line[-1] == "," or line[-40:].split()[-1] in STOP_WORDS
    if _BULLET.match(following):
        # A dash or a number can also land at the start of a wrapped line.
        is_in_list = _BULLET.match(line) or line[-1] in ":;" or is_finished(line)
        return is_full and not is_in_list and following[0] not in "*#\u2022\u25e6\u25aa"
    return is_full or runs_on or following[0].islower()


def _ends_sentence(text: str, start: int, stop: re.Match[str], *, is_cased: bool) -> bool:
    following = stop["next"]
    before = _LAST_WORD.search(text, max(start, stop.start() - 30), stop.start())
    word = before[0].lstrip(".") if before else ""
    if stop.start() == start:
        return False
    if not stop["gap"]:
        # Only between two plain words, since addresses, file names and numbers have stops too.
        is_plain = (
            word.isalpha()
            and len(word) > 2
            and following.istitle()
            and stop.end() == stop.start("next")
        )
        if not (is_plain or (word.isdigit() and following.lower() in _SURE_OPENERS)):
            return False
    if is_cased and following.islower():
        return False
    if stop["stop"] != ".":
        return not (stop["closers"] and _SPEAKER.match(text, stop.end()))
    return bool(stop["closers"].strip(")]")) or _is_full_stop(word, following, is_cased=is_cased)


def _is_full_stop(word: str, following: str, *, is_cased: bool) -> bool:
    lower = word.lower()
    if lower in _LEADING and not (is_cased and word in {"MS", "V", "GM", "ST"}):
        return False
    if following[0].isdigit() and lower in _BEFORE_NUMBER:
        return False
    if lower in _AMBIGUOUS or word in _STATES or _INITIALS.fullmatch(word):
        opener = following.lower()
        is_word = is_cased and opener in STOP_WORDS and following != "May"
        return is_word or opener.rstrip(".") in _SURE_OPENERS
    return True
