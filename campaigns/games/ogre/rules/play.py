"""An order being carried out: the true position, the dice, and what there is to tell.

Each rule is a function from a view and an order to a `Deed`. It refuses on what the player knows
and changes nothing; only the deed touches the state.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from campaigns.core.dice import Dice
from campaigns.core.events import PUBLIC, Event
from campaigns.games.ogre.model.chart import Side
from campaigns.games.ogre.model.state import State
from campaigns.games.ogre.model.units import Unit
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.secrets import private, public
from campaigns.wargame.traces import Trace, TraceKind

_TRACES_KEPT = 24


@dataclass(slots=True)
class Play:
    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)
    could_reveal: bool = False
    revealed: bool = False

    def roll(self) -> int:
        return self.dice.roll(DIE, f"Turn {self.state.moment.turn}")

    def rolls(self, count: int) -> list[int]:
        return [self.roll() for _ in range(count)]

    def say(self, text: str, notable: bool = False) -> None:
        self.events.append(public(text, notable))

    def then(self, text: str, notable: bool = False) -> None:
        """Tell what came of the last thing said, in the same line."""
        if self.events and self.events[-1].audience is PUBLIC:
            last = self.events.pop()
            text, notable = f"{last.text} {text}", notable or last.notable
        self.say(text, notable)

    def whisper(self, side: Side, text: str) -> None:
        self.events.append(private(side, text))

    def trace(self, kind: TraceKind, side: Side, *hexes: Hex, label: str = "") -> None:
        state = self.state
        kept = () if state.traces_are_old else state.traces[1 - _TRACES_KEPT :]
        state.traces, state.traces_are_old = (*kept, Trace(kind, str(side), hexes, label)), False

    def alive(self, unit: Unit) -> bool:
        return self.state.units.get(unit.id) is unit


Deed = Callable[[Play], None]


def faces(dice: list[int]) -> str:
    """
    >>> faces([4]), faces([2, 6, 1])
    ('die 4', 'dice 2, 6, 1')
    """
    return f"{'die' if len(dice) == 1 else 'dice'} {', '.join(map(str, dice))}"
