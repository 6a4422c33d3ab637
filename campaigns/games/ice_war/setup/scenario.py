"""A scenario file, and the position that it opens with."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Illegal
from campaigns.core.files import AnyCase, faults_at, field_name, read_data, read_scenario, validate
from campaigns.core.rules import Setup
from campaigns.games.ice_war import PACKAGE
from campaigns.games.ice_war.model.chart import Side, build_chart
from campaigns.games.ice_war.model.state import SEQUENCE, State
from campaigns.games.ice_war.model.terms import Options, Terms
from campaigns.games.ice_war.model.terrain import ATLAS, TUNDRA, Terrain
from campaigns.games.ice_war.rules import secrecy, victory
from campaigns.games.ice_war.rules.combat.odds import CombatResult
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.setup.units import Entry, field_units
from campaigns.wargame.combat import CombatFile
from campaigns.wargame.map_files import MapFile
from campaigns.wargame.scenario import BaseScenario
from campaigns.wargame.units import UnitChanges

GAME_ID = "ice-war"
_LEAST_TUNDRA = 12
"""Enough for every US counter, at three to a hex."""


class Scenario(BaseScenario[Entry]):
    map: MapFile = MapFile(base="north-slope")
    options: dict[str, Any] = Field(default_factory=dict)
    combat: CombatFile | None = None
    unit_types: dict[Annotated[Side, AnyCase], UnitChanges] = Field(default_factory=dict)


def opening(setup: Setup) -> State:
    scenario = read_scenario(Scenario, setup.scenario, GAME_ID)
    given = {field_name(key): it for key, it in (*scenario.options.items(), *setup.options.items())}
    terms = Terms(
        validate(Options, given, "Options"),
        build_chart(scenario.unit_types),
        (scenario.combat or _own_combat_file()).table(list(CombatResult)),
    )
    state = State(terms, ATLAS.build(scenario.map))
    if scenario.start:
        state.now, state.staged = SEQUENCE.moment(scenario.start), True
        field_units(state, scenario.units)
        settle(Play(state, LoadedDice()))
        secrecy.note_who_begins_clear(state)
    elif scenario.units:
        with faults_at("units"):
            raise Illegal(
                'A scenario that places units needs a start, as in start = {side = "esa"}.'
            )
    elif not state.map.having(Terrain.OILFIELD) or len(state.map.having(*TUNDRA)) < _LEAST_TUNDRA:
        with faults_at("map"):
            raise Illegal(
                f"It needs an oilfield, and {_LEAST_TUNDRA} hexes of tundra for the US to set up"
                " on (rule 4.5)."
            )
    else:
        state.preparing = list(Side)
    return state


def settle(play: Play) -> None:
    """Bring a position that was made by hand into line with the rules, without rolling a die."""
    state = play.state
    secrecy.make_contact(play)
    for unit in state.units:
        if unit.hex and not unit.hidden:
            play.count(unit)
    victory.check_sudden_end(play)


@cache
def _own_combat_file() -> CombatFile:
    return validate(CombatFile, read_data(PACKAGE, "data/combat"), "Combat table")
