"""A fair galaxy for any number of nations.

Up to eight nations stand round a wheel. Each home lies behind an approach, each approach has a Gate
to the rich hub, and a border system joins it to each neighbour's: so homes are four Gates apart.
Every nation's systems hold the same planets. More nations get more wheels, joined at their borders.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, dist, sqrt
from random import Random

from campaigns.games.return_to_olympus.model.gates import link
from campaigns.games.return_to_olympus.model.naming import NAMES, endless
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.setup.galaxy import START, add_planet, add_system, settle
from campaigns.games.return_to_olympus.setup.layout import Point, position

NATIONS_PER_WHEEL = 8

# Metals and Volatiles together, for each neutral planet of a system.
HOME_WEALTH = (2, 3)
APPROACH_WEALTH = (3, 4)
BORDER_WEALTH = (3, 5)
HUB_WEALTH = (6, 7, 7, 8)

_WHEELS_APART = 6.2


def draw_planets(wealth: Sequence[int], chance: Random) -> list[Resources]:
    """Planets lean to Metals and to Volatiles by turns, so that no system starves either."""
    planets = []
    lean = chance.choice((0, 1))
    for index, worth in enumerate(wealth):
        less = chance.randint(max(1, worth - 5), worth // 2)
        shares = (less, worth - less) if index % 2 == lean else (worth - less, less)
        planets.append(Resources(*shares))
    return planets


def generate(state: State, nations: Sequence[str], seed: int) -> None:
    builder = _Builder(state, Random(seed))
    wheels = ceil(len(nations) / NATIONS_PER_WHEEL)
    columns = ceil(sqrt(wheels))
    homes: list[str] = []
    borders: list[list[str]] = []
    for index in range(wheels):
        row, column = divmod(index, columns)
        centre = Point(column * _WHEELS_APART, row * _WHEELS_APART)
        new_homes, new_borders = builder.wheel(centre, spokes=len(nations[index::wheels]))
        homes += new_homes
        borders.append(new_borders)
        if column:
            _join(state, new_borders, borders[index - 1])
        if row:
            _join(state, new_borders, borders[index - columns])
    # Who neighbours whom must not follow from who joined first.
    builder.chance.shuffle(homes)
    for name, home in zip(nations, homes, strict=True):
        settle(state, name, state.planets[home])


def _join(state: State, ones: Sequence[str], others: Sequence[str]) -> None:
    def length(gate: tuple[str, str]) -> float:
        return round(dist(position(state.systems[gate[0]]), position(state.systems[gate[1]])), 2)

    link(state.systems, *min(product(ones, others), key=length))


class _Builder:
    def __init__(self, state: State, chance: Random) -> None:
        self.state, self.chance = state, chance
        self._hub_names = endless(NAMES["hubs"])
        self._system_names = self._shuffled("systems")
        self._planet_names = self._shuffled("planets")
        self._home = [START.home, *draw_planets(HOME_WEALTH, chance)]
        self._approach = draw_planets(APPROACH_WEALTH, chance)
        self._border = draw_planets(BORDER_WEALTH, chance)
        self._hub = draw_planets(HUB_WEALTH, chance)

    def _shuffled(self, kind: str) -> Iterator[str]:
        return endless(self.chance.sample(NAMES[kind], len(NAMES[kind])))

    def wheel(self, centre: Point, spokes: int) -> tuple[list[str], list[str]]:
        """Returns its homeworlds and its border systems."""
        systems = self.state.systems
        hub = self._system(centre, self._hub, next(self._hub_names))
        radius = max(1.0, spokes / 6)
        homes, approaches, borders = [], [], []
        for spoke in range(spokes):
            # Four spokes point at the picture's corners, where there is most room.
            angle = 0.5 + (spoke + (0.5 if spokes == 4 else 0)) / spokes
            approach = self._system(centre.towards(angle, radius), self._approach)
            home = self._system(centre.towards(angle, radius + 1.2), self._home)
            reach = radius + (0.6 if spokes > 3 else 0.2)
            borders.append(self._system(centre.towards(angle + 0.5 / spokes, reach), self._border))
            link(systems, hub, approach)
            link(systems, approach, home)
            approaches.append(approach)
            homes.append(systems[home].planets[0])
        for spoke, border in enumerate(borders):
            link(systems, border, approaches[spoke])
            link(systems, border, approaches[(spoke + 1) % spokes])
        return homes, borders

    def _system(self, at: Point, planets: Sequence[Resources], name: str | None = None) -> str:
        name = name or next(self._system_names)
        add_system(self.state, name, at)
        for resources in planets:
            add_planet(self.state, next(self._planet_names), name, resources)
        return name
