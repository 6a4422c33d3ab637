"""The GM's changes, which also settle whatever the rules leave to a referee."""

from dataclasses import replace
from typing import Annotated, ClassVar

from campaigns.core.errors import Illegal
from campaigns.core.files import read_options, validate
from campaigns.core.names import counted, listing, lookup
from campaigns.core.orders.blanks import Flag, Number, OneOf, Several, Word
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import TYPE_NAMES, Mover, Side
from campaigns.games.ogre.model.ground import RIDGE, STREAM, Cut, Ground, Line, Terrain
from campaigns.games.ogre.model.state import HiddenPallet, Mine, State
from campaigns.games.ogre.model.terrain import may_stand
from campaigns.games.ogre.rules import mines
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.gate import UnitId
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.rules.tasks.engineering import MOST_ENTRENCHED
from campaigns.games.ogre.rules.tasks.jobs import TURN
from campaigns.games.ogre.setup.condition import Condition, attach, mark
from campaigns.games.ogre.setup.scenario import REVETMENTS
from campaigns.wargame.blanks import AHex
from campaigns.wargame.edits import MOVE, REMOVE, Edit, MoveUnit, RemoveUnit
from campaigns.wargame.hexes import Hex, Hexside, is_hex
from campaigns.wargame.play import Fact

_SIZES = {**REVETMENTS, "none": 0}
_Side = Annotated[Side, OneOf("side", among=Side, shown="SIDE")]
_Hex = Annotated[Hex, AHex()]


@order("place {side} {type} (to|at) {hex}")
class PlaceUnit(Edit[Play]):
    side: _Side
    type: Annotated[str, OneOf("unit type", among=TYPE_NAMES, shown="TYPE")]
    hex: _Hex

    def make(self, play: Play) -> None:
        state, type = play.state, TYPE_NAMES[self.type]
        _require_footing(state, state.terms.kind(type).mover, self.hex)
        unit = state.add(type, self.side, self.hex)
        text = f"The {unit.side} gains {unit.name} in {unit.hex}."
        play.say(Fact.EDIT, text, unit.side, unit.hex)


@order(MOVE)
class PutUnit(MoveUnit[Play]):
    def make(self, play: Play) -> None:
        unit = play.state.unit(self.unit)
        _require_footing(play.state, unit.kind.mover, self.hex)
        play.state.put(unit, self.hex)
        unit.carrier = unit.berth = unit.approach = unit.activity.hazard = None
        play.say(Fact.EDIT, f"{unit.name} is put in {unit.hex}.", unit.side, unit.hex)


@order(REMOVE)
class Remove(RemoveUnit[Play]):
    def make(self, play: Play) -> None:
        unit = play.state.unit(self.unit)
        damage.remove(play.state, unit)
        play.state.losses[unit.side] += unit.worth
        points = counted(unit.worth, "point")
        play.say(Fact.EDIT, f"{unit.name} is removed, and scores {points} as a loss.", unit.side)


@order("set {unit} {values}", help=["set UNIT KEY=VALUE ..."])
class SetCondition(Edit[Play]):
    unit: UnitId
    values: Annotated[tuple[str, ...], Several(Word("KEY=VALUE"))]

    def make(self, play: Play) -> None:
        unit, given = play.state.unit(self.unit), read_options([" ".join(self.values)])
        condition = validate(Condition, given, unit.id)
        mark(play.state, unit, condition)
        attach(play.state, unit, condition)
        if unit.is_ogre and not unit.treads and not unit.guns:
            raise Illegal(f'That would leave {unit.id} dead. Use "remove {unit.id}".')
        values = listing(f"{key} {value}" for key, value in given.items())
        play.say(Fact.EDIT, f"{unit.name} now has {values}.", unit.side)


@order("terrain {hex} {kind}")
class SetTerrain(Edit[Play]):
    hex: _Hex
    kind: Annotated[Terrain, OneOf("terrain", among=Terrain, shown="KIND")]

    def make(self, play: Play) -> None:
        state, hex = play.state, play.state.ground.map.require(self.hex)
        state.ground = state.ground.with_terrain(hex, self.kind).with_bridge(hex, standing=True)
        for unit in state.stack(hex):
            if not may_stand(state.ground, unit.kind.mover, hex):
                raise Illegal(f"{unit.id} could not stand there. Move it first.")
        play.say(Fact.EDIT, f"{hex} is now {self.kind.replace('-', ' ')}.", at=hex)


@order(
    "add {kind} {at}",
    help=["add|clear ridge|stream|road|rail|ramp HEX-HEX", "add|clear bridge HEX|HEX-HEX"],
)
class AddFeature(Edit[Play]):
    kind: Annotated[str, OneOf("feature", among=(RIDGE, STREAM, *Line, "ramp", "bridge"))]
    at: Annotated[str, Word("a hexside")]
    present: ClassVar[bool] = True

    def make(self, play: Play) -> None:
        play.state.ground = self._changed(play.state.ground)
        verb = "added" if self.present else "taken away"
        play.say(Fact.EDIT, f"The {self.kind} at {self.at} is {verb}.")

    def _changed(self, ground: Ground) -> Ground:
        kind, present = self.kind, self.present
        if kind == "bridge" and is_hex(self.at):
            hex = Hex.parse(self.at)
            if hex not in ground.bridges and hex not in ground.fallen:
                raise Illegal(f"No river bridge was ever in {hex}. Add roads across its hexsides.")
            return ground.with_bridge(hex, present)
        side = Hexside(*map(ground.map.require, Hexside.parse(self.at)))
        if kind == "bridge":
            if STREAM not in ground.map.between(*side):
                raise Illegal(f"There is no stream at {side}.")
            ground = ground.with_bridge(side, present)
            needs_span = present and side not in ground.bridges
            return replace(ground, spans=(*ground.spans, *[side] * needs_span))
        if kind == "ramp":
            others = [it for it in ground.ramps if it != side]
            return replace(ground, ramps=(*others, *[side] * present))
        change = ground.map.with_route if lookup(kind, Line) else ground.map.with_border
        return replace(ground, map=change(kind, side, present))


@order("clear {kind} {at}", help=())
class ClearFeature(AddFeature):
    present = False


@order("cut {line} {hex}", help=["cut|mend road|rail HEX"])
class CutLine(Edit[Play]):
    line: Annotated[Line, OneOf("line", among=Line)]
    hex: _Hex

    def make(self, play: Play) -> None:
        play.state.ground = self._with_cut(play.state.ground, present=True)
        play.say(Fact.EDIT, f"The {self.line} in {self.hex} is cut.", at=self.hex)

    def _with_cut(self, ground: Ground, present: bool) -> Ground:
        if self.line not in ground.laid(ground.map.require(self.hex)):
            raise Illegal(f"{self.hex} has no {self.line}.")
        return ground.with_cut(Cut(self.hex, self.line), present)


@order("mend {line} {hex}", help=())
class MendLine(CutLine):
    def make(self, play: Play) -> None:
        line, hex, ground = self.line, self.hex, self._with_cut(play.state.ground, present=False)
        if line is Line.ROAD and ground.is_damaged(hex) and hex not in ground.cleared:
            ground = replace(ground, cleared=(*ground.cleared, hex))
        if line not in ground.lines(hex):
            raise Illegal(
                f'The state of {hex} blocks its {line}. Change that with "terrain" first.'
            )
        play.state.ground = ground
        play.say(Fact.EDIT, f"The {line} in {hex} is open.", at=hex)


@order("entrenchment {hex} {squads}")
class SetEntrenchment(Edit[Play]):
    hex: _Hex
    squads: Annotated[int, Number("squads", within=range(MOST_ENTRENCHED + 1))]

    def make(self, play: Play) -> None:
        hex = play.state.ground.map.require(self.hex)
        _set_works(play.state.entrenchments, hex, self.squads)
        play.say(Fact.EDIT, f"{hex} has entrenchments for {counted(self.squads, 'squad')}.", at=hex)


@order("revetment {hex} {size}")
class SetRevetment(Edit[Play]):
    hex: _Hex
    size: Annotated[str, OneOf("size", among=_SIZES)]

    def make(self, play: Play) -> None:
        hex, size = play.state.ground.map.require(self.hex), _SIZES[self.size]
        _set_works(play.state.revetments, hex, size)
        play.say(Fact.EDIT, f"{hex} has {f'a {self.size}' if size else 'no'} revetment.", at=hex)


@order("mine {side} {hex} [{on_road}]")
class AddMine(Edit[Play]):
    side: _Side
    hex: _Hex
    on_road: Annotated[bool, Flag("road", spellings=("rail",))] = False

    def make(self, play: Play) -> None:
        mines.check_site(play.state, self.hex, self.on_road)
        play.state.mines += (Mine(self.hex, self.side, self.on_road),)
        _confide(play, self.side, f"You gain a hidden mine in {self.hex}.", self.hex)


@order("pallet {side} (to|at) {hex}")
class AddPallet(Edit[Play]):
    side: _Side
    hex: _Hex

    def make(self, play: Play) -> None:
        _require_footing(play.state, Mover.FIXED, self.hex)
        play.state.pallets += (HiddenPallet(self.hex, self.side),)
        _confide(play, self.side, f"You gain a hidden drone pallet in {self.hex}.", self.hex)


@order("sweep {hex}")
class Sweep(Edit[Play]):
    """It says the same whatever was there, so that a seated GM learns nothing."""

    hex: _Hex

    def make(self, play: Play) -> None:
        state, hex = play.state, play.state.ground.map.require(self.hex)
        state.mines = tuple(mine for mine in state.mines if mine.hex != hex)
        state.pallets = tuple(pallet for pallet in state.pallets if pallet.hex != hex)
        play.say(Fact.EDIT, f"{hex} is swept of any mines and hidden pallets.", at=hex)


@order("reserve {side} {mines}")
class SetReserve(Edit[Play]):
    side: _Side
    mines: Annotated[int, Number("mines", within=range(100))]

    def make(self, play: Play) -> None:
        play.state.reserves[self.side] = replace(play.state.reserves[self.side], mines=self.mines)
        _confide(play, self.side, f"You now have {counted(self.mines, 'mine')} in reserve.")


@order("work {unit} {turns}")
class SetWork(Edit[Play]):
    unit: UnitId
    turns: Annotated[int, Number("turns", within=range(1, 1000))]

    def make(self, play: Play) -> None:
        state, unit = play.state, play.state.unit(self.unit)
        if not any(job.target == unit.id for job in state.jobs):
            raise Illegal(f"No timed job on {unit.id} is under way (rule 15.02.2).")
        state.jobs = tuple(
            replace(job, needed=job.done + self.turns * TURN) if job.target == unit.id else job
            for job in state.jobs
        )
        turns = counted(self.turns, "more turn")
        play.say(Fact.EDIT, f"The work on {unit.id} will take a lone Vulcan {turns}.", unit.side)


@order("points {side} {change}")
class ChangePoints(Edit[Play]):
    side: _Side
    change: Annotated[int, Number("points", within=range(-9999, 10000))]

    def make(self, play: Play) -> None:
        play.state.losses[self.side.enemy] += self.change
        play.say(Fact.EDIT, f"The {self.side}'s score changes by {self.change:+}.", self.side)


def _require_footing(state: State, mover: Mover, hex: Hex) -> None:
    if not may_stand(state.ground, mover, state.ground.map.require(hex)):
        raise Illegal(f"It cannot stand in the {state.ground.terrain(hex)} in {hex} (rule 5).")


def _set_works(works: dict[Hex, int], hex: Hex, size: int) -> None:
    works[hex] = size
    if not size:
        del works[hex]


def _confide(play: Play, side: Side, text: str, at: Hex | None = None) -> None:
    """From now on the game has secrets, even if it began with none."""
    play.state.has_secrets = True
    play.tell(side, Fact.EDIT, text, at)
