"""Ships and planets entering play, leaving it and changing hands."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.core.events import Event
from campaigns.core.names import fold
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.doctrine import DEFAULT_DOCTRINE
from campaigns.games.return_to_olympus.model.naming import distinct, folded, free_registry
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.state import Nation, Ship, State
from campaigns.games.return_to_olympus.model.work import Colony, Construction, Repair, Upgrade, Work
from campaigns.games.return_to_olympus.rules.economy.development import one_only, skydock_holder
from campaigns.games.return_to_olympus.rules.fleets.formation import without
from campaigns.games.return_to_olympus.rules.news import Kind, private


def launch(
    state: State, nation: Nation, design: Design, name: str, at: str, registry: str | None = None
) -> Ship:
    """A new ship, whole and supplied. Its name must be free."""
    if registry is None:
        nation.hulls_laid_down += 1
        registry = free_registry(design.hull_class, design.defense, nation.hulls_laid_down, ())
    stats = design.stats
    state.ships[name] = Ship(
        name, nation.name, design, registry, at, stats.integrity, stats.logistics
    )
    return state.ships[name]


def remove_ship(state: State, ship: Ship) -> None:
    _leave_fleet(state, ship)
    del state.ships[ship.name]


def transfer_ship(state: State, ship: Ship, nation: str) -> None:
    """It keeps nothing of its old owner's secret orders."""
    _leave_fleet(state, ship)
    ship.nation, ship.route, ship.doctrine = nation, None, DEFAULT_DOCTRINE
    ship.has_come_to_colonize = False


def _leave_fleet(state: State, ship: Ship) -> None:
    owner = state.nations[ship.nation]
    owner.fleets = without(owner.fleets, (ship.name,))


def defenses(ships: Iterable[Ship], planet: str) -> list[Ship]:
    return [ship for ship in ships if ship.at == planet and ship.design.defense]


def transfer_planet(state: State, planet: Planet, nation: str | None, skydock: int) -> None:
    """Any siege ends. The caller sees to its Defenses."""
    state.planets[planet.name] = replace(unbesieged(planet), owner=nation, skydock=skydock)


def unbesieged(planet: Planet) -> Planet:
    return replace(planet, besieged=False, besiegers=(), turns_defenseless=0, falls_on=None)


def reconcile(state: State) -> list[Event]:
    """Bring every nation's work and names into line with what it now holds."""
    events = []
    for name, navy in state.navies().items():
        nation = state.nations[name]
        for work in list(nation.queue):
            if reason := _why_void(state, nation, work):
                events.append(abandon(nation, work, reason, refund=isinstance(work, Colony)))
            elif reason := _why_displaced(state, nation, work):
                events.append(abandon(nation, work, reason, refund=True))
        _tell_apart(nation, navy)
        nation.rallies = {
            yard: rally
            for yard, rally in nation.rallies.items()
            if yard in state.planets and state.planets[yard].owner == name
            if rally.place is None or rally.place in state.planets or rally.place in state.systems
        }
    return events


def abandon(nation: Nation, work: Work, reason: str, *, refund: bool) -> Event:
    nation.queue.remove(work)
    if refund and work.paid:
        nation.credit(f"Refund for {work.planet}", work.paid)
        reason += f" Its {work.paid} is refunded."
    return private(Kind.FAILURE, f"{work} failed. {reason}", nation.name, place=work.planet)


def _why_displaced(state: State, nation: Nation, work: Work) -> str | None:
    """A planet that the nation has gained may hold the place that an upgrade was to take."""
    if not isinstance(work, Upgrade):
        return None
    others = (other for other in nation.queue if other is not work)
    holder = skydock_holder(work.skydock, state.realm(nation.name), others)
    return one_only(work.skydock, holder) if holder else None


def _why_void(state: State, nation: Nation, work: Work) -> str | None:
    planet = state.planets.get(work.planet)
    if isinstance(work, Colony | Repair):
        ship = state.ships.get(work.ship)
        if ship is None or ship.nation != nation.name or ship.at != work.planet:
            return f"You no longer have {work.ship} there."
    if isinstance(work, Colony):
        return None if planet and planet.owner is None else f"{work.planet} is no longer free."
    if planet is None or planet.owner != nation.name:
        return f"{work.planet} is no longer yours."
    if isinstance(work, Upgrade) and work.skydock != planet.skydock + 1:
        return f"{work.planet} now has Skydock {planet.skydock}."
    return None


def _tell_apart(nation: Nation, navy: list[Ship]) -> None:
    """A prize or a gift may bear a name or registry that its new owner already uses."""
    afloat = folded(ship.name for ship in navy)
    building = [work for work in nation.queue if isinstance(work, Construction)]
    taken = afloat | folded(nation.fleets) | folded(work.ship for work in building)

    def clear_of_ships(name: str) -> str:
        if fold(name) in afloat:
            name = distinct(name, taken)
            taken.add(fold(name))
        return name

    nation.fleets = {clear_of_ships(name): fleet for name, fleet in nation.fleets.items()}
    for work in building:
        if (name := clear_of_ships(work.ship)) != work.ship:
            nation.queue[nation.queue.index(work)] = replace(work, ship=name)
    seen = folded(work.registry for work in building)
    in_use = seen | folded(ship.registry for ship in navy)
    for ship in navy:
        if fold(ship.registry) in seen:
            design = ship.design
            ship.registry = free_registry(design.hull_class, design.defense, 1, in_use)
            in_use.add(fold(ship.registry))
        seen.add(fold(ship.registry))
