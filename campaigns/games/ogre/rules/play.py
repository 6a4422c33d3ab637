"""An order being carried out: the true position, the dice, and what there is to tell."""

from dataclasses import replace

from campaigns.core.events import PUBLIC
from campaigns.games.ogre.model.state import State
from campaigns.games.ogre.model.units import Unit
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import BasePlay, Fact


class Play(BasePlay[State]):
    most_traces = 24

    def roll(self, stream: str = "") -> int:
        return super().roll(stream or f"Turn {self.state.moment.turn}")

    def rolls(self, count: int) -> list[int]:
        return [self.roll() for _ in range(count)]

    def say(
        self, fact: Fact, text: str, side: str = "", at: Hex | None = None, notable: bool = False
    ) -> None:
        """`at` is kept only if the text names it, as that of an attack or a task may not."""
        super().say(fact, text, side, at if str(at) in text else None, notable)

    def work(self, unit: Unit, text: str, notable: bool = False) -> None:
        """Tell of something besides moving and fighting, done by this unit or to it."""
        self.say(Fact.WORK, text, unit.side, unit.hex, notable)

    def then(self, text: str, notable: bool = False) -> None:
        """Tell what came of the last thing said, in the same line."""
        if self.events and self.events[-1].audience is PUBLIC:
            last = self.events.pop()
            text, notable = f"{last.text} {text}", notable or last.notable
            self.events.append(replace(last, text=text, notable=notable))
        else:
            self.say(Fact.LOSS, text, notable=notable)

    def alive(self, unit: Unit) -> bool:
        return self.state.units.get(unit.id) is unit


def faces(dice: list[int]) -> str:
    """
    >>> faces([4]), faces([2, 6, 1])
    ('die 4', 'dice 2, 6, 1')
    """
    return f"{'die' if len(dice) == 1 else 'dice'} {', '.join(map(str, dice))}"
