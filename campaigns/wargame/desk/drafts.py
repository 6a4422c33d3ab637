"""Orders that are pencilled in. They are tried on a mock-up of the view, with make-believe dice."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from campaigns.core.dice import Dice, LoadedDice
from campaigns.core.errors import Illegal, Refusal
from campaigns.core.menus import gone
from campaigns.core.orders.words import Words
from campaigns.core.rules import Outcome
from campaigns.wargame.desk.hand import Hand
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.markup import Arrow
from campaigns.wargame.screens.moving import moving
from campaigns.wargame.traces import Trace, TraceKind

SUGGEST, TOWARDS, SWAP, STRIKE, DROP = "suggest", "towards", "swap", "strike", "drop"
_MOST_ORDERS = 60
_ATTACKS = (TraceKind.SHOT, TraceKind.MISSILE, TraceKind.TRACK)
_MOVES = (TraceKind.MOVE, TraceKind.DROP, TraceKind.SEARCH)


class Playable(Protocol):
    def hand(self, view: Any) -> Hand: ...
    def sight(self, state: Any, seat: str) -> Any: ...
    def acting(self, state: Any) -> tuple[str, ...]: ...
    def parse(self, text: str) -> Any: ...
    def apply(self, state: Any, seat: str, order: Any, dice: Dice) -> Outcome: ...
    def computer_order(self, view: Any, chance: Random) -> Any: ...


@dataclass(frozen=True, slots=True)
class Pencilled:
    order: str
    moves: tuple[Arrow, ...] = ()
    attacks: tuple[Arrow, ...] = ()
    rolls: bool = False

    @property
    def mover(self) -> str:
        verb, *rest = Words(self.order).rest()
        return rest[0] if verb == "move" else ""


class Rehearsal:
    def __init__(self, game: Playable, view: Any) -> None:
        self._game, self._seat, self._now = game, view.seat, view.now
        self._state, self._dice = game.hand(view).mock_up(), LoadedDice()
        self.view = view
        """Good only until the next order."""

    @property
    def goes_on(self) -> bool:
        return self.view.now == self._now and self._game.hand(self.view).is_in_play

    def play(self, text: str) -> Pencilled:
        game, state, rolled = self._game, self._state, len(self._dice.rolls)
        state.traces = []
        game.apply(state, self._seat, game.parse(text), self._dice)
        own = [trace for trace in state.traces if trace.side == self._seat]
        self._answer_questions()
        self.view = game.sight(state, self._seat)
        moves, attacks = (tuple(_arrows(own, kinds)) for kinds in (_MOVES, _ATTACKS))
        return Pencilled(text, moves, attacks, len(self._dice.rolls) > rolled)

    def _answer_questions(self) -> None:
        game, state = self._game, self._state
        for _ in range(_MOST_ORDERS):
            views = [game.sight(state, seat) for seat in game.acting(state)[:1]]
            if not views or views[0].asked is None:
                return
            answer = game.computer_order(views[0], Random(0))
            game.apply(state, views[0].seat, answer, self._dice)


def _arrows(traces: Sequence[Trace], kinds: Sequence[TraceKind]) -> Iterator[Arrow]:
    """A trace's label would tell a make-believe result."""
    for trace in (it for it in traces if it.kind in kinds and it.hexes):
        if trace.kind in (TraceKind.DROP, TraceKind.SEARCH):
            yield from (Arrow(hex, hex) for hex in trace.hexes)
        else:
            yield Arrow(trace.hexes[0], trace.hexes[-1], via=trace.hexes[1:-1])


def pencilled(game: Playable, view: Any, draft: Sequence[str]) -> list[Pencilled]:
    """Those of its orders that could still be given."""
    if not (draft and game.hand(view).is_in_play):
        return []
    rehearsal, found = Rehearsal(game, view), []
    for text in draft:
        try:
            found.append(rehearsal.play(text))
        except Refusal:
            # Only the make-believe dice may stand in its way.
            if any(it.rolls for it in found):
                with suppress(Refusal):
                    found.append(Rehearsal(game, view).play(text))
    return found


def without(game: Playable, view: Any, draft: Sequence[Pencilled], place: int) -> Any:
    """The view after those earlier orders of the draft whose results are certain."""
    rehearsal = Rehearsal(game, view)
    for other in draft[:place]:
        with suppress(Refusal):
            if not other.rolls:
                rehearsal.play(other.order)
    return rehearsal.view


def redraft(
    game: Playable, view: Any, draft: Sequence[str], request: Sequence[str], chance: Random
) -> list[str]:
    if not game.hand(view).is_in_play:
        raise gone()
    verb, *words = request
    if verb == SUGGEST:
        return _suggested(game, view, chance)
    if verb == TOWARDS:
        return _towards(game, view, Hex.parse(words[0]), words[1:])
    if verb in (SWAP, STRIKE):
        orders = [it.order for it in pencilled(game, view, draft)]
        place = int(words[0])
        return [*orders[:place], *words[1:], *orders[place + 1 :]]
    return []


def _suggested(game: Playable, view: Any, chance: Random) -> list[str]:
    rehearsal, orders = Rehearsal(game, view), list[str]()
    while rehearsal.goes_on and len(orders) < _MOST_ORDERS:
        if (order := str(game.computer_order(rehearsal.view, chance))) == "done":
            break
        orders.append(rehearsal.play(order).order)
    if not orders:
        raise Illegal("The computer would do no more in this phase.")
    return orders


def _towards(game: Playable, view: Any, goal: Hex, units: Sequence[str]) -> list[str]:
    """The nearest go first, and so make room. None takes a risk."""
    rehearsal, orders = Rehearsal(game, view), []
    game.hand(view).require(goal)
    starts = {it: hex for it, hex in game.hand(view).unmoved().items() if it in units or not units}
    far = {it: hex.distance(goal) if hex else 1000 for it, hex in starts.items()}
    for unit in sorted(far, key=far.__getitem__):
        hand = game.hand(rehearsal.view)
        hexes = hand.quiet_hexes(unit) if hand.is_unmoved(unit) else []
        for hex in sorted((it for it in hexes if it.distance(goal) < far[unit]), key=goal.distance):
            with suppress(Refusal):
                orders.append(rehearsal.play(moving(unit, hex)).order)
                break
    if not orders:
        raise Illegal(f"None of them can get nearer to {goal} without a risk.")
    return orders
