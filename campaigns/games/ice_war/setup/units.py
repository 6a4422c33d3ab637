"""The units that a scenario or a GM places, and where they could be."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from campaigns.core.errors import Illegal
from campaigns.core.files import faults_at
from campaigns.core.names import find, fold
from campaigns.games.ice_war.model.chart import (
    LAUNCHERS,
    MISSILES,
    PASSENGERS,
    SYNONYMS,
    Kind,
    Side,
    unit_types,
)
from campaigns.games.ice_war.model.state import Stage, State, Unit
from campaigns.games.ice_war.model.terms import LEARNING_STACK, Terms
from campaigns.games.ice_war.model.terrain import DEADHORSE, Mobility, Terrain
from campaigns.games.ice_war.rules import sequence
from campaigns.games.ice_war.rules.blanks import MOST_AT_ONCE, RESERVED
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.movement.transport import embark
from campaigns.wargame.hexes import Hex
from campaigns.wargame.units import UnitEntry, check_units

_Stock = Annotated[
    dict[str, Annotated[int, Field(ge=0, le=MOST_AT_ONCE, strict=True)]],
    BeforeValidator(lambda value: value if isinstance(value, Mapping) else {"missile": value}),
]


class Entry(UnitEntry):
    aboard: str | None = None
    reinforcement: bool = False
    missiles: _Stock = Field(default_factory=dict)
    """A number of standard missiles, or a number for each type."""

    @field_validator("type")
    @classmethod
    def _by_any_name(cls, typed: str) -> str:
        return str(SYNONYMS.get(typed, typed))


def footing_fault(state: State, unit: Unit, hex: Hex) -> str | None:
    """Why the unit could never be in this hex, if it could not."""
    spec, terrain = state.terms.spec(unit), state.map[state.map.require(hex)]
    stuck = spec.mobility is Mobility.SLED and terrain != Terrain.WATER
    if not spec.has_counter:
        return f"A {spec.title} is in orbit, and has no hex (rule 3.1)."
    if not spec.may_enter(terrain) and not stuck:
        return f"{spec.title} {unit.id} cannot be on {terrain} at {hex} (rule 7.4)."
    others = [it for it in state.at(hex) if it is not unit]
    if any(it.side is not unit.side and Kind.VERTOL not in (it.type, unit.type) for it in others):
        return f"The enemy is in {hex} (rule 9.0)."
    if state.terms.options.learning and len(others) >= LEARNING_STACK:
        return f"{hex} would hold more than {LEARNING_STACK} units (rule 9.0)."
    return None


def missile_type(terms: Terms, unit: Unit, typed: str) -> Kind:
    if unit.type not in LAUNCHERS:
        raise Illegal("Only missile sleds and orbital platforms carry missiles (rule 12.1).")
    types = terms.types(unit.side)
    spec = types[find(typed, [kind for kind in types if kind in MISSILES], "missile type")]
    if exclusion := terms.exclusion(spec):
        raise Illegal(exclusion)
    return spec.type


def field_units(state: State, entries: tuple[Entry, ...]) -> None:
    types = {str(side): unit_types(side) for side in Side}
    check_units(entries, state.map, types)
    places = {it.id: f"units {number} ({it.id})" for number, it in enumerate(entries, start=1)}
    for entry in entries:
        with faults_at(places[entry.id]):
            state.units.append(_unit(state, entry))
    for entry in entries:
        with faults_at(places[entry.id]):
            if entry.aboard is not None:
                _board(state, state.unit(entry.id), entry.aboard)
    for unit in state.units:
        with faults_at(places[unit.id]):
            _check_whereabouts(state, unit)
    with faults_at("start"):
        if state.now.phase not in (Stage.MOVE, Stage.FIRE) and not sequence.may_decide(state):
            raise Illegal(
                f'That side has nothing to do in the phase "{state.now.phase}" (rule 6.0).'
            )


def _unit(state: State, entry: Entry) -> Unit:
    unit = Unit(entry.id, Side(entry.side), Kind(entry.type), entry.hex, hidden=entry.hidden)
    unit.reinforcement, spec = entry.reinforcement, state.terms.spec(unit)
    if fold(entry.id) in RESERVED:
        raise Illegal("That id is a word of the notation. Choose another.")
    if fault := state.terms.exclusion(spec) or (
        entry.hex and footing_fault(state, unit, entry.hex)
    ):
        raise Illegal(fault)
    if sum(map(bool, (entry.hex, entry.aboard, entry.reinforcement))) > 1:
        raise Illegal("Give only one of hex, aboard and reinforcement.")
    if entry.reinforcement and (unit.side is Side.ESA or not spec.has_counter):
        raise Illegal("Only US units that go on the map can be reinforcements (rule 17.2).")
    town = state.map.site(DEADHORSE)
    if entry.reinforcement and (not town or state.map[town] == Terrain.ICE):
        raise Illegal(
            "Reinforcements arrive at Deadhorse (rule 17.4). Put it on the map's tundra, as in"
            ' sites = { deadhorse = "0505" }.'
        )
    for typed, count in entry.missiles.items():
        missiles.stock(unit, missile_type(state.terms, unit, typed), count)
    return unit


def _board(state: State, passenger: Unit, typed: str) -> None:
    transport = state.unit(find(typed, (it.id for it in state.army(passenger.side)), "transport"))
    if passenger.type not in PASSENGERS.get(transport.type, ()) or transport.cargo:
        raise Illegal(f"{transport.id} cannot carry it (rule 7.5.4).")
    if transport.reinforcement:
        raise Illegal("Reinforcements cannot arrive loaded (rule 17.4).")
    embark(state, passenger, transport)


def _check_whereabouts(state: State, unit: Unit) -> None:
    entering = unit.side == state.now.side == Side.ESA and state.now.phase == Stage.MOVE
    if state.terms.spec(unit).has_counter and not (unit.hex or unit.reinforcement or entering):
        raise Illegal("It needs a hex, or a transport to be aboard.")
    if unit.hidden and unit.side is Side.US and unit.type is Kind.VERTOL:
        raise Illegal("A VERTOL is always face-up (rule 20.1).")
    if unit.side is Side.ESA:
        sleds = state.having(Kind.COMMAND_SLED)
        if len(sleds) > 1:
            raise Illegal("The ESA has only one Command Sled (rule 4.3).")
        if unit.hidden and not any(it.hidden and it.hex == unit.hex for it in sleds):
            raise Illegal("A hidden unit must be with the hidden Command Sled (rule 13.1).")
