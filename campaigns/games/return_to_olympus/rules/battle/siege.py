"""Siege (rule 4b): the order, the fight with Planetary Defenses, and the conquest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from campaigns.core.dice import Dice
from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Name, Offer
from campaigns.core.orders.order import order
from campaigns.core.orders.words import quote
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import Conquest, Planet
from campaigns.games.return_to_olympus.model.state import Battle, Ship, State
from campaigns.games.return_to_olympus.rules.battle.engagement import (
    draw_lots,
    line_up,
    open_battle,
    rank,
    supplied,
    warships,
)
from campaigns.games.return_to_olympus.rules.battle.fight import Fight
from campaigns.games.return_to_olympus.rules.blanks import described
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.holdings import defenses, transfer_planet, unbesieged
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView

_HOLDOUT_BONUS = 2


def bound_for(plan: Plan, planet: str) -> list[ShipView]:
    """The seat's ships that are staying at a planet or on their way to it."""
    return [ship for ship in plan.navy() if _goal(plan, ship) == planet]


def _goal(plan: Plan, ship: ShipView) -> str | None:
    return route.destination if (route := plan.route(ship)) else ship.at


def _foreign_goals(plan: Plan) -> Iterator[Offer]:
    for place in dict.fromkeys(_goal(plan, ship) or "" for ship in plan.navy()):
        if (planet := plan.view.planets.get(place)) and planet.owner not in (None, plan.seat):
            yield described(place, f"held by {planet.owner}")


@order("siege|besiege {planet}", rule="4b", frequency=0.5)
class Besiege(CampaignOrder):
    decides = "siege"
    planet: Annotated[str, Name("a planet", _foreign_goals)]

    def check(self, plan: Plan) -> str:
        planet = plan.planet(self.planet)
        plan.check_besiegeable(planet.name)
        owner, ships = planet.owner or "", bound_for(plan, planet.name)
        if not plan.at_war(owner):
            raise Illegal(f"You are not at war with {owner}. First order: war {quote(owner)}")
        if not ships:
            raise Illegal(
                f"A siege needs a ship in orbit (rule 4b), and none of yours is at {planet.name} "
                "or bound for it. Move one there first."
            )
        if not any(ship.logistics for ship in ships):
            raise Illegal("A ship with no Logistics cannot hold a siege. Resupply it first.")
        return planet.name

    def draw_in(self, plan: Plan) -> "Besiege":
        plan.order_siege(planet := self.check(plan))
        return Besiege(planet)


@order("lift {planet}", rule="4b", frequency=0.05)
class Lift(CampaignOrder):
    planet: Annotated[str, Name("a planet", lambda plan: plan.sieges, sure=True)]

    def check(self, plan: Plan) -> str:
        planet = plan.planet(self.planet).name
        if planet not in plan.sieges:
            raise Illegal(f"You have not ordered a siege of {planet}.")
        return planet

    def draw_in(self, plan: Plan) -> "Lift":
        plan.sieges.remove(planet := self.check(plan))
        return Lift(planet)


def _report(kind: Kind, text: str, planet: Planet, *besiegers: str) -> Event:
    nations, notable = (*besiegers, planet.owner or ""), kind is Kind.CONQUEST
    return public(kind, text, *nations, place=planet.name, notable=notable)


def invest(state: State, planet: Planet, ships: Sequence[Ship]) -> list[Event]:
    """Begin, keep up or lift a planet's siege, once any battle in its orbit is over."""
    if planet.owner is None:
        return []
    forces = warships(state, ships)
    besiegers, events = [], []
    for nation in forces:
        if nation == planet.owner or planet.name not in state.nations[nation].sieges:
            continue
        if reason := _obstacle(state, nation, planet, forces):
            text = f"No siege of {planet.name}: {reason}."
            events.append(private(Kind.FAILURE, text, nation, place=planet.name))
        else:
            besiegers.append(nation)
    if not besiegers:
        return events + (_lift(state, planet) if planet.besieged else [])
    state.planets[planet.name] = replace(planet, besieged=True, besiegers=tuple(besiegers))
    takes_time = state.options.siege_delay or state.options.holdout or defenses(ships, planet.name)
    if not planet.besieged and takes_time:
        text = f"{listing(besiegers)} laid siege to {planet.name}, held by {planet.owner}."
        events.append(_report(Kind.SIEGE, text, planet, *besiegers))
    return events


def _obstacle(
    state: State, nation: str, planet: Planet, forces: dict[str, list[Ship]]
) -> str | None:
    if not state.hostile(nation, planet.owner or nation):
        return f"you cannot attack {planet.owner} without a war"
    if any(state.defends(other, planet.name) for other in forces):
        return "defending ships are still in orbit"
    return None if supplied(forces[nation]) else "your ships there have no Logistics left"


def turns_held(planet: Planet, besieging: Iterable[HullClass], options: Options) -> int:
    """How many turns of siege it outlasts with no Defenses. It falls at the end of the next."""
    largest = max((hull_class.stats.size for hull_class in besieging), default=1)
    holdout = max(1, planet.skydock + _HOLDOUT_BONUS - largest) if options.holdout else 0
    return holdout + options.siege_delay


def _turns_left(state: State, planet: Planet, ships: Sequence[Ship], nations: Sequence[str]) -> int:
    besieging = (ship.design.hull_class for ship in supplied(ships) if ship.nation in nations)
    return max(0, turns_held(planet, besieging, state.options) - planet.turns_defenseless)


def assault(state: State, planet: Planet, ships: Sequence[Ship], dice: Dice) -> Fight | None:
    """The besiegers' fight with the Defenses, if there are both."""
    guns = defenses(ships, planet.name)
    if not planet.besieged or not guns or planet.owner is None:
        return None
    present = warships(state, supplied(ships))
    arrivals = {n: (min(ship.arrived for ship in present[n]),) for n in planet.besiegers}
    order, rolls = rank(arrivals, planet.name, dice)
    forces = {nation: present[nation] for nation in order} | {planet.owner: guns}
    enemies = {nation: [planet.owner] for nation in order} | {planet.owner: order}
    battle = Battle(planet.name, state.turn, siege=True, sides=line_up(state, forces, enemies))
    return open_battle(state, battle, dice, rolls)


def settle_sieges(state: State, dice: Dice) -> list[Event]:
    events = []
    orbits = state.orbits()
    for planet in [planet for planet in state.planets.values() if planet.besieged]:
        ships = orbits[planet.name]
        forces = warships(state, ships)
        left = _besiegers_left(state, planet)
        is_stayed = planet.contested or bool(defenses(ships, planet.name))
        wait = _turns_left(state, planet, ships, left)
        if left and not is_stayed and not wait:
            events += _conquer(state, planet, {nation: forces[nation] for nation in left}, dice)
        elif holding := tuple(nation for nation in left if supplied(forces[nation])):
            state.planets[planet.name] = held = replace(
                planet,
                besiegers=holding,
                turns_defenseless=0 if is_stayed else planet.turns_defenseless + 1,
                falls_on=None if is_stayed else state.turn + wait,
            )
            by = listing(holding)
            text = f"{planet.name} yields nothing under siege by {by}; {held.siege_fate}."
            events.append(_report(Kind.SIEGE_HELD, text, planet, *holding))
        else:
            events += _lift(state, planet)
    return events


def _besiegers_left(state: State, planet: Planet) -> list[str]:
    for battle in state.battles.get(planet.name, ()):
        if battle.siege:
            return [nation for nation in planet.besiegers if battle.side(nation).present]
    return list(planet.besiegers)


def _lift(state: State, planet: Planet) -> list[Event]:
    state.planets[planet.name] = unbesieged(planet)
    text = f"The siege of {planet.name} is lifted."
    return [_report(Kind.SIEGE_LIFTED, text, planet, *planet.besiegers)]


def _conquer(
    state: State, planet: Planet, forces: dict[str, list[Ship]], dice: Dice
) -> list[Event]:
    hulls = {nation: sum(ship.hull for ship in ships) for nation, ships in forces.items()}
    strongest = [nation for nation in hulls if hulls[nation] == max(hulls.values())]
    winner, events = strongest[0], []
    if len(strongest) > 1:
        winner, line = draw_lots(strongest, planet.name, dice)
        events.append(public(Kind.TIE, line, *strongest))
    return [*events, take(state, planet, winner)]


def take(state: State, planet: Planet, winner: str) -> Event:
    skydock = (planet.skydock + 1) // 2
    transfer_planet(state, planet, winner, skydock)
    state.conquests.append(Conquest(planet.name, winner, planet.owner or ""))
    text = f"{winner} conquered {planet.name} from {planet.owner}!"
    if skydock < planet.skydock:
        text += f" Its Skydock falls from {planet.skydock} to {skydock}."
    return _report(Kind.CONQUEST, text, planet, winner)


def drop_spent_orders(state: State) -> None:
    """A siege order stands while the planet is another's and a ship is there or bound for it."""
    for name, navy in state.navies().items():
        nation = state.nations[name]
        places = {ship.route.destination if ship.route else ship.at for ship in navy}
        nation.sieges = tuple(
            planet
            for planet in nation.sieges
            if planet in places and state.planets[planet].owner not in (None, name)
        )


def review_sieges(state: State) -> list[Event]:
    """After an edit, which may have changed the planet, its besiegers or the war."""
    events = []
    orbits = state.orbits()
    for planet in [planet for planet in state.planets.values() if planet.besieged]:
        ships = orbits[planet.name]
        present = warships(state, supplied(ships))
        left = tuple(
            nation
            for nation in planet.besiegers
            if nation in present and state.hostile(nation, planet.owner or nation)
        )
        wait = _turns_left(state, planet, ships, left)
        falls_on = None if planet.contested or defenses(ships, planet.name) else state.turn + wait
        state.planets[planet.name] = replace(planet, besiegers=left, falls_on=falls_on)
        if not left:
            events += _lift(state, planet)
    return events
