"""A page of a dump, and whether it is an article about one thing."""

import re
from typing import NamedTuple

from wikiindex.dumps import wikitext

# English Wikipedia's, for the formats that do not give a page's namespace.
_NAMESPACES = (
    "Talk|User|Wikipedia|File|Image|MediaWiki|Template|Help|Category|Portal|Book|Draft|MOS"
    "|TimedText|Module|Event|Special"
)
_NOT_A_CONCEPT = re.compile(
    rf"(?:{_NAMESPACES})(?: talk)?:(?! )|(?:Lists?|Glossary|Outline) of |Index of .* articles$"
    r"|.*\(disambiguation\)$"
)
_POINTS_ELSEWHERE = re.compile(
    r"\A\s*#redirect\b|\b(?:may|can|might|could) (?:also )?(?:refer to|mean|stand for)\s*:",
    re.IGNORECASE,
)
_OPENING_CHARACTERS = 300
# The names of the templates that mark disambiguation pages, set indexes and stubs.
MARKER_TEMPLATE = re.compile(
    r"(?!italic)(?:[\w ]+ )?disambiguation|disambig|disamb|dab|hndis|geodis|numberdis"
    r"|set index(?: article)?|surname|given name|soft redirect|(?:[\w-]+-)?stub",
    re.IGNORECASE,
)


class Page(NamedTuple):
    title: str
    text: str
    is_wikitext: bool = False

    def concept_text(self) -> str:
        """Its plain text; none for a redirect, disambiguation page, list, or other namespace."""
        if _NOT_A_CONCEPT.match(self.title) or _POINTS_ELSEWHERE.search(
            self.text[:_OPENING_CHARACTERS]
        ):
            return ""
        if not self.is_wikitext:
            return self.text
        if any(map(MARKER_TEMPLATE.fullmatch, wikitext.template_names(self.text))):
            return ""
        return wikitext.plain_text(self.text)
