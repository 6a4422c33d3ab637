"""The computer player. It sees only its own view, and its orders meet the same check as anyone's.

Corvettes settle free planets, Skydocks rise while they pay, and each yard builds the largest
warship that the income can carry. Squadrons besiege the nearest planet that they outweigh, and
go home when spent. It picks no fight with a far larger navy, and accepts peace from one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from random import Random

from campaigns.core.errors import Refusal
from campaigns.games.return_to_olympus.computer.drafting import warship
from campaigns.games.return_to_olympus.model.gates import distances
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import Planet, Stance
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resources
from campaigns.games.return_to_olympus.model.work import anchoring
from campaigns.games.return_to_olympus.orders import ORDERS
from campaigns.games.return_to_olympus.rules.battle.siege import Lift, bound_for
from campaigns.games.return_to_olympus.rules.diplomacy.stances import DeclareWar, SeekPeace
from campaigns.games.return_to_olympus.rules.economy.blueprints import adopting
from campaigns.games.return_to_olympus.rules.economy.development import (
    Colonize,
    Develop,
    colony_cost,
    upgrade_cost,
)
from campaigns.games.return_to_olympus.rules.economy.shipyard import (
    Build,
    Mend,
    repair_price,
    supports,
)
from campaigns.games.return_to_olympus.rules.fleets.movement import Travel, next_system
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView, View
from campaigns.players.random_play import random_order

_WARSHIPS = [each for each in reversed(HullClass) if each is not HullClass.CORVETTE]
_SETTLERS = 2
_SETTLING_RANGE = 3
_FIRST_TURN_OF_ARMING = 3
_LARGEST_NAVY = 60
_ODDS_TO_ATTACK = 1.3
_ODDS_TO_FEAR = 2
_CHANCE_TO_ARM_FIRST = 0.6


class OrderSheet:
    """Collects the orders that turn out to be legal."""

    def __init__(self, view: View) -> None:
        self.plan = Plan(view)
        self.given: list[CampaignOrder] = []

    def attempt(self, order: CampaignOrder) -> bool:
        try:
            self.given.append(order.draw_in(self.plan))
        except Refusal:
            return False
        return True


def random_orders(view: View, chance: Random) -> list[CampaignOrder]:
    """More for a larger nation, and none that would replace another."""
    sheet = OrderSheet(view)
    for _ in range(2 + len(sheet.plan.nation.planets) + len(sheet.plan.nation.ships) // 2):
        order = random_order(ORDERS.kinds, sheet.plan, chance)
        if order.matter is None or all(order.matter != given.matter for given in sheet.given):
            sheet.attempt(order)
    return sheet.given


def computer_orders(view: View, chance: Random) -> list[CampaignOrder]:
    player = Player(view, chance)
    player.accept_peace()
    player.repair()
    player.found_colonies()
    player.seek_colonies()
    player.campaign()
    player.spend()
    return player.given


class Player(OrderSheet):
    def __init__(self, view: View, chance: Random) -> None:
        super().__init__(view)
        self.view, self.chance, self.nation = view, chance, self.plan.nation
        self.realm = self.plan.realm()
        self.spare = self.plan.secrets.stock
        self.committed = NOTHING
        for work in self.plan.constructions():
            self._commit(work.price.charge(self.spare))
        ships = self.plan.navy()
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

    def _buy(self, order: CampaignOrder, cost: Resources) -> bool:
        if bought := not self.spare.lacks(cost) and self.attempt(order):
            self.spare -= cost
        return bought

    def nearest(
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

    def found_colonies(self) -> None:
        if self.nation.pirate:
            return
        for ship in list(self.idle):
            here = self.view.planets.get(ship.at or "")
            if here and self._is_open(here) and not self._gives_way(here):
                self.claimed.add(here.name)
                self.idle.remove(ship)
                self._buy(Colonize(here.name, ship.name), colony_cost(here))

    def seek_colonies(self) -> None:
        if self.nation.pirate:
            return
        for ship in [ship for ship in self.idle if ship.hull_class is HullClass.CORVETTE]:
            if goal := self.nearest(ship, self._is_unvisited, _SETTLING_RANGE):
                self.claimed.add(goal.name)
                self.idle.remove(ship)
                self.attempt(Travel(ship.name, goal.name))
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

    # Building

    def spend(self) -> None:
        arming = self.view.turn >= _FIRST_TURN_OF_ARMING
        if arming and self.chance.random() < _CHANCE_TO_ARM_FIRST:
            self._arm()
        self._develop()
        if arming:
            self._arm()

    def _develop(self) -> None:
        """The capital first, until it can build Destroyers; then whatever repays soonest."""
        best = max((planet.skydock for planet in self.realm), default=0)

        def urgency(planet: Planet) -> tuple[int, int]:
            leads = planet.skydock == best and best < 3 + self.view.turn // 10
            return (0 if leads else planet.skydock), -planet.resources.total

        for planet in sorted(self.realm, key=urgency):
            self._buy(Develop(planet.name), upgrade_cost(planet, self.view.options))

    def _arm(self) -> None:
        for yard in sorted(self.realm, key=lambda planet: -planet.skydock)[:3]:
            if len(self.nation.ships) + len(self.plan.constructions()) >= _LARGEST_NAVY:
                return
            for hull_class in _WARSHIPS:
                if supports(yard, hull_class) and self._build(yard, hull_class):
                    break

    def _build(self, yard: Planet, hull_class: HullClass) -> bool:
        design = warship(self.plan, hull_class, self.chance)
        cost = design.cost_per_turn.charge(self.spare)
        means = self.nation.output * design.build_turns + self.plan.secrets.stock
        if self.spare.lacks(cost) or means.lacks((self.committed + cost) * design.build_turns):
            return False
        if design.name not in self.plan.blueprints and not self.attempt(adopting(design)):
            return False
        if built := self.attempt(Build(design.name, yard.name)):
            self._commit(cost)
        return built

    # Fighting

    def accept_peace(self) -> None:
        for proposal in self.plan.secrets.proposals:
            if self.plan.at_war(proposal.sender) and self._fears(proposal.sender):
                self.attempt(SeekPeace(proposal.sender))

    def _fears(self, nation: str) -> bool:
        return self._navies[nation] > self._navies[self.nation.name] * _ODDS_TO_FEAR

    @cached_property
    def _navies(self) -> dict[str, int]:
        return {
            name: might(self.view.ships[ship] for ship in nation.ships)
            for name, nation in self.view.nations.items()
        }

    def repair(self) -> None:
        """Any ship that has lost a Die Step and is at a dock."""
        for ship in list(self.idle):
            price = repair_price(ship)
            if price.total and self._buy(Mend(ship.name), price.charge(self.spare)):
                self.idle.remove(ship)

    def refit(self, force: str, ships: Sequence[ShipView]) -> bool:
        """Send a force to a dock if it needs one, unless it is holding a siege."""
        fit_to_fight = [ship for ship in ships if ship.logistics and not _is_crippled(ship)]
        besieging = any(ship.logistics and ship.at in self.plan.sieges for ship in ships)
        if besieging or len(fit_to_fight) * 2 > len(ships):
            return False

        def serves(planet: Planet) -> bool:
            ours = planet.owner == self.nation.name
            return ours and all(supports(planet, ship.hull_class) for ship in ships)

        if dock := self.nearest(ships[0], serves):
            self.attempt(Travel(force, dock.name))
        return dock is not None or not any(ship.logistics for ship in ships)

    def squadrons(self) -> list[list[ShipView]]:
        """The idle ships that can travel together."""
        together = defaultdict(list)
        for ship in self.idle:
            together[ship.at, ship.jump, ship.hull_class.stats.speed].append(ship)
        return list(together.values())

    def campaign(self) -> None:
        self.idle = [ship for ship in self.idle if not self.refit(ship.name, [ship])]
        for ships in self.squadrons():
            self._attack(ships)
        for planet in list(self.plan.sieges):
            self._declare_on_arrival(self.view.planets[planet])

    def _attack(self, ships: Sequence[ShipView]) -> None:
        if ships[0].at in self.plan.sieges:
            return
        strength = might(ships)
        if goal := self.nearest(ships[0], lambda planet: self._is_prey(planet, strength)):
            for ship in ships:
                self.attempt(Travel(ship.name, goal.name, siege=True))

    def _is_prey(self, planet: Planet, strength: int) -> bool:
        if planet.owner is None or not self._would_fight(planet.owner):
            return False
        guard = might(ship for ship in self.garrisons[planet.name] if ship.nation == planet.owner)
        return strength >= guard * _ODDS_TO_ATTACK

    def _would_fight(self, nation: str) -> bool:
        if nation == self.nation.name or self.is_shielded(nation):
            return False
        stance = self.plan.stances.get(nation, self.nation.stance(nation))
        return stance is Stance.WAR or (stance is Stance.NEUTRAL and not self._fears(nation))

    def is_shielded(self, nation: str) -> bool:
        protected_until = self.view.nations[nation].protected_until
        return max(protected_until, self.nation.protected_until) >= self.view.turn

    def _declare_on_arrival(self, planet: Planet) -> None:
        if planet.owner is None or self.plan.at_war(planet.owner):
            return
        routes = map(self.plan.route, bound_for(self.plan, planet.name))
        if not self._would_fight(planet.owner):
            self.attempt(Lift(planet.name))
        elif any(route is None or route.arrival <= self.view.turn for route in routes):
            self.attempt(DeclareWar(planet.owner))


def might(ships: Iterable[ShipView]) -> int:
    """A rough measure of strength. Another nation's ships are taken to be whole."""
    return sum(ship.hull_class.stats.size * (ship.hull or ship.max_hull) for ship in ships)


def _is_crippled(ship: ShipView) -> bool:
    return bool(repair_price(ship).total) and (ship.hull or 0) * 2 <= ship.max_hull
