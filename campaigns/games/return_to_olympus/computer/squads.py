"""The computer's ships as it moves them: a fleet whole, and any other ship by itself."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from campaigns.games.return_to_olympus.computer.estimates import Force, combined, scaled, worth
from campaigns.games.return_to_olympus.computer.sheet import OrderSheet
from campaigns.games.return_to_olympus.computer.survey import Survey
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.rules.fleets.movement import Hold, Travel, pace
from campaigns.games.return_to_olympus.rules.plan import in_batches
from campaigns.games.return_to_olympus.view import ShipView


@dataclass(frozen=True, eq=False, slots=True)
class Squad:
    name: str
    ships: Sequence[ShipView]
    force: Force
    worth: float
    speed: float
    logistics: int
    size: int
    """The class number of its largest ship."""

    def is_at(self, place: str) -> bool:
        return all(ship.at == place for ship in self.ships)


def together(squads: Iterable[Squad]) -> Force:
    return combined(squad.force for squad in squads)


def fewest(squads: Sequence[Squad], suffices: Callable[[Force], bool]) -> list[Squad]:
    """All of them must suffice. The dearest are spared first, and of like ones the last."""
    alike = defaultdict(list)
    for squad in squads:
        alike[tuple(squad.force.items())].append(squad)
    groups = sorted(alike.values(), key=lambda group: -group[0].worth)
    counts = list(map(len, groups))

    def suffice(index: int, count: int) -> bool:
        counts[index] = count
        return suffices(
            combined(scaled(it[0].force, n) for it, n in zip(groups, counts, strict=True))
        )

    for index, group in enumerate(groups):
        counts[index] = bisect_left(range(len(group)), True, key=partial(suffice, index))
    return [squad for group, count in zip(groups, counts, strict=True) for squad in group[:count]]


class Roster:
    """Who is still free, and where the others are to go."""

    def __init__(self, survey: Survey, spoken_for: Container[str], *, keeps_routes: bool) -> None:
        self._survey = survey
        plan = survey.plan
        mobile = {ship.name for ship in plan.mobile() if not (keeps_routes and ship.route)}
        mobile = {ship for ship in mobile if ship not in spoken_for}
        fleets = [name for name, fleet in plan.fleets.items() if mobile.issuperset(fleet.ships)]
        mobile -= {ship for fleet in plan.fleets.values() for ship in fleet.ships}
        loose = [name for name in plan.nation.ships if name in mobile]
        self.free = [self._squad(name) for name in (*fleets, *loose)]
        self.bound: dict[Squad, str] = {}

    def _squad(self, name: str) -> Squad:
        ships = self._survey.plan.ships_of(name)
        force = self._survey.force(ships)
        logistics = min(ship.logistics or 0 for ship in ships)
        size = max(ship.hull_class.stats.size for ship in ships)
        return Squad(name, ships, force, worth(force), pace(ships), logistics, size)

    def turns_to(self, squad: Squad, planet: Planet) -> float:
        return max(self._survey.turns_to(ship, planet, squad.speed) for ship in squad.ships)

    def within(self, turns: float, planet: Planet, logistics: int = 0) -> list[Squad]:
        """The free squads that can be there by then, those that are there first."""
        times = {it: self.turns_to(it, planet) for it in self.free if it.logistics >= logistics}
        near = (squad for squad, time in times.items() if time <= turns)
        return sorted(near, key=lambda squad: (not squad.is_at(planet.name), times[squad]))

    def send(self, squads: Iterable[Squad], place: str) -> None:
        self.bound |= dict.fromkeys(squads, place)
        self.free = [squad for squad in self.free if squad not in self.bound]

    def write(self, sheet: OrderSheet) -> None:
        """Only what differs from the orders that stand."""
        plan, parties, halted = sheet.plan, defaultdict(list), []
        for squad, place in self.bound.items():
            planet = plan.view.planets.get(place)
            siege = planet is not None and self._survey.is_enemy(planet.owner)
            goals = {ship.route.destination if ship.route else ship.at for ship in squad.ships}
            if goals == {place} and not (siege and place not in plan.sieges):
                continue
            if squad.is_at(place) and not siege:
                halted.append(squad.name)
            else:
                parties[place, siege, squad.speed].append(squad.name)
        for name in halted:
            sheet.attempt(Hold((name,)))
        for (place, siege, _), names in parties.items():
            for party in in_batches(names):
                sheet.attempt(Travel(party, place, siege=siege))
