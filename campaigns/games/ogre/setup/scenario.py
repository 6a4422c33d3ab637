"""A scenario file, and the position that it starts from."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.files import AnyCase, FileModel, faults_at, read_scenario, read_toml, validate
from campaigns.core.names import find, fold
from campaigns.core.rules import Setup
from campaigns.games.ogre.model.chart import (
    ARTILLERY_DRONE,
    CHART,
    COMBAT,
    PALLET,
    UNIT_TABLES,
    Hit,
    Kind,
    Side,
    Trait,
    TypeName,
    type_named,
)
from campaigns.games.ogre.model.ground import ATLAS, Cut, Ground, Line
from campaigns.games.ogre.model.state import HiddenPallet, Mine, Reserve, State
from campaigns.games.ogre.model.terms import Army, Options, Terms, Victory
from campaigns.games.ogre.model.terrain import may_stand
from campaigns.games.ogre.rules import drones, mines, sequence
from campaigns.games.ogre.rules.combat.cover import LARGE_REVETMENT, SMALL_REVETMENT
from campaigns.games.ogre.rules.deployment import forces
from campaigns.games.ogre.rules.tasks.engineering import MOST_ENTRENCHED
from campaigns.games.ogre.setup import condition
from campaigns.games.ogre.setup.condition import Condition
from campaigns.games.ogre.view import view_of
from campaigns.wargame.combat import CombatFile
from campaigns.wargame.hexes import Direction, Hex, Hexside
from campaigns.wargame.map_files import Hexes
from campaigns.wargame.maps import Zone
from campaigns.wargame.scenario import BaseScenario
from campaigns.wargame.units import UnitChanges, UnitEntry, check_units, unit_chart

GAME_ID = "ogre"
SOUTH_EDGE = "south-edge"
REVETMENTS = {"small": SMALL_REVETMENT, "large": LARGE_REVETMENT}


class Entry(UnitEntry, Condition):
    """One of `[[units]]`."""

    type: TypeName


class MineEntry(FileModel):
    hex: Hex
    side: Annotated[Side, AnyCase] = Side.DEFENDER
    road: bool = False


class Works(FileModel):
    """What has been built or broken before play."""

    entrenchments: dict[Hex, Annotated[int, Field(ge=1, le=MOST_ENTRENCHED)]] = Field(
        default_factory=dict
    )
    revetments: dict[Hex, Annotated[Literal["small", "large"], AnyCase]] = Field(
        default_factory=dict
    )
    cut_roads: Hexes = ()
    cut_rails: Hexes = ()
    fallen_bridges: tuple[Hex | Hexside, ...] = ()


class Scenario(BaseScenario[Entry]):
    briefing: Annotated[str, Field(max_length=1000)] = ""
    options: Options = Options()
    attacker: Army = Army()
    defender: Army = Army()
    victory: Victory | None = None
    mines: Annotated[tuple[MineEntry, ...], Field(max_length=200)] = ()
    works: Works = Works()
    combat: CombatFile = COMBAT
    unit_types: UnitChanges = Field(default_factory=dict)


def begin(setup: Setup) -> State:
    """Refuses a faulty scenario or option, with the place and the cause."""
    file = read_scenario(Scenario, setup.scenario, GAME_ID)
    terms = _terms(file, setup)
    state = State(terms, Ground(ATLAS.build(file.map)), sequence.SEQUENCE.first())
    state.reserves = {side: Reserve(it.mines, it.pallets) for side, it in terms.armies.items()}
    if terms.victory.by == "command-post" and not file.attacker.exit:
        _open_south_edge(state)
    _build_works(state, file.works)
    _add_units(state, file)
    for number, entry in enumerate(file.mines, start=1):
        with faults_at(f"mines {number}"):
            mines.check_site(state, entry.hex, entry.road)
        state.mines += (Mine(entry.hex, entry.side, entry.road),)
    in_reserve = any(kept.mines or kept.pallets for kept in state.reserves.values())
    state.has_secrets = bool(in_reserve or state.mines or state.pallets)
    for side in Side:
        _check_army(state, side)
    _check_victory(state)
    state.moment = sequence.SEQUENCE.moment(file.start) if file.start else sequence.opening(state)
    return state


def _terms(file: Scenario, setup: Setup) -> Terms:
    typed = {find(key, Options.model_fields, "option"): it for key, it in setup.options.items()}
    printed = file.options.model_dump()
    options = validate(Options, printed | typed, "Options")
    changed = {key: str(it).lower() for key, it in options if it != printed[key]}
    changes = {type_named(type): values for type, values in file.unit_types.items()}
    chart = unit_chart(Kind, UNIT_TABLES, changes) if changes else CHART
    has_post = any(
        entry.side == Side.DEFENDER
        and entry.type in CHART
        and Trait.POST in CHART[entry.type].traits
        for entry in file.units
    )
    titles = [it for key, it in read_toml(setup.scenario).items() if fold(key) == "title"]
    return Terms(
        title=" ".join(str(titles[0]).split())[:80] if titles else "Ogre",
        briefing=" ".join(file.briefing.split()),
        options=options,
        house_rules=changed,
        armies={Side.ATTACKER: file.attacker, Side.DEFENDER: file.defender},
        victory=file.victory or Victory(by="command-post" if has_post else "points"),
        table=file.combat.table(list(Hit)),
        variants={type: kind for type, kind in chart.items() if kind != CHART[type]},
    )


def _open_south_edge(state: State) -> None:
    """A classic game's Ogre can always escape to the south (rule 1)."""
    ground = state.ground.map
    if not ground.zone(SOUTH_EDGE):
        zones = (*ground.zones, Zone(SOUTH_EDGE, tuple(ground.edge(Direction.SOUTH))))
        state.ground = Ground(replace(ground, zones=zones))
    way_out = {"exit": SOUTH_EDGE, "exit_for": "ogres"}
    state.terms.armies[Side.ATTACKER] = state.army(Side.ATTACKER).model_copy(update=way_out)


def _build_works(state: State, works: Works) -> None:
    with faults_at("works"):
        for hex in (*works.entrenchments, *works.revetments):
            state.ground.map.require(hex)
        state.entrenchments = dict(works.entrenchments)
        state.revetments = {hex: REVETMENTS[size] for hex, size in works.revetments.items()}
        for line, hexes in ((Line.ROAD, works.cut_roads), (Line.RAIL, works.cut_rails)):
            for hex in hexes:
                if line not in state.ground.laid(hex):
                    raise Unreadable(f"{hex} has no {line} to cut.")
                state.ground = state.ground.with_cut(Cut(hex, line))
        for place in works.fallen_bridges:
            if place not in state.ground.bridges:
                raise Unreadable(f"There is no bridge at {place}.")
            state.ground = state.ground.with_bridge(place, standing=False)


def _add_units(state: State, file: Scenario) -> None:
    check_units(file.units, state.ground.map, dict.fromkeys(Side, tuple(CHART)))
    numbered = list(enumerate(file.units, start=1))
    for number, entry in numbered:
        with faults_at(f"units {number} ({entry.id})"):
            _add_unit(state, entry, is_under_way=file.start is not None)
    # Carriers and Vulcans may be listed after the units that name them.
    for number, entry in numbered:
        with faults_at(f"units {number} ({entry.id})"):
            if not entry.hidden:
                condition.attach(state, state.units[entry.id], entry)
    for entry in file.units:
        if not entry.hidden and entry.vulcan is None:
            drones.adopt(state, state.units[entry.id])


def _add_unit(state: State, entry: Entry, is_under_way: bool) -> None:
    side, type = Side(find(entry.side, Side, "side")), find(entry.type, CHART, "unit type")
    kind, army = state.terms.kind(type), state.army(side)
    if entry.hex and not entry.carrier and not may_stand(state.ground, kind.mover, entry.hex):
        raise Illegal(f"It cannot stand in the {state.ground.terrain(entry.hex)} in {entry.hex}.")
    can_arrive = (army.enter and kind.move) or (army.deploy and not is_under_way)
    if not entry.hex and not entry.carrier and not can_arrive:
        raise Illegal("Give it a hex or a carrier, or give its side a deploy or enter zone.")
    if entry.hidden:
        if type not in (PALLET, ARTILLERY_DRONE) or not entry.hex:
            raise Illegal(
                "Only a pallet with a hex can be hidden: an artillery drone that is not yet set up"
                " (rule 14.01)."
            )
        state.pallets += (HiddenPallet(entry.hex, side, entry.id),)
        return
    unit = state.add(type, side, entry.hex, entry.id)
    unit.is_fixed = bool(entry.hex or entry.carrier)
    condition.mark(state, unit, entry)
    unit.scars = min(unit.damage_points, unit.worth - 1)


def _check_army(state: State, side: Side) -> None:
    army, zones = state.army(side), [zone.name for zone in state.ground.map.zones]
    with faults_at(side):
        for name in (*army.deploy, army.enter, army.exit, army.limit and army.limit.zone):
            if name:
                find(name, zones, "zone")
        for hex in filter(None, (army.base, army.front)):
            state.ground.map.require(hex)
        for type in army.for_sale:
            find(type, CHART, "unit type")
        if (army.armor or army.squads) and not (army.deploy or army.enter):
            raise Unreadable("It has a force to buy, so it needs a deploy or enter zone.")
    for name, force in army.forces.items():
        with faults_at(side, "forces", name):
            for type in force:
                find(type, [*army.for_sale, forces.TEAM_MISSILES], "unit type for sale")
            forces.replace_bought(trial := view_of(state, side), side, force)
            forces.check(trial, side)
            if not any(unit.bought for unit in trial.force(side)):
                raise Unreadable("It has no units.")


def _check_victory(state: State) -> None:
    victory = state.terms.victory
    has_post = any(unit.has(Trait.POST) for unit in state.force(Side.DEFENDER))
    if victory.by == "command-post" and not has_post:
        raise Unreadable("Scenario, victory: The defender needs a command-post among the units.")
    for number, objective in enumerate(victory.objectives, start=1):
        with faults_at("victory", f"objectives {number}"):
            if objective.hex:
                state.ground.map.require(objective.hex)
            elif (id := find(objective.unit or "", state.units, "unit")) != objective.unit:
                raise Unreadable(f"Write the unit as {id}.")
