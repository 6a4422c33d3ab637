"""A scenario's blueprints, ships, fleets and work under way. The GM's edits add them alike."""

from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, fold, lookup
from campaigns.games.return_to_olympus.model import limits
from campaigns.games.return_to_olympus.model.designs import Design, fit
from campaigns.games.return_to_olympus.model.naming import (
    folded,
    free_registry,
    named,
    ship_names,
    untaken,
)
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import Fleet, Jump, Planet
from campaigns.games.return_to_olympus.model.state import Nation, Ship, State
from campaigns.games.return_to_olympus.model.work import (
    Colony,
    Construction,
    Repair,
    Upgrade,
    Work,
    anchoring,
)
from campaigns.games.return_to_olympus.rules.economy.development import colony_on, upgrade_of
from campaigns.games.return_to_olympus.rules.economy.shipyard import lay_down, repair_of
from campaigns.games.return_to_olympus.rules.fleets.formation import without
from campaigns.games.return_to_olympus.rules.fleets.movement import plot
from campaigns.games.return_to_olympus.rules.holdings import launch
from campaigns.games.return_to_olympus.setup.galaxy import check_defense_site
from campaigns.games.return_to_olympus.setup.scenario_file import (
    BlueprintEntry,
    FleetEntry,
    HullEntry,
    ShipEntry,
    WorkEntry,
)


def _checked(state: State, design: Design) -> Design:
    """In a campaign under way, a design may be older than a house rule that forbids it."""
    design.check(state.options if state.turn == 1 else Options())
    return design


def _nation(state: State, typed: str) -> Nation:
    return state.nations[named(typed, state.nations, "nation")]


def add_blueprint(state: State, entry: BlueprintEntry) -> None:
    design = _checked(state, entry.design())
    for owner in [_nation(state, entry.nation)] if entry.nation else state.nations.values():
        if lookup(design.name, owner.blueprints):
            raise Illegal(f"It is given twice for {owner.name}.")
        if len(owner.blueprints) >= limits.MAX_BLUEPRINTS:
            raise Illegal(f"A nation may keep {limits.MAX_BLUEPRINTS} blueprints.")
        owner.blueprints[design.name] = design


def blueprint_of(nation: Nation, typed: str) -> Design:
    return nation.blueprints[named(typed, nation.blueprints, f"blueprint of {nation.name}")]


def _design(state: State, entry: HullEntry, name: str) -> Design:
    if entry.hull_class:
        own = Design(entry.blueprint or name, entry.hull_class, fit(entry.systems), entry.defense)
        return _checked(state, own)
    if not entry.blueprint or entry.systems or entry.defense:
        raise Illegal("Give it a blueprint, or else a class and its systems.")
    return blueprint_of(_nation(state, entry.nation), entry.blueprint)


def place_named(state: State, typed: str) -> str:
    if typed in state.planets or typed in state.systems:
        return typed
    return named(typed, [*state.planets, *state.systems], "planet or system")


def add_ship(state: State, entry: ShipEntry) -> None:
    design, nation = _design(state, entry, entry.name), _nation(state, entry.nation)
    at, stats = place_named(state, entry.at), design.stats
    if design.defense:
        check_defense_site(state, nation.name, at)
    if entry.damage >= stats.integrity:
        raise Illegal(f"A {design.label} has hull {stats.integrity}; its damage must be less.")
    if (entry.logistics or 0) > stats.logistics:
        raise Illegal(f"A {design.label} has at most Logistics {stats.logistics} (rule 3).")
    if entry.arrived > state.turn:
        raise Illegal(f"It cannot have arrived after turn {state.turn}.")
    ship = launch(state, nation, design, entry.name, at, entry.registry)
    ship.hull -= entry.damage
    ship.arrived, ship.has_fought, ship.pods_lost = entry.arrived, entry.has_fought, entry.pods_lost
    ship.former_names = tuple(entry.former_names)
    if entry.logistics is not None:
        ship.logistics = entry.logistics
    _set_under_way(state, ship, entry)


def _set_under_way(state: State, ship: Ship, entry: ShipEntry) -> None:
    if ship.design.defense and (entry.jumping_to or entry.bound_for):
        raise Illegal("A Planetary Defense cannot move (rule 2b).")
    if entry.jumping_to:
        origin, goal = (named(it, state.systems, "system") for it in (entry.at, entry.jumping_to))
        if origin == goal:
            raise Illegal("A jump joins two different systems.")
        ship.at, ship.jump, ship.jump_time_left = None, Jump(origin, goal), entry.time_left
    if entry.bound_for:
        via = [named(stop, state.systems, "system") for stop in entry.via]
        speed = max(entry.speed or 0, ship.design.stats.speed)
        route = plot(state, ship, place_named(state, entry.bound_for), speed, via)
        ship.route = replace(route, to_colonize=entry.colonize)
    elif entry.via or entry.speed or entry.colonize:
        raise Illegal("via, speed and colonize go with bound_for.")


def _own_ship(state: State, nation: Nation, typed: str) -> Ship:
    ship = state.ships[named(typed, state.ships, "ship")]
    if ship.nation != nation.name:
        raise Illegal(f"{ship.name} belongs to {ship.nation}.")
    return ship


def add_fleet(state: State, entry: FleetEntry) -> None:
    """Its ships leave any other fleet, and join those that it has."""
    nation = _nation(state, entry.nation)
    ships = [_own_ship(state, nation, typed) for typed in entry.ships]
    name = lookup(entry.name, nation.fleets) or entry.name
    if name not in nation.fleets:
        _check_unused(state, nation, name)
        if len(nation.fleets) >= limits.MAX_FLEETS:
            raise Illegal(f"A nation may have {limits.MAX_FLEETS} fleets.")
    if any(ship.design.defense for ship in ships):
        raise Illegal("A Planetary Defense cannot join a fleet (rule 2b).")
    fleet = nation.fleets.get(name) or Fleet(
        (), entry.doctrine.doctrine() if entry.doctrine else None
    )
    members = tuple(dict.fromkeys([*fleet.ships, *(ship.name for ship in ships)]))
    nation.fleets = {**without(nation.fleets, members), name: replace(fleet, ships=members)}
    for ship in ships:
        ship.doctrine = fleet.doctrine or ship.doctrine


def _hulls(state: State, nation: Nation) -> list[tuple[str, str]]:
    """The name and the registry of each, built or building."""
    afloat = [(it.name, it.registry) for it in state.ships.values() if it.nation == nation.name]
    return afloat + [(it.ship, it.registry) for it in nation.queue if isinstance(it, Construction)]


def _check_unused(state: State, nation: Nation, name: str) -> None:
    if lookup(name, [*nation.fleets, *(name for name, _ in _hulls(state, nation))]):
        raise Illegal(f"{nation.name} already has a ship or fleet called {name}.")


def add_work(state: State, entry: WorkEntry) -> Work:
    nation = _nation(state, entry.nation)
    kinds = (entry.blueprint or entry.hull_class, entry.repair, entry.colonize_with, entry.upgrade)
    if sum(map(bool, kinds)) != 1:
        raise Illegal("Give one of blueprint, repair, colonize_with and upgrade = true.")
    work: Work
    if entry.repair:
        work = _repair(state, nation, entry)
    elif entry.colonize_with:
        work = _colony(state, nation, entry)
    elif entry.upgrade:
        work = _upgrade(state, nation, entry)
    else:
        work = _construction(state, nation, entry)
    if entry.turns_done >= work.turns:
        takes = counted(work.turns, "turn")
        raise Illegal(f"{work} takes {takes}, so at most {work.turns - 1} can be done.")
    paid = entry.paid
    if paid is None and isinstance(work, Repair) and entry.turns_done:
        paid = work.price.charge(nation.stock, entry.pay)
    work = replace(work, turns_done=entry.turns_done, pay=entry.pay, paid=paid)
    nation.queue.append(work)
    if isinstance(work, Construction):
        nation.hulls_laid_down += 1
    return work


def _own_planet(state: State, nation: Nation, typed: str) -> Planet:
    if not typed:
        raise Illegal("Say where, with at.")
    planet = state.planets[named(typed, state.planets, "planet")]
    if planet.owner != nation.name:
        raise Illegal(f"{planet.name} does not belong to {nation.name}.")
    return planet


def _construction(state: State, nation: Nation, entry: WorkEntry) -> Construction:
    yard, hulls = _own_planet(state, nation, entry.at), _hulls(state, nation)
    suggestions = ship_names(nation.index, len(state.nations), len(state.ships), yard.name)
    taken = folded([*nation.fleets, *(name for name, _ in hulls)])
    name = entry.name or next(untaken(suggestions, taken))
    design, registries = _design(state, entry, name), folded(it for _, it in hulls)
    _check_unused(state, nation, name)
    _check_dock(yard, design, entry)
    if len(hulls) >= limits.MAX_SHIPS_PER_NATION:
        raise Illegal(f"A nation may have {limits.MAX_SHIPS_PER_NATION} ships, built or building.")
    if fold(entry.registry or "") in registries:
        raise Illegal("Another ship of its nation has this registry.")
    serial = nation.hulls_laid_down + 1
    registry = entry.registry or free_registry(
        design.hull_class, design.defense, serial, registries
    )
    return replace(lay_down(design, yard.name, name, registry), repeats=entry.repeat)


def _check_dock(yard: Planet, design: Design, entry: WorkEntry) -> None:
    if yard.skydock < design.stats.logistics and not entry.stalled:
        raise Illegal(
            f"A {design.label} needs Skydock {design.stats.logistics} (rule 3a); "
            f"{yard.name} has Skydock {yard.skydock}."
        )


def _staying(state: State, nation: Nation, typed: str, entry: WorkEntry) -> tuple[Ship, str]:
    """A ship that is free for work in an orbit, and the planet."""
    ship = _own_ship(state, nation, typed)
    if ship.at not in state.planets or (entry.at and place_named(state, entry.at) != ship.at):
        raise Illegal(f"{ship.name} must be in orbit of {entry.at or 'a planet'}.")
    if ship.route or anchoring(nation.queue, ship.name):
        raise Illegal(f"{ship.name} is already on its way, or at other work.")
    return ship, ship.at or ""


def _repair(state: State, nation: Nation, entry: WorkEntry) -> Repair:
    ship, planet = _staying(state, nation, entry.repair or "", entry)
    _check_dock(_own_planet(state, nation, planet), ship.design, entry)
    lost = ship.design.stats.integrity - ship.hull
    points = entry.hull_points or lost
    if not 0 < points < ship.design.stats.integrity:
        raise Illegal(f"{ship.name} has lost {counted(lost, 'hull point')}. Give it damage.")
    return repair_of(ship.name, ship.design.hull_class, points, planet)


def _colony(state: State, nation: Nation, entry: WorkEntry) -> Colony:
    ship, name = _staying(state, nation, entry.colonize_with or "", entry)
    if state.planets[name].owner or any(work.planet == name for work in nation.queue):
        raise Illegal(f"{name} is not free, or is being settled already (rule 2).")
    return colony_on(state.planets[name], ship.name)


def _upgrade(state: State, nation: Nation, entry: WorkEntry) -> Upgrade:
    planet = _own_planet(state, nation, entry.at)
    return upgrade_of(planet, state.realm(nation.name), nation.queue, state.options)
