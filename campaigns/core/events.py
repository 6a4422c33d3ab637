"""What happened, and who may know it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum


class Onlooker(Enum):
    """A viewer without a seat."""

    PUBLIC = "public"
    ALL_SEEING = "all-seeing"


PUBLIC = Onlooker.PUBLIC
ALL_SEEING = Onlooker.ALL_SEEING

Viewer = str | Onlooker
"""A seat's name, or an onlooker."""


@dataclass(frozen=True, slots=True)
class Subject:
    """What to draw from a view. Every game has `board`, whose `name` is a place to zoom to."""

    kind: str = "board"
    name: str = ""


BOARD = Subject()


@dataclass(frozen=True, slots=True)
class Event:
    text: str
    """Plain text: delivery escapes it, so it cannot carry formatting."""
    audience: tuple[str, ...] | Onlooker
    """The seats that may read it, or `PUBLIC`. There is no default, so none leaks by omission."""
    heading: str = ""
    """Events with one heading are shown together."""
    topic: str = ""
    """Sends a public event to a post of its own, such as a battle planet's, not to the digest."""
    picture: Subject | None = None
    notable: bool = False
    """Opens the GM's review and, if public, enters the chronicle."""
    kind: str = ""
    """What sort of thing happened, in the game's own terms. The referee's notices have none."""
    nations: tuple[str, ...] = ()
    """The seats that it happened to or that did it. Facts say no more than the text does."""
    place: str = ""

    @property
    def in_words(self) -> "Event":
        """Without its facts, which format 1 did not store."""
        return replace(self, kind="", nations=(), place="")

    def reaches(self, viewer: Viewer) -> bool:
        if self.audience is PUBLIC or viewer is ALL_SEEING:
            return True
        return isinstance(self.audience, tuple) and viewer in self.audience


@dataclass(frozen=True, slots=True)
class Section:
    """Lines of plain text under a heading, which may be empty."""

    heading: str
    lines: tuple[str, ...]


def seen_by(viewer: Viewer, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.reaches(viewer)]


def sections(events: Iterable[Event]) -> list[Section]:
    """Group events by heading, in order of appearance. Each battle has a "Round 1" of its own."""
    grouped: dict[tuple[str, str], list[str]] = {}
    for event in events:
        grouped.setdefault((event.topic, event.heading), []).append(event.text)
    return [Section(heading, tuple(lines)) for (_, heading), lines in grouped.items()]
