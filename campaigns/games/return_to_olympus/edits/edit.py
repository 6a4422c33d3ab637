"""What the GM's edits share: reading names against the state, and telling the right people."""

from collections.abc import Iterable

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.state import Nation, State
from campaigns.games.return_to_olympus.rules.news import Heading, private, public


def announce(text: str, *, notable: bool = False) -> list[Event]:
    return [public(Heading.EDITS, text, notable=notable)]


def tell(nation: Nation, text: str) -> list[Event]:
    return [private(Heading.EDITS, text, nation.name)]


def read_nation(state: State, words: Words, until: Iterable[str] = ()) -> Nation:
    nation = state.nations[named(words.name("a nation", until), state.nations, "nation")]
    if nation.eliminated:
        raise Illegal(f"The game is over for {nation.name}. Roll back, or add a new nation.")
    return nation


def read_place(state: State, words: Words, until: Iterable[str] = ()) -> str:
    typed = words.name("a planet or system", until)
    return named(typed, [*state.planets, *state.systems], "planet or system")


def last_number(words: Words, what: str, least: int, most: int) -> int:
    number = words.number(what)
    words.end()
    if not least <= number <= most:
        raise Illegal(f"The number for {what} must be from {least} to {most}.")
    return number
