"""Setting up a campaign from a scenario file: a generated galaxy, or one that the GM has drawn."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.files import read_scenario
from campaigns.core.names import fold, listing, lookup, near_miss
from campaigns.core.rules import Seating, Setup
from campaigns.games.return_to_olympus.model import limits
from campaigns.games.return_to_olympus.model.gates import link
from campaigns.games.return_to_olympus.model.naming import NAMES, endless, named
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import Stance
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.economy.development import one_only, skydock_holder
from campaigns.games.return_to_olympus.rules.economy.payment import collect_income
from campaigns.games.return_to_olympus.rules.holdings import launch, reconcile, transfer_planet
from campaigns.games.return_to_olympus.rules.sequence import record_standings
from campaigns.games.return_to_olympus.setup.galaxy import (
    add_nation,
    add_planet,
    add_system,
    check_defense_site,
    check_new_place,
)
from campaigns.games.return_to_olympus.setup.generator import generate
from campaigns.games.return_to_olympus.setup.layout import Point, lay_out
from campaigns.games.return_to_olympus.setup.scenario_file import (
    BlueprintEntry,
    NationEntry,
    PlanetEntry,
    Scenario,
    ShipEntry,
)

GAME_ID = "return-to-olympus"
OPEN_SEATS = range(2, limits.MAX_NATIONS + 1)


def read(setup: Setup) -> tuple[Scenario, Options]:
    scenario = read_scenario(Scenario, setup.scenario, GAME_ID)
    options = Options().changed(scenario.options).changed(setup.options)
    drawn = (scenario.gates, scenario.systems, scenario.nations, scenario.planets, scenario.ships)
    if scenario.generate and (any(drawn) or scenario.blueprints):
        raise Illegal("A scenario with generate = true may set only options.")
    if not scenario.generate and not (scenario.nations and scenario.planets):
        raise Illegal("A scenario needs [[nations]] and [[planets]], or else generate = true.")
    return scenario, options


def seating(setup: Setup) -> Seating:
    scenario, options = read(setup)
    if scenario.generate:
        names = tuple(islice(endless(NAMES["nations"]), 2 * limits.MAX_NATIONS))
        return Seating(names[: options.nations], OPEN_SEATS, spare_names=names)
    return Seating(tuple(_drawn_galaxy(scenario, options).nations))


def start(setup: Setup) -> State:
    scenario, options = read(setup)
    if scenario.generate:
        nations = setup.seats or seating(setup).names
        if len(nations) not in OPEN_SEATS:
            raise Illegal(f"A generated galaxy seats 2 to {limits.MAX_NATIONS} nations.")
        state = State(options)
        generate(state, nations, setup.seed)
    else:
        state = _drawn_galaxy(scenario, options)
        if not _positions(scenario):
            state.systems = lay_out(state.systems)
    collect_income(state)
    record_standings(state)
    return state


@contextmanager
def _entry(what: str) -> Iterator[None]:
    """Says where in the file a fault lies."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"Scenario, {what}: {refusal}") from None


def _drawn_galaxy(scenario: Scenario, options: Options) -> State:
    state = State(options)
    with _entry("systems"):
        _add_systems(state, scenario)
    for nation in scenario.nations:
        with _entry(f"nation {nation.name}"):
            add_nation(state, nation.name, Resources(nation.metals, nation.volatiles))
    for nation in scenario.nations:
        with _entry(f"nation {nation.name}"):
            _add_stances(state, nation)
    for planet in scenario.planets:
        with _entry(f"planet {planet.name}"):
            _add_planet(state, planet)
    for blueprint in scenario.blueprints:
        with _entry(f"blueprint {blueprint.name}"):
            _add_blueprint(state, blueprint)
    names = Counter(fold(ship.name) for ship in scenario.ships)
    registries = Counter((fold(s.nation), fold(s.registry)) for s in scenario.ships if s.registry)
    for ship in scenario.ships:
        with _entry(f"ship {ship.name}"):
            if names[fold(ship.name)] > 1:
                raise Illegal("Another ship has this name.")
            if registries[fold(ship.nation), fold(ship.registry or "")] > 1:
                raise Illegal("Another ship of its nation has this registry.")
            _add_ship(state, ship)
    _check_nations(state)
    reconcile(state)
    return state


def _positions(scenario: Scenario) -> dict[str, Point]:
    return {
        fold(entry.name): Point(entry.x, entry.y)
        for entry in scenario.systems
        if entry.x is not None and entry.y is not None
    }


def _add_systems(state: State, scenario: Scenario) -> None:
    """A system exists once any table mentions it."""
    spellings: dict[str, str] = {}
    for entry in scenario.systems:
        if fold(entry.name) in spellings:
            raise Illegal(f"{entry.name} is listed twice.")
        if (entry.x is None) != (entry.y is None):
            raise Illegal(f"{entry.name} needs both x and y.")
        spellings[fold(entry.name)] = entry.name
    ends = [end for gate in scenario.gates for end in gate]
    for name in (*ends, *(planet.system for planet in scenario.planets)):
        spellings.setdefault(fold(name), name)
    _refuse_misspelt_systems(scenario, ends, list(spellings.values()))
    positions = _positions(scenario)
    for key, name in spellings.items():
        if positions and key not in positions:
            raise Illegal(f"{name} has no x and y. Give them for every system, or for none.")
        add_system(state, name, positions.get(key, Point(0.0, 0.0)))
    if len(set(positions.values())) < len(positions):
        raise Illegal("Two systems have the same x and y.")
    for one, other in scenario.gates:
        if fold(one) == fold(other):
            raise Illegal(f"A Gate joins two systems, but one joins {one} to itself.")
        link(state.systems, spellings[fold(one)], spellings[fold(other)])


def _refuse_misspelt_systems(scenario: Scenario, ends: list[str], systems: list[str]) -> None:
    """A system exists once it is named, so a slip of the finger would quietly make another."""
    homes = [planet.system for planet in scenario.planets]
    listed = {fold(entry.name) for entry in scenario.systems}
    mentions = Counter(map(fold, [*ends, *homes]))
    for name in systems:
        if mentions[fold(name)] == 1 and fold(name) not in listed:
            others = [one for one in systems if _letters(one) != _letters(name)]
            if meant := near_miss(name, others):
                raise Illegal(
                    f'The system "{name}" is named only once. Did you mean {meant}? '
                    "If it is a system of its own, list it under [[systems]]."
                )


def _letters(name: str) -> str:
    return fold(name).rstrip("0123456789 ")


def _add_stances(state: State, entry: NationEntry) -> None:
    for stance, others in ((Stance.WAR, entry.wars), (Stance.ALLIED, entry.allies)):
        for typed in others:
            other = named(typed, state.nations, "nation")
            if other == entry.name:
                raise Illegal("A nation cannot be its own enemy or ally.")
            if state.nations[other].stances.get(entry.name, stance) is not stance:
                raise Illegal(f"{other} is both an enemy and an ally.")
            state.set_stance(entry.name, other, stance)


def _add_planet(state: State, entry: PlanetEntry) -> None:
    check_new_place(state, entry.name)
    system = named(entry.system, state.systems, "system")
    planet = add_planet(state, entry.name, system, entry.resources)
    if entry.owner is None:
        if entry.skydock:
            raise Illegal("A planet with a Skydock needs an owner.")
        return
    owner = named(entry.owner, state.nations, "nation")
    if entry.skydock == 0:
        raise Illegal("An owned planet has at least Skydock 1 (rule 2).")
    skydock = entry.skydock or 1
    if holder := skydock_holder(skydock, state.realm(owner)):
        raise Illegal(one_only(skydock, holder))
    transfer_planet(state, planet, owner, skydock)


def _add_blueprint(state: State, entry: BlueprintEntry) -> None:
    design = entry.design()
    design.check(state.options)
    owners = [named(entry.nation, state.nations, "nation")] if entry.nation else state.nations
    for owner in owners:
        blueprints = state.nations[owner].blueprints
        if lookup(design.name, blueprints):
            raise Illegal(f"It is given twice for {owner}.")
        if len(blueprints) >= limits.MAX_BLUEPRINTS:
            raise Illegal(f"A nation may keep {limits.MAX_BLUEPRINTS} blueprints.")
        blueprints[design.name] = design


def _add_ship(state: State, entry: ShipEntry) -> None:
    design, stats = entry.design(), entry.hull_class.stats
    design.check(state.options)
    nation = state.nations[named(entry.nation, state.nations, "nation")]
    at = entry.at
    if at not in state.planets:
        at = named(at, [*state.planets, *state.systems], "planet or system")
    if design.defense:
        check_defense_site(state, nation.name, at)
    if entry.damage >= stats.integrity:
        raise Illegal(f"A {design.label} has hull {stats.integrity}; its damage must be less.")
    if (entry.logistics or 0) > stats.logistics:
        raise Illegal(f"A {design.label} has at most Logistics {stats.logistics} (rule 3).")
    ship = launch(state, nation, design, entry.name, at, entry.registry)
    ship.hull -= entry.damage
    if entry.logistics is not None:
        ship.logistics = entry.logistics


def _check_nations(state: State) -> None:
    navies, realms = state.navies(), state.realms()
    if empty := [name for name in state.nations if not navies[name] and not realms[name]]:
        raise Illegal(
            f"Scenario: every nation needs a planet or a ship. Add one for {listing(empty)}."
        )
    if any(len(navy) > limits.MAX_SHIPS_PER_NATION for navy in navies.values()):
        raise Illegal(f"Scenario: a nation may have {limits.MAX_SHIPS_PER_NATION} ships.")
