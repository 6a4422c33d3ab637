"""Looking up a rule, with the printed rule, our ruling and a house rule told apart."""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz import fuzz

from campaigns.core.errors import UnknownName
from campaigns.core.events import PUBLIC
from campaigns.core.game import AnyGame, RuleNote
from campaigns.core.menus import Choice
from campaigns.core.names import fold, shorten
from campaigns.referee.messages import Code, Line, Reply, paragraphs, say
from campaigns.referee.sitting import Sitting

_SHOWN = 4
_GOOD_ENOUGH, _EXACT = 75, 200


async def rules_in_force(s: Sitting) -> tuple[AnyGame, Mapping[str, str]]:
    if not s.match.position:
        return s.game, s.match.setup.options
    return s.game, s.game.house_rules(await s.view(PUBLIC))


def topics(game: AnyGame) -> Sequence[Choice]:
    return [Choice(title, title) for title in dict.fromkeys(n.title for n in game.rule_notes)]


def look_up(game: AnyGame, house_rules: Mapping[str, str], query: str | None) -> Reply:
    if not query:
        titles = ", ".join(choice.label for choice in topics(game))
        return Reply(
            [say("### The rules of {}", game.title), say("`/rules` can explain: {}.", titles)]
        )
    return Reply([line for note in notes_on(game, query) for line in explain(note, house_rules)])


def notes_on(game: AnyGame, query: str) -> Sequence[RuleNote]:
    query = query.strip().removeprefix("rule ").removeprefix("Rule ")
    scored = sorted(game.rule_notes, key=lambda note: -_score(note, fold(query)))
    found = [note for note in scored[:_SHOWN] if _score(note, fold(query)) >= _GOOD_ENOUGH]
    if found and _score(found[0], fold(query)) == _EXACT:
        found = [it for it in found if _score(it, fold(query)) == _EXACT or _says(it, fold(query))]
    if not found and (order := game.orders.kind(query)) and order.rule:
        found = [note for note in game.rule_notes if order.rule in note.sections][:_SHOWN]
    if not found:
        raise UnknownName(f'No rule speaks of "{shorten(query)}". /rules alone lists the topics.')
    return found


def _says(note: RuleNote, query: str) -> bool:
    return query in fold(f"{note.title} {note.text}")


def _score(note: RuleNote, query: str) -> float:
    if query in map(fold, (note.title, note.option, *note.sections)):
        return _EXACT
    in_title = max((fuzz.ratio(query, it) for it in _openings(note.title, query)), default=0)
    in_text = all(word in _openings(note.text, word) for word in query.split())
    return max(in_title + 10 if in_title >= _GOOD_ENOUGH else 0, 80 if in_text else 0)


def _openings(text: str, like: str) -> list[str]:
    """From each word with the same initial, so that "sing" does not find "Passing"."""
    text = fold(text)
    initials = re.finditer(rf"(?<!\w){re.escape(like[:1])}", text)
    return [text[it.start() :][: len(like)] for it in initials]


def explain(note: RuleNote, house_rules: Mapping[str, str]) -> list[Line]:
    source = "Printed rule" if note.source == "printed" else "Our ruling"
    lines = [
        say("**{}** · {}", note.title, f"{source} {', '.join(note.sections)}".strip()),
        *paragraphs(note.text),
    ]
    if note.option in house_rules:
        option = Code(f"{note.option}={house_rules[note.option]}")
        lines.append(say("**House rule in this game:** {}", option))
    return lines
