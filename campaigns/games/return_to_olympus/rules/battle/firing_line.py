"""Indexes over a battle's ships, so that one shot need not look at every ship."""

from bisect import insort
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.games.return_to_olympus.model.designs import Fitting
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import Fate
from campaigns.games.return_to_olympus.model.state import Combatant, Side


class _Likeness(NamedTuple):
    """All that tells one target from another."""

    hull_class: HullClass
    fittings: tuple[Fitting, ...]
    hull: int
    hull_at_round_start: int


def _likeness(ship: Combatant) -> _Likeness:
    design = ship.design
    return _Likeness(design.hull_class, design.fittings, ship.hull, ship.hull_at_round_start)


class FiringLine:
    """One side's ships in one round. It is never stored: the side alone is enough to rebuild it."""

    def __init__(self, side: Side) -> None:
        self._ships = side.ships
        self._places = {ship.name: place for place, ship in enumerate(side.ships)}
        self._alike: defaultdict[_Likeness, list[int]] = defaultdict(list)
        for ship in side.ships:
            if ship.present:
                self.add(ship)
        by_wait = sorted(side.ships, key=lambda ship: ship.acted_at)
        self._line = deque(ship for ship in by_wait if ship.fate is Fate.FIGHTING)
        self._leaving = deque(ship for ship in by_wait if ship.fate is Fate.RETREATING)

    # Targets

    def add(self, ship: Combatant) -> None:
        insort(self._alike[_likeness(ship)], self._places[ship.name])

    def remove(self, ship: Combatant) -> None:
        """Call before its hull changes."""
        likeness = _likeness(ship)
        self._alike[likeness].remove(self._places[ship.name])
        if not self._alike[likeness]:
            del self._alike[likeness]

    def kinds(self) -> Iterator[tuple[Combatant, int]]:
        """The first of each kind of ship present, in the side's order, and how many are like it."""
        return ((self._ships[places[0]], len(places)) for places in sorted(self._alike.values()))

    @property
    def has_target(self) -> bool:
        return any(likeness.hull for likeness in self._alike)

    # Turns

    def next_in_line(self) -> Combatant | None:
        """Of the ships still fighting, the one that has waited longest."""
        while self._line and self._line[0].fate is not Fate.FIGHTING:
            self._line.popleft()
        return self._line[0] if self._line else None

    def rotate(self) -> None:
        """The ship that was next in line has fired, or has turned to retreat."""
        ship = self._line.popleft()
        (self._leaving if ship.fate is Fate.RETREATING else self._line).append(ship)

    def escapes(self, turned_before: float) -> list[Combatant]:
        """Take out the survivors among the ships that turned to retreat before that choice."""
        escaped = []
        while self._leaving and self._leaving[0].acted_at < turned_before:
            if (ship := self._leaving.popleft()).hull:
                self.remove(ship)
                escaped.append(ship)
        return sorted(escaped, key=lambda ship: self._places[ship.name])

    @property
    def is_retreating(self) -> bool:
        return bool(self._leaving)
