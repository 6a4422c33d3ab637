"""What the computer makes of its view: who is where, how near, and how strong."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from math import inf

from campaigns.games.return_to_olympus.computer.drafting import usual_designs
from campaigns.games.return_to_olympus.computer.estimates import (
    Estimate,
    Force,
    Sort,
    combined,
    estimate,
    scaled,
    sort_of,
)
from campaigns.games.return_to_olympus.model.gates import ORBIT_TIME, arrival_turn, distances
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import Planet, Stance
from campaigns.games.return_to_olympus.rules.fleets.movement import next_system
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView

_NEIGHBOURHOOD = 3
"""In jumps."""
_TRUST_IN_WHAT_WAS_SEEN = 0.7
_TURNS_TO_ARM = 2


def prize(planet: Planet) -> int:
    """What a planet is worth, beside others."""
    return planet.resources.total * (planet.skydock + 2 if planet.owner else 5)


class Survey:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.view, self.seat = plan, plan.view, plan.seat
        self.options = self.view.options
        self.realm = plan.realm()
        self.jumps_from = cache(lambda system: distances(self.view.systems, system))
        self._likely = cache(self._likely_designs)
        self._at: defaultdict[str | None, list[ShipView]] = defaultdict(list)
        self._in_system: defaultdict[str, list[ShipView]] = defaultdict(list)
        for ship in self.view.ships.values():
            self._at[ship.at].append(ship)
            if ship.nation != self.seat and not ship.defense:
                self._in_system[next_system(self.view, ship)].append(ship)

    # Nations

    def is_shielded(self, nation: str) -> bool:
        protected = (self.view.nations[it].protected_until for it in (nation, self.seat))
        return max(protected) >= self.view.turn

    def is_enemy(self, nation: str | None) -> bool:
        return nation is not None and self.plan.at_war(nation) and not self.is_shielded(nation)

    def is_rival(self, nation: str) -> bool:
        return nation != self.seat and self.plan.nation.stance(nation) is not Stance.ALLIED

    def may_fight_now(self, nation: str) -> bool:
        is_new = self.plan.nation.stance(nation) is not Stance.WAR
        return self.is_enemy(nation) and not (is_new and self.options.war_notice)

    def may_strike_now(self, nation: str) -> bool:
        """Whether it could attack us this turn, perhaps by surprise."""
        by_surprise = not self.options.war_notice and self.view.turn > self.options.truce
        return self.may_fight_now(nation) or (by_surprise and self.is_rival(nation))

    @cached_property
    def neighbours(self) -> list[str]:
        """The rivals with a planet or a ship nearby, or else the nearest."""
        found: dict[str, None] = {}
        for system, jumps in self.jumps_from_us.items():
            if jumps > _NEIGHBOURHOOD and found:
                break
            owners = (self.view.planets[name].owner for name in self.view.systems[system].planets)
            there = (*owners, *(ship.nation for ship in self._in_system[system]))
            found |= {nation: None for nation in there if nation and self.is_rival(nation)}
        return list(found)

    @property
    def is_war_near(self) -> bool:
        first_blow = self.options.truce + 1 + self.options.war_notice
        return self.view.turn + _TURNS_TO_ARM >= first_blow or any(
            map(self.is_enemy, self.neighbours)
        )

    @property
    def turns_left(self) -> float:
        """Counting this one."""
        return (self.options.victory.last_turn or inf) - self.view.turn + 1

    # Places

    @cached_property
    def jumps_from_us(self) -> dict[str, int]:
        ours = [planet.system for planet in self.realm]
        bases = ours or [next_system(self.view, ship) for ship in self.plan.navy()]
        return distances(self.view.systems, *bases)

    def planets_within(self, jumps: float) -> list[Planet]:
        systems = (self.view.systems[it] for it, far in self.jumps_from_us.items() if far <= jumps)
        return [self.view.planets[name] for system in systems for name in system.planets]

    def exposure(self, planet: Planet) -> float:
        """From 1, in a rival's own system, towards 0."""
        return 2 / (2 + self._jumps_from_rivals.get(planet.system, len(self.view.systems)))

    @cached_property
    def _jumps_from_rivals(self) -> dict[str, int]:
        theirs = (self.view.nations[nation].planets for nation in self.neighbours)
        systems = [self.view.planets[name].system for planets in theirs for name in planets]
        systems += [
            it
            for it, ships in self._in_system.items()
            if any(self.is_enemy(s.nation) for s in ships)
        ]
        return distances(self.view.systems, *systems)

    def turns_to(self, ship: ShipView, planet: Planet, speed: float | None = None) -> float:
        """1 if it can be in orbit at the end of this turn's movement."""
        jumps = self.jumps_from(planet.system).get(next_system(self.view, ship))
        if jumps is None:
            return inf
        # A foreign ship's jump may be as good as over.
        under_way = (ship.jump_time_left or ORBIT_TIME) if ship.jump else 0
        return arrival_turn(1, under_way + jumps * (speed or ship.hull_class.stats.speed), True)

    def in_orbit(self, planet: Planet) -> list[ShipView]:
        """Foreign ships."""
        return [it for it in self._at[planet.name] if it.nation != self.seat and not it.defense]

    def defenses(self, planet: Planet) -> list[ShipView]:
        return [ship for ship in self._at[planet.name] if ship.defense]

    def approaching(self, planet: Planet, turns: int = 1) -> list[ShipView]:
        """The foreign ships elsewhere that could be in its orbit within so many turns."""
        found = []
        for system, jumps in self.jumps_from(planet.system).items():
            if jumps >= 2 * turns:
                break
            ships = (ship for ship in self._in_system[system] if ship.at != planet.name)
            found += [ship for ship in ships if self.turns_to(ship, planet) <= turns]
        return found

    def near(self, planet: Planet, turns: int = 1) -> list[ShipView]:
        """The foreign ships that are in its orbit, or could be within so many turns."""
        return [*self.in_orbit(planet), *self.approaching(planet, turns)]

    def has_enemy_in_orbit(self, planet: Planet) -> bool:
        return any(self.is_enemy(ship.nation) for ship in self.in_orbit(planet))

    def opposes(self, ship: ShipView, planet: Planet) -> bool:
        """Whether it would fight us there."""
        owner = planet.owner
        is_its_ally = self.view.nations[ship.nation].stance(owner or "") is Stance.ALLIED
        return self.is_enemy(ship.nation) or (is_its_ally and self.is_enemy(owner))

    # Strength

    def force(self, ships: Iterable[ShipView]) -> Force:
        """A design that has not been seen is guessed, and a foreign ship is taken to be whole."""
        return combined(
            {sort_of(ship.design, ship.hull): 1}
            if ship.design
            else self._likely(ship.nation, ship.hull_class, ship.defense)
            for ship in ships
        )

    def ships_of(self, nation: str) -> list[ShipView]:
        return [self.view.ships[name] for name in self.view.nations[nation].ships]

    def navy(self, nation: str) -> Force:
        return self.force(ship for ship in self.ships_of(nation) if not ship.defense)

    def fight(self, ours: Force, theirs: Force) -> Estimate:
        return estimate(ours, theirs, self.options.max_rounds)

    def _likely_designs(self, nation: str, hull_class: HullClass, defense: bool) -> Force:
        usual = usual_designs(hull_class, defense, self.options)
        shown = self.view.nations[nation].known_designs
        seen: Counter[Sort] = Counter(
            sort_of(design)
            for design in (*shown, *(ship.design for ship in self.ships_of(nation)))
            if design and (design.hull_class, design.defense) == (hull_class, defense)
        )
        if not seen:
            return usual
        commonest = max(seen, key=lambda sort: (seen[sort], sort.worth))
        trust = _TRUST_IN_WHAT_WAS_SEEN
        return combined([{commonest: trust}, scaled(usual, 1 - trust)])
