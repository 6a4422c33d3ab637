"""`add` and `remove`. What follows each is an edit with a pattern of its own."""

from typing import Annotated

from campaigns.core.events import Event
from campaigns.core.orders.blanks import Blank
from campaigns.core.orders.grammar import Grammar
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.edits import additions, removals
from campaigns.games.return_to_olympus.edits.edit import Edit
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.blanks import ReadBy

_ADDITIONS: Grammar[Edit] = Grammar(additions)
_REMOVALS: Grammar[Edit] = Grammar(removals)


def _one_of(edits: Grammar[Edit], what: str) -> Blank:
    kinds = {kind.form.verb: kind for kind in edits.kinds}
    return ReadBy(what, reader=lambda words: kinds[words.keyword(kinds, what)].read(words))


@order("add {thing}", help=[f"add {line}" for line in _ADDITIONS.notation])
class Add(Edit):
    thing: Annotated[Edit, _one_of(_ADDITIONS, "thing to add")]

    def make(self, state: State) -> list[Event]:
        return self.thing.make(state)


@order("remove {thing}", help=[f"remove {line}" for line in _REMOVALS.notation])
class Remove(Edit):
    thing: Annotated[Edit, _one_of(_REMOVALS, "thing to remove")]

    def make(self, state: State) -> list[Event]:
        return self.thing.make(state)
