"""Look-ahead for any game: each option is tried in the same imagined worlds.

A *world* is a guess at what the view does not tell: hidden counters, dice, the enemy's reply.
The search counts futures, not seconds, so a view and a seed give the same order on any machine.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from campaigns.core.players import Level

Option = TypeVar("Option")
World = TypeVar("World")

_ROUNDS = {
    Level.EASY: (),
    Level.NORMAL: ((24, 1), (12, 2), (6, 4), (3, 8)),
    Level.HARD: ((48, 2), (24, 4), (12, 8), (6, 16), (3, 32)),
}
"""For each round: how many options are still in, and in how many worlds they are by then tried."""


@dataclass(frozen=True, slots=True)
class Search:
    level: Level
    chance: Random

    @property
    def looks_ahead(self) -> bool:
        return bool(_ROUNDS[self.level])

    def best(
        self,
        options: Sequence[Option],
        imagine: Callable[[Random], World],
        foresee: Callable[[Option, World], float],
        repeats: int = 1,
    ) -> Option:
        """The option whose futures are best on average. The worse half drops out in each round.

        The options come best first by rule of thumb, which settles ties and is all that `easy`
        goes by. `repeats` multiplies the worlds, for futures that are cheap but turn on dice.

        >>> stakes = {"safe": lambda die: 2, "bold": lambda die: die + 1}
        >>> roll = lambda chance: chance.randint(1, 6)
        >>> def choice(level):
        ...     search = Search(level, Random(0))
        ...     return search.best([*stakes], roll, lambda option, die: stakes[option](die))
        >>> choice(Level.EASY), choice(Level.NORMAL)
        ('safe', 'bold')
        """
        ranking, totals, tried = list(range(len(options))), [0.0] * len(options), 0
        for kept, wanted in _ROUNDS[self.level] if len(options) > 1 else ():
            worlds = [imagine(self.chance) for _ in range(wanted * repeats - tried)]
            tried += len(worlds)
            del ranking[kept:]
            for place in ranking:
                totals[place] += sum(foresee(options[place], world) for world in worlds)
            ranking.sort(key=lambda place: (-totals[place], place))
        return options[ranking[0]]
