"""Scenario files, and the state in which each begins."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import ALL_SEEING, PUBLIC
from campaigns.core.files import AnyCase, FileModel, faults_at, read_data, read_scenario, validate
from campaigns.core.names import find, fold, lookup
from campaigns.core.rules import Setup
from campaigns.games.olympica.model import phases
from campaigns.games.olympica.model.pieces import (
    FRAGILE,
    Counter,
    Kind,
    Side,
    Spot,
    Stats,
    Terrain,
    Tunnel,
    Unit,
)
from campaigns.games.olympica.model.state import State
from campaigns.games.olympica.model.terms import (
    TRADED_TUNNELS,
    CombatResult,
    Options,
    Terms,
    Victory,
    first_standing,
)
from campaigns.games.olympica.orders import ORDERS
from campaigns.games.olympica.rules import lifters, sequence, victory
from campaigns.games.olympica.setup.forces import Trade, counters_for, trade_web_force
from campaigns.games.olympica.view import View, view_of
from campaigns.wargame.combat import CombatFile
from campaigns.wargame.hexes import Hex
from campaigns.wargame.map_files import Atlas, Hexes, MapFile
from campaigns.wargame.maps import HexMap
from campaigns.wargame.scenario import BaseScenario
from campaigns.wargame.units import UnitChanges, UnitEntry, check_units, unit_chart

GAME_ID = "olympica"
MAX_TURNS = 99
MAX_COUNTERS = 150
_PACKAGE = "campaigns.games.olympica"
_ATLAS = Atlas({Terrain.CLEAR: ".", Terrain.INCLINE: "/", Terrain.CLIFF: "#"}, package=_PACKAGE)
_UNITS = read_data(_PACKAGE, "data/units")
_COMBAT = CombatFile.model_validate(read_data(_PACKAGE, "data/combat"))
_TYPES = {side.value: [kind.value for kind in Kind if kind.side is side] for side in Side}
_ORDER_WORDS = {kind.form.verb for kind in ORDERS.kinds} | {"load", "unload", "fire", "ok"}
_USUAL_TURNS = {Victory.INTRODUCTORY: 4, Victory.ADVANCED: 8}

_Number = Annotated[int, Field(ge=0, le=MAX_COUNTERS, strict=True)]


class Entry(UnitEntry):
    underground: bool = False
    dust: bool = False


class Forces(FileModel):
    web: dict[str, _Number] = Field(default_factory=dict)
    un: dict[str, _Number] = Field(default_factory=dict)


class Tunnels(FileModel):
    mouth: Hexes = ()
    deep: Hexes = ()
    drilled: Hexes = ()
    spare: _Number = 0
    at_setup: bool = False


class Scenario(BaseScenario[Entry]):
    map: MapFile = MapFile(base="nix-olympica")
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS, strict=True)] | None = None
    victory: Annotated[Victory, AnyCase] | None = None
    face_up: bool = False
    forces: Forces = Forces()
    tunnels: Tunnels = Tunnels()
    options: Options = Options()
    combat: CombatFile = _COMBAT
    unit_types: UnitChanges = Field(default_factory=dict)


def begin(setup: Setup) -> State:
    """Refuses a faulty scenario or option, with the place and the cause."""
    scenario = read_scenario(Scenario, setup.scenario, GAME_ID)
    typed = validate(Options, dict(setup.options), "Option").model_dump(exclude_unset=True)
    terms = _terms(scenario, scenario.options.model_copy(update=typed))
    ground = _ATLAS.build(scenario.map)
    tunnels = _tunnels(scenario.tunnels, ground)
    now = phases.OPENING.first()
    if scenario.start:
        now = phases.GAME_TURN.moment(scenario.start)
    elif not terms.options.substitution:
        now = phases.after(now)
    standing = {side: first_standing(terms.options) for side in Side}
    state = State(terms, ground, now, setup.seed, standing, tunnels, dict(tunnels))
    _add_units(state, scenario)
    _add_forces(state, scenario)
    if terms.options.substitution:
        _check_substitution(state, scenario)
        trade_web_force(state, Trade.NONE)
    view = view_of(state, PUBLIC)
    taken = view.tunnels.keys() | {unit.hex for unit in view.force(Side.UN)}
    if not scenario.start and taken.issuperset(view.zone):
        raise Unreadable("Scenario, map, zones: The Generator's zone needs a free hex.")
    sequence.open_phase(state, view)
    state.reached = victory.is_held(view)
    state.standing_by = lifters.standing_by(view) if view.side is Side.UN else ()
    return state


def _terms(scenario: Scenario, options: Options) -> Terms:
    table = scenario.combat.table([effect.value for effect in CombatResult])
    if not {CombatResult.AE, CombatResult.DE, CombatResult.EX} & set(
        map(CombatResult, table.results(table.columns[-1]))
    ):
        raise Unreadable("Scenario, combat: The last column needs a DE or EX, to end assaults.")
    chart = {Kind(name): it for name, it in unit_chart(Stats, _UNITS, scenario.unit_types).items()}
    for kind, stats in chart.items():
        if not stats.strength and kind not in (Kind.GENERATOR, Kind.DUMMY):
            raise Unreadable(f"Scenario, unit_types, {kind}: A combat unit needs some strength.")
    first = scenario.start.turn if scenario.start else 1
    conditions = scenario.victory or _implied_victory(scenario, first)
    turns = scenario.turns or max(first, _USUAL_TURNS[conditions])
    if first > turns:
        raise Unreadable(f"Scenario, start: Turn {first} is after the last turn, {turns}.")
    return Terms(
        turns=turns,
        victory=conditions,
        face_up=scenario.face_up,
        tunnels_at_setup=scenario.tunnels.at_setup,
        spare_tunnels=scenario.tunnels.spare,
        options=options,
        chart=chart,
        table=table,
    )


def _implied_victory(scenario: Scenario, first_turn: int) -> Victory:
    """The Introductory Scenario has four turns, and no tunnel, Lifter or BOAR (4.1)."""
    types = [it.type for it in scenario.units] + [it for it, n in scenario.forces.un.items() if n]
    late = not scenario.turns and first_turn > _USUAL_TURNS[Victory.INTRODUCTORY]
    advanced = late or scenario.tunnels != Tunnels() or any(lookup(it, FRAGILE) for it in types)
    return Victory.ADVANCED if advanced else Victory.INTRODUCTORY


def _tunnels(given: Tunnels, ground: HexMap) -> dict[Hex, Tunnel]:
    tunnels: dict[Hex, Tunnel] = {}
    listed = {Tunnel.MOUTH: given.mouth, Tunnel.DEEP: given.deep, Tunnel.DRILLED: given.drilled}
    for tunnel, hexes in listed.items():
        with faults_at("tunnels", tunnel):
            for hex in hexes:
                if tunnels.setdefault(ground.require(hex), tunnel) is not tunnel:
                    raise Unreadable(f"{hex} is also listed as {tunnels[hex]}.")
    return tunnels


def _add_units(state: State, scenario: Scenario) -> None:
    check_units(scenario.units, state.ground, _TYPES)
    for number, entry in enumerate(scenario.units, start=1):
        counter = Counter(entry.id, Kind(entry.type))
        with faults_at(f"units {number} ({entry.id})"):
            check_id(entry.id)
            if entry.hex is None:
                state.reserve.append(counter)
                continue
            setting_up = not (scenario.start or scenario.face_up) and counter.type.side is Side.WEB
            unit = counter.at(Spot(entry.hex, entry.underground), entry.hidden or setting_up)
            check_fit(view_of(state, ALL_SEEING), unit)
            state.put(replace(unit, dust=entry.dust))


def check_id(id: str) -> None:
    if fold(id) in _ORDER_WORDS:
        raise Unreadable(f'"{id}" is a word of the notation. Choose another id.')


def check_fit(view: View, unit: Unit) -> None:
    """Refuse a unit that a scenario or a GM would put where play could never bring it."""
    view.require(unit.spot)
    title = view.stats(unit).title
    if unit.hidden and unit.side is Side.UN:
        raise Illegal("Only Web counters are face-down (rule 5.2).")
    if unit.hidden and unit.type is Kind.GENERATOR and unit.hex not in view.zone:
        raise Illegal(
            f"A face-down Generator must be inside the dotted zone round {view.centre} (rule 5.2)."
        )
    if unit.underground and unit.type in (*FRAGILE, Kind.STRONGPOINT):
        raise Illegal(f"A {title} cannot be underground (rules 13.2, 13.4).")
    if unit.type in FRAGILE and view.is_rough(unit.spot):
        raise Illegal(f"A {title} cannot stand on an incline or a cliff (rules 17.1, 18.3).")
    for other in view.at(unit.spot):
        web = unit if unit.side is Side.WEB else other
        captured = web.type is Kind.GENERATOR and not web.hidden
        clash = unit.fights and other.fights if other.side is unit.side else not captured
        if clash and other.id != unit.id:
            raise Illegal(f"{other.id} is at {unit.spot}, and the two may not stack (rule 9.0).")


def _add_forces(state: State, scenario: Scenario) -> None:
    for side, force in ((Side.WEB, scenario.forces.web), (Side.UN, scenario.forces.un)):
        with faults_at("forces", side):
            for typed, number in force.items():
                state.listed_force[Kind(find(typed, _TYPES[side], "unit type"))] = number
    if len(scenario.units) + sum(state.listed_force.values()) > MAX_COUNTERS:
        raise Unreadable(f"Scenario, forces: There may be {MAX_COUNTERS} counters in all.")
    taken = (entry.id for entry in scenario.units)
    state.reserve += counters_for(state.terms, state.listed_force, taken)
    kinds = [it.type for it in state.reserve] + [it.type for it in state.units.values()]
    if kinds.count(Kind.GENERATOR) > 1:
        raise Unreadable("Scenario, forces: The Web has only one Generator.")
    if not kinds:
        raise Unreadable("Scenario: It has no counters. Give [forces] or [[units]].")
    unplaced = [counter for counter in state.reserve if counter.type.side is Side.WEB]
    if not scenario.start and 2 * len(kinds) > len(state.ground.terrain) - len(state.tunnels):
        raise Unreadable("Scenario, map: To set up, it needs two free hexes for each counter.")
    for counter in unplaced:
        if scenario.start and counter.type is not Kind.INFANTRY:
            raise Unreadable(f"Scenario, units: With a start, {counter.id} needs a hex.")


def _check_substitution(state: State, scenario: Scenario) -> None:
    force = state.listed_force
    enough = force.get(Kind.INFANTRY, 0) >= 2 and force.get(Kind.STRONGPOINT, 0) >= 1
    if scenario.start or scenario.units or not enough or scenario.tunnels.spare < TRADED_TUNNELS:
        raise Unreadable(
            "Option, substitution: It needs [forces] with tunnels to trade and a set-up still to"
            " come, as in the advanced and short-advanced scenarios (rule 5.4)."
        )
