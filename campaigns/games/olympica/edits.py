"""A GM's changes to the position. What concerns a face-down counter is told only to the Web."""

from dataclasses import replace
from random import Random
from typing import Annotated

from pydantic import RootModel

from campaigns.core.errors import Illegal
from campaigns.core.events import ALL_SEEING
from campaigns.core.files import validate
from campaigns.core.names import find, lookup
from campaigns.core.orders.blanks import Flag, Number, OneOf, Word
from campaigns.core.orders.order import order
from campaigns.games.olympica.model import phases
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Counter, Kind, Side, Spot, Terrain, Tunnel, Unit
from campaigns.games.olympica.rules.offers import ASpot
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.setup import scenario
from campaigns.wargame.blanks import AHex
from campaigns.wargame.edits import REMOVE, Edit, RemoveUnit
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Fact
from campaigns.wargame.units import UnitId, free_id

_ON_OR_OFF = ("on", "off")
_MARKS = ("dust", "hidden", "moved", "fired")

_SEED_BITS = 53
"""Too many to search through, yet exact in JSON."""


@order("place {kind} {spot} [as {id}] [{hidden}]")
class PlaceUnit(Edit[Play]):
    kind: Annotated[Kind, OneOf("unit type", among=Kind, shown="TYPE")]
    spot: Annotated[Spot, ASpot()]
    id: Annotated[str | None, Word("an id")] = None
    hidden: Annotated[bool, Flag("hidden")] = False

    def make(self, play: Play) -> None:
        id = free_id(play.state.terms.chart[self.kind].prefix, _counters(play))
        if self.id is not None:
            id = validate(RootModel[UnitId], self.id, "Id").root
            scenario.check_id(id)
            if lookup(id, _counters(play)):
                raise Illegal(f"Another unit is called {id}.")
        _put(play, unit := Counter(id, self.kind).at(self.spot, self.hidden))
        _tell(play, unit, f"The GM places {play.name(unit)} at {self.spot}.", unit.hex)


@order("move {unit} (to) {spot}")
class MoveUnit(Edit[Play]):
    unit: Annotated[str, Word("a unit")]
    spot: Annotated[Spot, ASpot()]

    def make(self, play: Play) -> None:
        state, counter = play.state, _counter(play, self.unit)
        secret = phases.is_opening(state.now) and not state.terms.face_up
        arriving = counter.at(self.spot, hidden=secret and counter.type.side is Side.WEB)
        unit = state.units.get(counter.id, arriving)
        _put(play, unit := replace(unit, hex=self.spot.hex, underground=self.spot.underground))
        _tell(play, unit, f"The GM moves {unit.id} to {self.spot}.", unit.hex)


@order(REMOVE)
class Remove(RemoveUnit[Play]):
    def make(self, play: Play) -> None:
        counter = _counter(play, self.unit)
        text = f"The GM removes {counter.id}."
        if counter in play.state.reserve:
            play.state.reserve.remove(counter)
            play.tell(counter.type.side, Fact.EDIT, text)
        else:
            _tell(play, play.state.units.pop(counter.id), text)


@order(
    "set {unit} {key} {value}", help=[f"set UNIT {'|'.join(_MARKS)} on|off", "set UNIT type TYPE"]
)
class SetProperty(Edit[Play]):
    unit: Annotated[str, Word("a unit")]
    key: Annotated[str, OneOf("property", among=(*_MARKS, "type"))]
    value: Annotated[str, OneOf("setting", among=lambda key: _ON_OR_OFF if key in _MARKS else Kind)]

    def make(self, play: Play) -> None:
        units, on = play.view(ALL_SEEING).units, self.value == "on"
        unit = units[find(self.unit, units, "unit on the map")]
        if self.key == "type":
            unit = replace(unit, type=Kind(self.value), side=Kind(self.value).side)
        else:
            unit = {
                "dust": replace(unit, dust=on),
                "hidden": replace(unit, hidden=on),
                "moved": replace(unit, moved=on, spent=0),
                "fired": replace(unit, fired=on),
            }[self.key]
        _put(play, unit)
        _tell(play, unit, f"The GM sets {self.key} to {self.value} for {unit.id}.")


@order("terrain {hex} {terrain}")
class SetTerrain(Edit[Play]):
    hex: Annotated[Hex, AHex()]
    terrain: Annotated[Terrain, OneOf("terrain", among=Terrain)]

    def make(self, play: Play) -> None:
        play.state.ground = play.state.ground.with_terrain({self.hex: self.terrain.value})
        view = play.view(ALL_SEEING)
        for unit in view.at(Spot(self.hex)):
            scenario.check_fit(view, unit)
        play.say(Fact.EDIT, f"The GM makes {self.hex} {self.terrain}.", at=self.hex)


@order("tunnel {hex} {kind}")
class SetTunnel(Edit[Play]):
    hex: Annotated[Hex, AHex()]
    kind: Annotated[str, OneOf("kind of tunnel", among=(*Tunnel, "none"))]

    def make(self, play: Play) -> None:
        state, hex = play.state, play.state.ground.require(self.hex)
        if isinstance(self.kind, Tunnel):
            state.tunnels[hex] = state.fixed_tunnels[hex] = self.kind
            play.say(Fact.EDIT, f"The GM places a {self.kind.label} at {hex}.", at=hex)
            return
        if below := play.view(ALL_SEEING).at(Spot(hex).below):
            raise Illegal(f"{below[0].id} is in that tunnel. Move it out first.")
        state.tunnels.pop(hex, None)
        state.fixed_tunnels.pop(hex, None)
        play.say(Fact.EDIT, f"The GM removes any tunnel at {hex}.", at=hex)


@order("turns {last}")
class SetLastTurn(Edit[Play]):
    last: Annotated[int, Number("the last turn", shown="NUMBER")]

    def make(self, play: Play) -> None:
        if not (now := play.state.now.turn) <= self.last <= scenario.MAX_TURNS:
            raise Illegal(f"The last turn may be {now} to {scenario.MAX_TURNS}.")
        play.state.terms = replace(play.state.terms, turns=self.last)
        play.say(Fact.EDIT, f"The GM makes turn {self.last} the last.")


@order("compulsion {setting}")
class SetCompulsion(Edit[Play]):
    setting: Annotated[str, OneOf("setting", among=_ON_OR_OFF)]

    def make(self, play: Play) -> None:
        play.state.disabled = self.setting == "off"
        play.say(Fact.EDIT, f"The GM turns the Web of Compulsion {self.setting}.")


@order("seed {word}", help=[])
class Reseed(Edit[Play]):
    """Or a suggested set-up would hide the Generator where it was found before a rollback."""

    word: Annotated[str, Word("any word")]

    def make(self, play: Play) -> None:
        play.state.seed = Random(self.word).getrandbits(_SEED_BITS)


def _tell(play: Play, unit: Unit, text: str, at: Hex | None = None) -> None:
    setting_up = play.state.now.phase in (Stage.FORCES, Stage.SETUP)
    if unit.hidden or (setting_up and unit.side is Side.WEB):
        play.tell(Side.WEB, Fact.EDIT, text, at)
    else:
        play.say(Fact.EDIT, text, unit.side, at)


def _counters(play: Play) -> dict[str, Counter]:
    view = play.view(ALL_SEEING)
    placed = [unit.counter for unit in view.units.values()]
    return {it.id: it for it in (*placed, *view.reserve)}


def _counter(play: Play, typed: str) -> Counter:
    counters = _counters(play)
    counter = counters[find(typed, counters, "unit")]
    if counter in play.view().falling:
        raise Illegal(f"{counter.id} is in a drop. Edit it once it has landed or been recalled.")
    return counter


def _put(play: Play, unit: Unit) -> None:
    state = play.state
    scenario.check_fit(play.view(ALL_SEEING), unit)
    if unit.type is Kind.GENERATOR:
        for other in _counters(play).values():
            if other.type is Kind.GENERATOR and other.id != unit.id:
                raise Illegal(f"The Web has only one Generator. Move or remove {other.id}.")
    aimed = {Spot(hex) for drop in state.drops for _, hex in drop}
    if unit.side is Side.UN and unit.spot in aimed:
        raise Illegal(f"A drop is aimed at {unit.spot}, and units may not stack (rule 9.0).")
    state.reserve = [counter for counter in state.reserve if counter.id != unit.id]
    state.put(unit)
