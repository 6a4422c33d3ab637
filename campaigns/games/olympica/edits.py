"""A GM's changes to the position. What concerns a face-down counter is told only to the Web."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pydantic import RootModel

from campaigns.core.errors import Illegal
from campaigns.core.events import ALL_SEEING, Event
from campaigns.core.files import validate
from campaigns.core.names import find, lookup
from campaigns.core.orders.words import Words
from campaigns.games.olympica.model import phases
from campaigns.games.olympica.model.pieces import Counter, Kind, Side, Spot, Terrain, Tunnel, Unit
from campaigns.games.olympica.model.state import State
from campaigns.games.olympica.orders import read_spot
from campaigns.games.olympica.rules import agenda, victory
from campaigns.games.olympica.setup import scenario
from campaigns.games.olympica.view import View, view_of
from campaigns.wargame.orders import read_hex
from campaigns.wargame.secrets import private, public
from campaigns.wargame.units import UnitId, free_id

NOTATION = (
    "place TYPE HEX [as ID] [hidden]",
    "move UNIT HEX",
    "remove UNIT",
    "set UNIT dust|hidden|moved|fired on|off",
    "set UNIT type TYPE",
    "terrain HEX clear|incline|cliff",
    "tunnel HEX mouth|deep|drilled|none",
    "turns NUMBER",
    "compulsion on|off",
)


def edit(state: State, text: str) -> list[Event]:
    if state.question:
        raise Illegal(
            f"The {state.acting.label} must first {agenda.wording(state.question)}. Edit then."
        )
    words = Words(text)
    event = _EDITS[words.keyword(_EDITS, "edit")](state, view_of(state, ALL_SEEING), words)
    state.reached = state.reached or victory.is_held(view_of(state, ALL_SEEING))
    return [event]


def _told(state: State, unit: Unit, text: str) -> Event:
    setting_up = state.now.phase in (phases.Stage.FORCES, phases.Stage.SETUP)
    secret = unit.hidden or (setting_up and unit.side is Side.WEB)
    return private(Side.WEB, text) if secret else public(text)


def _counters(view: View) -> dict[str, Counter]:
    placed = [unit.counter for unit in view.units.values()]
    return {it.id: it for it in (*placed, *view.reserve)}


def _counter(view: View, words: Words) -> Counter:
    counters = _counters(view)
    counter = counters[find(words.word("a unit"), counters, "unit")]
    if counter in view.falling:
        raise Illegal(f"{counter.id} is in a drop. Edit it once it has landed or been recalled.")
    return counter


def _put(state: State, view: View, unit: Unit) -> None:
    scenario.check_fit(view, unit)
    if unit.type is Kind.GENERATOR:
        for other in _counters(view).values():
            if other.type is Kind.GENERATOR and other.id != unit.id:
                raise Illegal(f"The Web has only one Generator. Move or remove {other.id}.")
    aimed = {Spot(hex) for drop in view.drops for _, hex in drop}
    if unit.side is Side.UN and unit.spot in aimed:
        raise Illegal(f"A drop is aimed at {unit.spot}, and units may not stack (rule 9.0).")
    state.reserve = [counter for counter in state.reserve if counter.id != unit.id]
    state.put(unit)


def _place(state: State, view: View, words: Words) -> Event:
    kind, spot = Kind(words.keyword(Kind, "unit type")), read_spot(words)
    id = free_id(view.terms.chart[kind].prefix, _counters(view))
    if words.accept("as"):
        id = validate(RootModel[UnitId], words.word("an id"), "Id").root
        scenario.check_id(id)
        if lookup(id, _counters(view)):
            raise Illegal(f"Another unit is called {id}.")
    unit = Counter(id, kind).at(spot, hidden=words.accept("hidden"))
    words.end()
    _put(state, view, unit)
    return _told(state, unit, f"The GM places {view.stats(unit).title} {id} at {spot}.")


def _move(state: State, view: View, words: Words) -> Event:
    counter = _counter(view, words)
    words.accept("to")
    spot = read_spot(words)
    words.end()
    secret = (
        counter.type.side is Side.WEB and phases.is_opening(view.now) and not view.terms.face_up
    )
    unit = view.units.get(counter.id) or counter.at(spot, hidden=secret)
    unit = replace(unit, hex=spot.hex, underground=spot.underground)
    _put(state, view, unit)
    return _told(state, unit, f"The GM moves {unit.id} to {spot}.")


def _remove(state: State, view: View, words: Words) -> Event:
    counter = _counter(view, words)
    words.end()
    text = f"The GM removes {counter.id}."
    if counter in state.reserve:
        state.reserve.remove(counter)
        return private(counter.type.side, text)
    return _told(state, state.units.pop(counter.id), text)


def _set(state: State, view: View, words: Words) -> Event:
    unit = view.units[find(words.word("a unit"), view.units, "unit on the map")]
    key = words.keyword(["dust", "hidden", "moved", "fired", "type"], "property")
    if key == "type":
        kind = Kind(value := words.keyword(Kind, "unit type"))
        changed = replace(unit, type=kind, side=kind.side)
    else:
        on = (value := words.keyword(["on", "off"], "setting")) == "on"
        changed = {
            "dust": replace(unit, dust=on),
            "hidden": replace(unit, hidden=on),
            "moved": replace(unit, moved=on, spent=0),
            "fired": replace(unit, fired=on),
        }[key]
    words.end()
    _put(state, view, changed)
    return _told(state, changed, f"The GM sets {key} to {value} for {unit.id}.")


def _terrain(state: State, view: View, words: Words) -> Event:
    hex, terrain = read_hex(words), words.keyword(Terrain, "terrain")
    words.end()
    ground = state.ground.with_terrain({hex: terrain})
    for unit in view.at(Spot(hex)):
        scenario.check_fit(replace(view, ground=ground), unit)
    state.ground = ground
    return public(f"The GM makes {hex} {terrain}.")


def _tunnel(state: State, view: View, words: Words) -> Event:
    hex = view.ground.require(read_hex(words))
    kind = words.keyword([*Tunnel, "none"], "kind of tunnel")
    words.end()
    if kind != "none":
        state.tunnels[hex] = state.fixed_tunnels[hex] = Tunnel(kind)
        return public(f"The GM places a {Tunnel(kind).label} at {hex}.")
    if below := view.at(Spot(hex).below):
        raise Illegal(f"{below[0].id} is in that tunnel. Move it out first.")
    state.tunnels.pop(hex, None)
    state.fixed_tunnels.pop(hex, None)
    return public(f"The GM removes any tunnel at {hex}.")


def _turns(state: State, view: View, words: Words) -> Event:
    turns = words.number("the last turn")
    words.end()
    if not view.now.turn <= turns <= scenario.MAX_TURNS:
        raise Illegal(f"The last turn may be {view.now.turn} to {scenario.MAX_TURNS}.")
    state.terms = replace(state.terms, turns=turns)
    return public(f"The GM makes turn {turns} the last.")


def _compulsion(state: State, view: View, words: Words) -> Event:
    setting = words.keyword(["on", "off"], "setting")
    words.end()
    state.disabled = setting == "off"
    return public(f"The GM turns the Web of Compulsion {setting}.")


_EDITS: Mapping[str, Callable[[State, View, Words], Event]] = {
    "place": _place,
    "move": _move,
    "remove": _remove,
    "set": _set,
    "terrain": _terrain,
    "tunnel": _tunnel,
    "turns": _turns,
    "compulsion": _compulsion,
}
