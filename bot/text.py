"""The one place where lines become Discord text: escaped, and split to its limits."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, pairwise

from campaigns.referee.messages import Argument, Channel, Code, Line, Moment, Ping, Prose, Role
from campaigns.store.values import Person

MESSAGE_LIMIT = 2000

_ZERO_WIDTH_SPACE = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`<>\[\]]|^[#-]")
# A piece never ends between a backslash and what it escapes, and is short even if all emoji.
_PIECE = re.compile(r"(?:\\.|[^\\]){1,480}(?: |$)|(?:\\.|.){1,480}")


def escape(text: str) -> str:
    inert = _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))
    return inert.replace("@", f"@{_ZERO_WIDTH_SPACE}")


def _markup(argument: Argument, pings: Collection[Ping]) -> str:
    match argument:
        case Person(user_id, name):
            # A client that has not seen the user shows a mention as a name only if it pings.
            return f"<@{user_id}>" if user_id in pings else escape(name)
        case Role(role_id):
            return f"<@&{role_id}>"
        case Channel(channel_id):
            return f"<#{channel_id}>"
        case Moment(at):
            return f"<t:{int(at.timestamp())}:f> (<t:{int(at.timestamp())}:R>)"
        case Prose():
            # Only pairs of marks are let through, so that none spills into the lines that follow.
            return "".join(marks + escape(words) + marks for words, marks in argument.runs())
        case Code(code):
            # Nothing can be escaped inside backticks, so text with one of its own goes without.
            fits = "`" not in code and "@" not in code and 0 < length(code) < MESSAGE_LIMIT // 2
            return f"`{' '.join(code.splitlines())}`" if fits else escape(code)
    return escape(argument)


def markdown(line: Line, pings: Collection[Ping] = ()) -> str:
    return line.template.format(*(_markup(one, pings) for one in line.arguments)).rstrip()


def pages(lines: Iterable[Line], pings: Collection[Ping] = ()) -> list[str]:
    """As few messages as hold the lines, each broken between lines where it can be."""
    done = [""]
    for line in with_lists_closed(markdown(one, pings) for one in lines):
        for piece in [line] if length(line) <= MESSAGE_LIMIT else _PIECE.findall(line):
            if length(done[-1]) + 1 + length(piece) > MESSAGE_LIMIT:
                done.append(piece)
            else:
                done[-1] += f"\n{piece}"
    return [text for page in done if (text := page.strip())] or ["…"]


def with_lists_closed(lines: Iterable[str]) -> Iterator[str]:
    """In Markdown, a plain line straight after an item is more of that item."""
    for before, line in pairwise(chain([""], lines)):
        if before.startswith("- ") and line and not line.startswith(("-", "#", " ")):
            yield ""
        yield line


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2
