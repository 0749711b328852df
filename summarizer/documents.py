"""What readers produce and the engine takes."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    title: str = ""
    date: dt.date | None = None  # a datetime will do; without a zone it is taken as UTC
    page_starts: tuple[int, ...] = ()  # the characters at which pages 1, 2, ... begin

    @property
    def moment(self) -> dt.datetime | None:
        if self.date is None:
            return None
        if not isinstance(self.date, dt.datetime):
            return dt.datetime.combine(self.date, dt.time(), dt.UTC)
        return self.date if self.date.tzinfo else self.date.replace(tzinfo=dt.UTC)


def timeline(moments: Sequence[dt.datetime | None]) -> list[tuple[int, int]]:
    """Documents from the oldest to the undated, ties as given: each one's index and recency.

    Recency is 0 for the latest document and counts back from there, with the undated still last.
    """
    stamps = [moment.timestamp() if moment else math.inf for moment in moments]
    order = sorted(range(len(stamps)), key=stamps.__getitem__)
    latest_first = sorted(order, key=lambda index: (stamps[index] == math.inf, -stamps[index]))
    recency = {index: rank for rank, index in enumerate(latest_first)}
    return [(index, recency[index]) for index in order]


@dataclass
class Topic:
    """A query on a cluster, with reference summaries by name."""

    id: str
    title: str = ""
    query: str = ""
    references: dict[str, str] = field(default_factory=dict)


@dataclass
class Cluster:
    id: str
    documents: list[Document] = field(default_factory=list)
    topics: list[Topic] = field(default_factory=list)
    # Ids that a reader made up, such as a row's number. Only the text says which document it is.
    made_up_ids: set[str] = field(default_factory=set, compare=False)
    named_by: Literal["user", "folder", "nobody"] = field(default="user", compare=False)
