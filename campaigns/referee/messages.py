"""What the referee says, as data. The bot turns it into Discord messages.

A line is a trusted Markdown template with untrusted arguments, so users' text cannot become markup.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from campaigns.core.events import ALL_SEEING, Event, Section, Subject, Viewer, seen_by
from campaigns.core.names import listing
from campaigns.referee.controls import Button, Control, Select
from campaigns.store.values import Person

_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_)(?=[^\s*_])([^*_]*[^\s*_])\1(?!\w)")


@dataclass(frozen=True, slots=True)
class Role:
    role_id: int
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Channel:
    channel_id: int


@dataclass(frozen=True, slots=True)
class Moment:
    """Shown in each reader's own time zone, with a countdown that never goes stale."""

    at: datetime


@dataclass(frozen=True, slots=True)
class Code:
    """Text to be copied exactly, such as an order."""

    code: str


@dataclass(frozen=True, slots=True)
class Prose:
    """A GM's own words, in which bold and italics count and nothing else does."""

    prose: str

    def runs(self) -> Iterator[tuple[str, str]]:
        """Each stretch of words, with the marks that stand on both sides of it, if any."""
        first, *rest = _EMPHASIS.split(" ".join(self.prose.splitlines()))
        yield first, ""
        for marks, stressed, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            yield from ((stressed, marks), (after, ""))


Argument = str | Person | Role | Channel | Moment | Code | Prose
Ping = int | Role
"""A user, by id, or a role."""


@dataclass(frozen=True, slots=True)
class Line:
    template: str
    arguments: tuple[Argument, ...] = ()

    def __str__(self) -> str:
        """The line as plain text, for the log and for files."""
        bare = (
            self.template.removeprefix("### ")
            .removeprefix("-# ")
            .replace("**", "")
            .replace("~~", "")
        )
        return bare.replace("`", "").format(*map(_as_text, self.arguments))


def _as_text(argument: Argument) -> str:
    match argument:
        case Person(name=name):
            return name
        case Role(number, name):
            return f"the role {name or number}"
        case Channel(number):
            return f"#{number}"
        case Moment(at):
            return f"{at:%Y-%m-%d %H:%M %Z}"
        case Code(text):
            return text
        case Prose():
            return "".join(words for words, _ in argument.runs())
    return argument


def say(template: str, *arguments: Argument | int) -> Line:
    return Line(template, tuple(str(one) if isinstance(one, int) else one for one in arguments))


def plain(text: str) -> Line:
    return say("{}", text)


def each(arguments: Sequence[Argument], template: str) -> Line:
    """A line whose one `{}` stands for all the arguments, with commas between them."""
    return say(template.replace("{}", ", ".join(["{}"] * len(arguments))), *arguments)


def paragraphs(text: str) -> list[Line]:
    return [plain(line) for line in text.splitlines()]


def prose(text: str) -> list[Line]:
    return [say("{}", Prose(line)) for line in text.splitlines()]


def section_lines(sections: Iterable[Section]) -> list[Line]:
    lines = []
    for section in sections:
        if section.heading:
            lines.append(say("**{}**", section.heading))
        lines += [say("- {}", text) for text in section.lines]
    return lines


def as_told_to(viewer: Viewer, events: Iterable[Event]) -> list[Event]:
    """What a viewer may read. One who sees everything is told who each "you" is."""
    return [
        replace(event, text=f"(Private to {listing(event.audience)}) {event.text}")
        if viewer is ALL_SEEING and isinstance(event.audience, tuple) and event.audience
        else event
        for event in seen_by(viewer, events)
    ]


@dataclass(frozen=True, slots=True)
class Post:
    """A message for the outbox. Its pictures can only be drawn from the public view."""

    lines: Sequence[Line] = ()
    controls: Sequence[Control] = ()
    subjects: Sequence[Subject] = ()
    position: int = 0
    pings: Sequence[Ping] = ()
    topic: str = ""
    """The thread that it goes to; empty for the game's main post."""
    recipient: int | None = None
    """Makes it a direct message."""
    slot: str = ""
    """A name by which a later post can rewrite this one."""
    rewrites: bool = False
    retires: bool = False
    """A rewrite that keeps the picture, and is not worth a new message if it fails."""
    newcomers: Sequence[int] = ()
    """Makes it no message, but these users' addition to the main post."""

    @property
    def lane(self) -> str:
        """Only the main post's own messages may keep the game waiting."""
        if self.recipient:
            return "direct"
        if self.newcomers:
            return "members"
        return HEADER if self.slot == HEADER else thread_lane(self.topic)


def thread_lane(topic: str) -> str:
    return topic and f"thread {topic}"


def with_mentions(post: Post) -> Post:
    """Discord notifies only those whom the text mentions."""
    arguments = [one for line in post.lines for one in line.arguments]
    named = [one.id if isinstance(one, Person) else one for one in arguments]
    unnamed = [
        ping if isinstance(ping, Role) else Person(ping, "")
        for ping in post.pings
        if ping not in named
    ]
    return replace(post, lines=[*post.lines, each(unnamed, "-# {}")]) if unnamed else post


HEADER = "header"
"""The slot of a game's first message, whose words are composed at delivery."""
BOARD_SLOT = "board"
SKIRMISHES = "Battles"
"""The topic of the thread that battles share, where their place has none of its own."""


@dataclass(frozen=True, slots=True)
class Attachment:
    filename: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Illustration:
    game_id: str
    view: object
    subject: Subject


Block = Line | Select | tuple[Button, ...] | Illustration


@dataclass(frozen=True, slots=True)
class Reply:
    """An answer that only the asker sees."""

    lines: Sequence[Line]
    controls: Sequence[Control] = ()
    illustrations: Sequence[Illustration] = ()
    files: Sequence[Attachment] = ()
    page: Sequence[Block] = ()
    """Makes it a desk: one message, which taps rewrite. The lines are then news, above the page."""


def reply(template: str, *arguments: Argument | int) -> Reply:
    return Reply([say(template, *arguments)])
