"""Work completes: colonies, Skydocks, ships and repairs. Then ships resupply (rule 3)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from campaigns.core.events import Event
from campaigns.core.names import counted, fold
from campaigns.games.return_to_olympus.model.naming import distinct, folded
from campaigns.games.return_to_olympus.model.records import Goods, Stance
from campaigns.games.return_to_olympus.model.state import Nation, State
from campaigns.games.return_to_olympus.model.work import Colony, Construction, Repair, Upgrade, Work
from campaigns.games.return_to_olympus.rules.economy.development import skydock_holder
from campaigns.games.return_to_olympus.rules.economy.shipyard import supports
from campaigns.games.return_to_olympus.rules.economy.standing_orders import rally, repeat
from campaigns.games.return_to_olympus.rules.holdings import abandon, launch, transfer_planet
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.rules.renaming import names_given_up


def complete_work(state: State) -> list[Event]:
    events = _fail_rival_colonies(state)
    afloat = folded(state.ships)
    for nation in state.nations.values():
        for work in list(nation.queue):
            if reason := _why_paused(state, nation, work):
                text = f"{work} is paused {reason}."
                events.append(private(Kind.STALL, text, nation.name, place=work.planet))
            elif work.paid is None:
                continue
            elif work.turns_left > 1:
                events.append(_advance(nation, work))
            else:
                events += finish(state, nation, work, afloat, state.turn + 1)
    return events


def finish(state: State, nation: Nation, work: Work, afloat: set[str], turn: int) -> list[Event]:
    """`afloat` holds every ship's folded name, and gains any new ship's. It can move in `turn`."""
    nation.queue.remove(work)
    match work:
        case Colony():
            return [_found(state, nation, work)]
        case Upgrade():
            return [_raise_skydock(state, nation, work)]
        case Construction():
            events = _commission(state, nation, work, afloat, turn)
            return events + (repeat(state, nation, work, afloat) if work.repeats else [])
        case Repair():
            return [_finish_repair(state, work)]


def _fail_rival_colonies(state: State) -> list[Event]:
    colonies = [
        (nation, work)
        for nation in state.nations.values()
        for work in nation.queue
        if isinstance(work, Colony)
    ]
    claims = Counter(work.planet for _, work in colonies)
    return [
        abandon(nation, work, "A rival was settling it too, so nobody has it.", refund=True)
        for nation, work in colonies
        if claims[work.planet] > 1
    ]


def _why_paused(state: State, nation: Nation, work: Work) -> str | None:
    if state.planets[work.planet].besieged:
        return "by the siege"
    if isinstance(work, Upgrade) and (
        holder := skydock_holder(work.skydock, state.realm(nation.name))
    ):
        return f"until {holder} is no longer your Skydock {work.skydock}"
    return None


def _advance(nation: Nation, work: Work) -> Event:
    paid = None if isinstance(work, Construction) else work.paid
    nation.queue[nation.queue.index(work)] = replace(
        work, turns_done=work.turns_done + 1, paid=paid
    )
    left = counted(work.turns_left - 1, "turn")
    return private(Kind.PROGRESS, f"{work}: {left} to go.", nation.name, place=work.planet)


def _found(state: State, nation: Nation, work: Colony) -> Event:
    planet = state.planets[work.planet]
    transfer_planet(state, planet, nation.name, skydock=1)
    state.new_colonies.append(planet.name)
    first = not nation.has_colonised
    nation.has_colonised = True
    text = f"{nation.name} founded a {'first ' if first else ''}colony on {planet.name}"
    text += f" ({planet.resources})."
    return public(Kind.COLONY, text, nation.name, place=planet.name, notable=first)


def _raise_skydock(state: State, nation: Nation, work: Upgrade) -> Event:
    planet = state.planets[work.planet] = replace(state.planets[work.planet], skydock=work.skydock)
    text = f"{nation.name} raised {planet.name} to Skydock {planet.skydock}"
    text += f": it now yields {planet.output}."
    return public(Kind.SKYDOCK, text, nation.name, place=planet.name)


def _free_name(nation: Nation, wanted: str, afloat: set[str]) -> str:
    building = (work.ship for work in nation.queue if isinstance(work, Construction))
    name = distinct(wanted, afloat, folded((*nation.fleets, *building)))
    afloat.add(fold(name))
    return name


def _commission(
    state: State, nation: Nation, work: Construction, afloat: set[str], turn: int
) -> list[Event]:
    name = _free_name(nation, work.ship, afloat)
    ship = launch(state, nation, work.design, name, work.planet, work.registry)
    rally(state, nation, ship, turn)
    seen = f"{nation.name} commissioned the {work.design.label} {name} at {work.planet}."
    told = f"{name} ({work.registry}, {work.design.name} class) is ready at {work.planet}."
    if ship.route:
        told += f" It is bound for {ship.route.destination}."
    if name != work.ship:
        told += f" Another ship already bears the name {work.ship}."
    return [
        public(Kind.COMMISSION, seen, nation.name, place=work.planet),
        private(Kind.SHIP_READY, told, nation.name, place=work.planet),
    ]


def _finish_repair(state: State, work: Repair) -> Event:
    ship = state.ships[work.ship]
    full = ship.design.stats.integrity
    ship.hull = min(full, ship.hull + work.hull_points)
    text = f"{ship.name} has left the repair dock with hull {ship.hull}/{full}."
    return private(Kind.REPAIR, text, ship.nation)


def rename_ships(state: State) -> list[Event]:
    events = []
    afloat = folded(state.ships)
    for seat, renames in state.renames.items():
        nation = state.nations[seat]
        for old, wanted in renames.items():
            if old not in state.ships or state.ships[old].nation != seat:
                continue
            new = wanted if fold(wanted) == fold(old) else _free_name(nation, wanted, afloat)
            _rename(state, nation, old, new)
            events.append(public(Kind.RENAME, f"{seat} renamed {old} to {new}.", seat))
    state.renames = {}
    return events


def _rename(state: State, nation: Nation, old: str, new: str) -> None:
    def renamed(ships: Iterable[str]) -> tuple[str, ...]:
        return tuple(new if ship == old else ship for ship in ships)

    def in_goods(goods: Goods) -> Goods:
        return replace(goods, ships=tuple(sorted(renamed(goods.ships))))

    ship = state.ships.pop(old)
    state.ships[new] = replace(ship, name=new, former_names=names_given_up(ship))
    for name, fleet in nation.fleets.items():
        nation.fleets[name] = replace(fleet, ships=renamed(fleet.ships))
    nation.queue = [
        replace(work, ship=new) if isinstance(work, Colony | Repair) and work.ship == old else work
        for work in nation.queue
    ]
    state.offers = [
        replace(deal, given=in_goods(deal.given), wanted=in_goods(deal.wanted))
        for deal in state.offers
    ]


def resupply(state: State) -> list[Event]:
    events = []
    for ship in state.ships.values():
        full = ship.design.stats.logistics
        planet = state.planets.get(ship.at or "")
        if (ship.logistics == full and not ship.pods_lost) or not planet or not planet.owner:
            continue
        allied = state.nations[ship.nation].stances.get(planet.owner) is Stance.ALLIED
        if (planet.owner == ship.nation or allied) and supports(planet, ship.design.hull_class):
            ship.logistics, ship.pods_lost = full, False
            text = f"{ship.name} resupplied at {planet.name}."
            events.append(private(Kind.RESUPPLY, text, ship.nation, place=planet.name))
    return events
