"""The computer player. It sees only its own view, and its orders meet the same check as anyone's.

Corvettes settle free planets, Skydocks rise while they pay, and each yard builds the largest
warship that the income can carry. Squadrons besiege the nearest planet that they outweigh.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random

from campaigns.core.errors import Refusal
from campaigns.games.return_to_olympus import orders
from campaigns.games.return_to_olympus.designs import (
    COUNTERED_BY,
    MAX_SYSTEM_RATING,
    WEAPONS,
    Design,
    Equipment,
    fit,
)
from campaigns.games.return_to_olympus.development import colony_cost, upgrade_cost
from campaigns.games.return_to_olympus.gates import distances
from campaigns.games.return_to_olympus.giving import draw_in
from campaigns.games.return_to_olympus.hulls import HullClass
from campaigns.games.return_to_olympus.movement import next_system
from campaigns.games.return_to_olympus.naming import NAMES, distinct, folded
from campaigns.games.return_to_olympus.orders import Order
from campaigns.games.return_to_olympus.plan import Plan
from campaigns.games.return_to_olympus.records import Planet, Stance
from campaigns.games.return_to_olympus.resources import NOTHING, Resources
from campaigns.games.return_to_olympus.shipyard import supports
from campaigns.games.return_to_olympus.siege import bound_for
from campaigns.games.return_to_olympus.view import ShipView, View
from campaigns.games.return_to_olympus.work import anchoring

_SETTLERS = 2
_SETTLING_RANGE = 3
_FIRST_TURN_OF_ARMING = 3
_LARGEST_NAVY = 60
_ODDS_TO_ATTACK = 1.3


class OrderSheet:
    """Collects the orders that turn out to be legal."""

    def __init__(self, view: View) -> None:
        self.plan = Plan(view)
        self.given: list[Order] = []

    def attempt(self, order: Order) -> bool:
        try:
            self.given.append(draw_in(self.plan, order))
        except Refusal:
            return False
        return True


def computer_orders(view: View, chance: Random) -> list[Order]:
    player = _Player(view, chance)
    player.settle()
    player.campaign()
    if view.turn >= _FIRST_TURN_OF_ARMING and chance.random() < 0.6:
        player.arm()
    player.develop()
    if view.turn >= _FIRST_TURN_OF_ARMING:
        player.arm()
    return player.given


class _Player(OrderSheet):
    def __init__(self, view: View, chance: Random) -> None:
        super().__init__(view)
        self.view, self.chance, self.nation = view, chance, self.plan.nation
        self.realm = [view.planets[name] for name in self.nation.planets]
        self.spare = self.plan.secrets.stock
        self.committed = NOTHING
        for work in self.plan.constructions():
            self._commit(work.price.charge(self.spare))
        ships = [view.ships[name] for name in self.nation.ships]
        self.idle = [
            ship
            for ship in ships
            if not (ship.defense or ship.route or anchoring(self.plan.queue, ship.name))
        ]
        self.claimed = {ship.route.destination for ship in ships if ship.route}
        self.corvettes = sum(s.hull_class is HullClass.CORVETTE and not s.defense for s in ships)
        self.garrisons: defaultdict[str | None, list[ShipView]] = defaultdict(list)
        for ship in view.ships.values():
            self.garrisons[ship.at].append(ship)

    def _commit(self, cost: Resources) -> None:
        self.spare -= cost
        self.committed += cost

    def _buy(self, order: Order, cost: Resources) -> bool:
        if bought := not self.spare.lacks(cost) and self.attempt(order):
            self.spare -= cost
        return bought

    def _nearest(
        self, ship: ShipView, wanted: Callable[[Planet], bool], reach: int | None = None
    ) -> Planet | None:
        """Of the nearest planets that will do, the richest."""
        best, best_jumps = None, reach
        for system, jumps in distances(self.view.systems, next_system(self.view, ship)).items():
            if best_jumps is not None and jumps > best_jumps:
                break
            for name in self.view.systems[system].planets:
                planet = self.view.planets[name]
                if wanted(planet) and (not best or planet.resources.total > best.resources.total):
                    best, best_jumps = planet, jumps
        return best

    # Expanding

    def settle(self) -> None:
        if self.nation.pirate:
            return
        for ship in list(self.idle):
            here = self.view.planets.get(ship.at or "")
            if here and self._is_open(here) and not self._gives_way(here):
                self.claimed.add(here.name)
                self.idle.remove(ship)
                self._buy(orders.Colonize(here.name, ship.name), colony_cost(here))
        for ship in [ship for ship in self.idle if ship.hull_class is HullClass.CORVETTE]:
            if goal := self._nearest(ship, self._is_unvisited, _SETTLING_RANGE):
                self.claimed.add(goal.name)
                self.idle.remove(ship)
                self.attempt(orders.Travel(ship.name, goal.name))
        yard = next((p for p in self.realm if supports(p, HullClass.CORVETTE)), None)
        room = any(planet.owner is None for planet in self.view.planets.values())
        if yard and room and self.corvettes < _SETTLERS:
            self._build(yard, HullClass.CORVETTE)

    def _is_open(self, planet: Planet) -> bool:
        return planet.owner is None and planet.name not in self.claimed

    def _is_unvisited(self, planet: Planet) -> bool:
        return self._is_open(planet) and not self.garrisons[planet.name]

    def _gives_way(self, planet: Planet) -> bool:
        """Rival colonies all fail, so somebody must be the one to leave."""
        rivals = any(ship.nation != self.nation.name for ship in self.garrisons[planet.name])
        return rivals and self.chance.random() < 0.5

    def develop(self) -> None:
        """The capital first, until it can build Destroyers; then whatever repays soonest."""
        best = max((planet.skydock for planet in self.realm), default=0)

        def urgency(planet: Planet) -> tuple[int, int]:
            leads = planet.skydock == best and best < 3 + self.view.turn // 10
            return (0 if leads else planet.skydock), -planet.resources.total

        for planet in sorted(self.realm, key=urgency):
            self._buy(orders.Develop(planet.name), upgrade_cost(planet, self.view.options))

    # Building

    def arm(self) -> None:
        for yard in sorted(self.realm, key=lambda planet: -planet.skydock)[:3]:
            if len(self.nation.ships) + len(self.plan.constructions()) >= _LARGEST_NAVY:
                return
            classes = [each for each in list(HullClass)[1:] if supports(yard, each)]
            any(self._build(yard, hull_class) for hull_class in reversed(classes))

    def _build(self, yard: Planet, hull_class: HullClass) -> bool:
        design = self._design(hull_class)
        cost = design.cost_per_turn.charge(self.spare)
        means = self.nation.output * design.build_turns + self.plan.secrets.stock
        if self.spare.lacks(cost) or means.lacks((self.committed + cost) * design.build_turns):
            return False
        if design.name not in self.plan.blueprints and not self.attempt(orders.Draft(design)):
            return False
        if built := self.attempt(orders.Build(design.name, yard.name)):
            self._commit(cost)
        return built

    def _design(self, hull_class: HullClass) -> Design:
        """A sound blueprint that it already has, or a new one aimed at the designs it has seen."""
        for design in self.plan.blueprints.values():
            armed = design.weapon_points >= design.rating // 3 and not design.defense
            if design.hull_class is hull_class and armed and not design.faults(self.view.options):
                return design
        seen: Counter[Equipment] = Counter()
        for nation in self.view.nations.values():
            for design in nation.known_designs if nation is not self.nation else ():
                seen.update(dict(design.fittings))
        shuffled = self.chance.sample(_GUNS, len(_GUNS))
        weapons = sorted(shuffled, key=lambda weapon: seen[COUNTERED_BY[weapon]])
        armors = [COUNTERED_BY[weapon] for weapon in sorted(shuffled, key=lambda w: -seen[w])]
        rating = hull_class.stats.rating
        armor = rating * 2 // 5
        name = distinct(NAMES["designs"][hull_class.stats.size - 1], folded(self.plan.blueprints))
        ratings = dict((*_spend(rating - armor, weapons), *_spend(armor, armors)))
        return Design(name, hull_class, fit(ratings))

    # Fighting

    def campaign(self) -> None:
        squadrons = defaultdict(list)
        for ship in self.idle:
            if ship.logistics or not self._refit(ship):
                squadrons[ship.at, ship.jump, ship.hull_class.stats.speed].append(ship)
        for ships in squadrons.values():
            self._attack([ship for ship in ships if ship.logistics])
        for planet in self.plan.sieges:
            self._declare_on_arrival(self.view.planets[planet])

    def _refit(self, ship: ShipView) -> bool:
        dock = self._nearest(
            ship,
            lambda planet: planet.owner == self.nation.name and supports(planet, ship.hull_class),
        )
        return dock is not None and self.attempt(orders.Travel(ship.name, dock.name))

    def _attack(self, ships: Sequence[ShipView]) -> None:
        if not ships or ships[0].at in self.plan.sieges:
            return
        might = sum(ship.hull_class.stats.size * (ship.hull or 0) for ship in ships)
        goal = self._nearest(ships[0], lambda planet: self._is_prey(planet, might))
        if goal is not None:
            for ship in ships:
                self.attempt(orders.Travel(ship.name, goal.name, siege=True))

    def _is_prey(self, planet: Planet, might: int) -> bool:
        if planet.owner is None or planet.owner == self.nation.name:
            return False
        owner = self.view.nations[planet.owner]
        shielded = max(owner.protected_until, self.nation.protected_until) >= self.view.turn
        if shielded or self.nation.stance(owner.name) is Stance.ALLIED:
            return False
        guard = sum(
            ship.hull_class.stats.size * ship.max_hull
            for ship in self.garrisons[planet.name]
            if ship.nation == owner.name
        )
        return might >= guard * _ODDS_TO_ATTACK

    def _declare_on_arrival(self, planet: Planet) -> None:
        if planet.owner is None or self.plan.at_war(planet.owner):
            return
        routes = map(self.plan.route, bound_for(self.plan, planet.name))
        due = any(route is None or route.arrival <= self.view.turn for route in routes)
        if due and self.nation.stance(planet.owner) is not Stance.ALLIED:
            self.attempt(orders.Declare(Stance.WAR, planet.owner))


_GUNS = [weapon for weapon in WEAPONS if weapon is not Equipment.ASSAULT_PODS]


def _spend(points: int, preferred: Sequence[Equipment]) -> Iterator[tuple[Equipment, int]]:
    for equipment, left in zip(preferred, range(points, 0, -MAX_SYSTEM_RATING), strict=False):
        yield equipment, min(left, MAX_SYSTEM_RATING)
