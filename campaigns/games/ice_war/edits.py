"""A GM's changes to the position. Each is reported only to those who could see what it touches."""

from collections.abc import Callable, Sequence

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import find
from campaigns.core.orders.words import Words
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.state import IDLE, State, Unit
from campaigns.games.ice_war.model.terrain import Terrain
from campaigns.games.ice_war.orders import MOST_AT_ONCE
from campaigns.games.ice_war.rules import secrecy
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.setup import scenario
from campaigns.wargame.orders import read_hex

NOTATION = (
    "place SIDE TYPE [HEX]",
    "move UNIT HEX",
    "remove UNIT",
    "terrain HEX ice|tundra|water|mud|oilfield|destroyed-oilfield",
    "missiles LAUNCHER N [TYPE]",
    "refresh UNIT",
    "locate",
)


def edit(state: State, text: str) -> Sequence[Event]:
    if state.result:
        raise Illegal("The game is over. Roll it back before changing the position.")
    if state.preparing or state.question:
        raise Illegal("Wait until the players have made the choice that the game is waiting for.")
    play, words = Play(state, LoadedDice()), Words(text)
    _EDITS[words.keyword(_EDITS, "edit")](play, words)
    scenario.settle(play)
    return play.events


def _unit(state: State, words: Words) -> Unit:
    return state.unit(find(words.word("a unit"), (unit.id for unit in state.everyone()), "unit"))


def _report(play: Play, unit: Unit, text: str) -> None:
    if unit.hex and not unit.hidden:
        play.say(text)
    else:
        play.tell(unit.side, text)


def _place(play: Play, words: Words) -> None:
    state = play.state
    side = Side(words.keyword(Side, "side"))
    spec = state.terms.types(side)[words.keyword(scenario.unit_types(state.terms, side), "type")]
    hex = read_hex(words) if spec.has_counter else None
    words.end()
    if spec.type is Kind.COMMAND_SLED and any(it.type is spec.type for it in state.units):
        raise Illegal("The ESA has only one Command Sled (rule 4.3).")
    newcomer = Unit(spec.code, side, spec.type)
    if fault := state.terms.exclusion(spec) or (
        hex and scenario.footing_fault(state, newcomer, hex)
    ):
        raise Illegal(fault)
    unit = play.recruit(spec)
    unit.hex, unit.hidden = hex, side is Side.ESA and hex == state.stack_hex
    if hex and not unit.hidden:
        play.show([unit])
    _report(
        play, unit, f"The GM places {play.titled([unit])} {f'at {hex}' if hex else 'in orbit'}."
    )


def _move(play: Play, words: Words) -> None:
    """A hidden ESA unit takes its whole stack with it."""
    state = play.state
    unit = _unit(state, words)
    words.accept("to")
    hex = read_hex(words)
    words.end()
    if not unit.hex:
        raise Illegal(f"{unit.id} is not on the map. Remove it and place another.")
    party = state.stack if unit in state.stack else [unit]
    for member in party:
        if fault := scenario.footing_fault(state, member, hex):
            raise Illegal(fault)
    if unit in state.stack:
        state.trail = []
    for member in party:
        member.hex = hex
    _report(play, unit, f"The GM moves {play.titled(party)} to {hex}.")


def _remove(play: Play, words: Words) -> None:
    state = play.state
    unit = _unit(state, words)
    words.end()
    _report(play, unit, f"The GM removes {play.titled([unit])}.")
    state.remove(unit)
    for transport in state.units:
        if transport.cargo is unit:
            transport.cargo, transport.cargo_seen = None, False
    if unit.type is Kind.COMMAND_SLED and state.stack_hex:
        secrecy.locate(play, "having no Command Sled (rule 13.2 H)")
    elif unit.type is Kind.COMMAND_SLED:
        for waiting in state.stack:
            waiting.hidden = False


def _terrain(play: Play, words: Words) -> None:
    state = play.state
    hex = state.map.require(read_hex(words))
    terrain = words.keyword(Terrain, "terrain")
    words.end()
    trial = State(state.terms, state.map.with_terrain({hex: terrain}))
    for unit in state.at(hex):
        if fault := scenario.footing_fault(trial, unit, hex):
            raise Illegal(f"{fault} Move or remove it first.")
    state.map = trial.map
    play.say(f"The GM makes {hex} {terrain.replace('-', ' ')}.")


def _missiles(play: Play, words: Words) -> None:
    unit, count = _unit(play.state, words), words.number("the missiles")
    kind = scenario.missile_type(play.state.terms, unit, " ".join(words.rest()) or Kind.MISSILE)
    if not 0 <= count <= MOST_AT_ONCE:
        raise Illegal(f"A launcher may be given 0 to {MOST_AT_ONCE} missiles.")
    missiles.stock(unit, kind, count - unit.missiles.get(kind, 0))
    play.tell(unit.side, f"The GM sets {unit.id}'s stock of the {kind} to {count}.")


def _refresh(play: Play, words: Words) -> None:
    unit = _unit(play.state, words)
    words.end()
    if unit.activity.aim:
        missiles.stock(unit, unit.activity.aim.missile, 1)
    unit.activity = IDLE
    _report(play, unit, f"The GM lets {unit.id} act again this turn.")


def _locate(play: Play, words: Words) -> None:
    words.end()
    if not play.state.stack_hex:
        raise Illegal("There is no hidden stack on the map.")
    secrecy.locate(play, "by the GM")


_EDITS: dict[str, Callable[[Play, Words], None]] = {
    "place": _place,
    "move": _move,
    "remove": _remove,
    "terrain": _terrain,
    "missiles": _missiles,
    "refresh": _refresh,
    "locate": _locate,
}
