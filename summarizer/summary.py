"""What the engine returns."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple


class Span(NamedTuple):
    document: str  # the document's id
    start: int  # characters into the document's text
    end: int


@dataclass(frozen=True)
class SummarySentence:
    text: str
    document: str  # with `start` and `end`, its span
    start: int
    end: int
    score: float
    features: dict[str, float]
    page: int | None = None  # on which it begins, if the document has pages
    merged: tuple[Span, ...] = ()  # other sentences that say the same

    @property
    def span(self) -> Span:
        return Span(self.document, self.start, self.end)


@dataclass(frozen=True)
class Summary:
    sentences: list[SummarySentence]
    method: str
    parameters: dict[str, float]
    budget: int
    notice: str  # what the reader should know, such as that the query found no answer
    analyser_version: str
    index_version: str
    model_version: str = ""  # of the method's trained model, if it has one

    @property
    def text(self) -> str:
        """One sentence a line."""
        return "\n".join(sentence.text for sentence in self.sentences)

    @property
    def words(self) -> int:
        return len(self.text.split())

    def as_dict(self) -> dict[str, Any]:
        return {"text": self.text, "words": self.words, **asdict(self)}

    def __str__(self) -> str:
        return self.text
