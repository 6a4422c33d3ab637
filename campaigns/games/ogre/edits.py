"""The GM's changes, which also settle whatever the rules leave to a referee."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.files import read_options, validate
from campaigns.core.names import counted, find, listing, lookup
from campaigns.core.orders.words import Words
from campaigns.games.ogre.model.chart import TYPE_NAMES, Mover, Side
from campaigns.games.ogre.model.ground import RIDGE, STREAM, Cut, Line, Terrain
from campaigns.games.ogre.model.state import HiddenPallet, Mine, State
from campaigns.games.ogre.model.terrain import may_stand
from campaigns.games.ogre.rules import mines, victory
from campaigns.games.ogre.rules.combat import damage, overrun
from campaigns.games.ogre.rules.combat.cover import LARGE_REVETMENT, SMALL_REVETMENT
from campaigns.games.ogre.rules.tasks.engineering import MOST_ENTRENCHED
from campaigns.games.ogre.rules.tasks.jobs import TURN
from campaigns.games.ogre.setup import condition as sheets
from campaigns.wargame.hexes import Hex, Hexside, is_hex
from campaigns.wargame.orders import read_hex, read_order
from campaigns.wargame.secrets import private, public

NOTATION = (
    "place SIDE TYPE HEX",
    "move UNIT HEX",
    "remove UNIT",
    "set UNIT KEY=VALUE ...",
    "terrain HEX KIND",
    "add|clear ridge|stream|road|rail|ramp HEX-HEX",
    "add|clear bridge HEX|HEX-HEX",
    "cut|mend road|rail HEX",
    "entrenchment HEX SQUADS",
    "revetment HEX small|large|none",
    "mine SIDE HEX [road]",
    "pallet SIDE HEX",
    "sweep HEX",
    "reserve SIDE MINES",
    "work UNIT TURNS",
    "points SIDE CHANGE",
)
_SIZES = {"small": SMALL_REVETMENT, "large": LARGE_REVETMENT, "none": 0}


def edit(state: State, text: str) -> Sequence[Event]:
    """Works on a copy, so that a refusal half-way changes nothing."""
    draft = replace(
        state,
        units={id: unit.copy() for id, unit in state.units.items()},
        losses=dict(state.losses),
        entrenchments=dict(state.entrenchments),
        revetments=dict(state.revetments),
        reserves=dict(state.reserves),
    )
    readers = {verb: partial(change, draft) for verb, change in _EDITS.items()}
    told: str | Event = read_order(text, readers)
    if draft.overrun and not all(overrun.fighters(draft, side) for side in Side):
        draft.overrun = None
    draft.result = draft.result or victory.verdict(draft)
    for field in fields(State):
        setattr(state, field.name, getattr(draft, field.name))
    return [public(told) if isinstance(told, str) else told]


def _side(words: Words) -> Side:
    return Side(words.keyword(Side, "side"))


def _hex(state: State, words: Words) -> Hex:
    return state.ground.map.require(read_hex(words))


def _number(words: Words, what: str, least: int, most: int) -> int:
    if not least <= (number := words.number(what)) <= most:
        raise Illegal(f"Give from {least} to {most} for {what}, not {number}.")
    return number


def _standing_room(state: State, mover: Mover, words: Words) -> Hex:
    words.accept("to", "at")
    if not may_stand(state.ground, mover, hex := _hex(state, words)):
        raise Illegal(f"It cannot stand in the {state.ground.terrain(hex)} in {hex} (rule 5).")
    return hex


def _place(state: State, words: Words) -> str:
    side, type = _side(words), TYPE_NAMES[words.keyword(TYPE_NAMES, "unit type")]
    unit = state.add(type, side, _standing_room(state, state.terms.kind(type).mover, words))
    return f"The {side} gains {unit.name} in {unit.hex}."


def _move(state: State, words: Words) -> str:
    unit = state.unit(words.word("a unit"))
    state.put(unit, _standing_room(state, unit.kind.mover, words))
    unit.carrier = unit.berth = unit.approach = unit.activity.hazard = None
    return f"{unit.name} is put in {unit.hex}."


def _remove(state: State, words: Words) -> str:
    unit = state.unit(words.word("a unit"))
    damage.remove(state, unit)
    state.losses[unit.side] += unit.worth
    return f"{unit.name} is removed, and scores {counted(unit.worth, 'point')} as a loss."


def _set(state: State, words: Words) -> str:
    unit = state.unit(words.word("a unit"))
    given = read_options([" ".join([words.word("KEY=VALUE"), *words.rest()])])
    condition = validate(sheets.Condition, given, unit.id)
    sheets.mark(state, unit, condition)
    sheets.attach(state, unit, condition)
    if unit.is_ogre and not unit.treads and not unit.guns:
        raise Illegal(f'That would leave {unit.id} dead. Use "remove {unit.id}".')
    return f"{unit.name} now has {listing(f'{key} {value}' for key, value in given.items())}."


def _terrain(state: State, words: Words) -> str:
    hex, kind = _hex(state, words), Terrain(words.keyword(Terrain, "terrain"))
    state.ground = state.ground.with_terrain(hex, kind).with_bridge(hex, standing=True)
    for unit in state.stack(hex):
        if not may_stand(state.ground, unit.kind.mover, hex):
            raise Illegal(f"{unit.id} could not stand there. Move it first.")
    return f"{hex} is now {kind.replace('-', ' ')}."


def _feature(state: State, words: Words, present: bool) -> str:
    kind = words.keyword([RIDGE, STREAM, *Line, "ramp", "bridge"], "feature")
    typed, ground = words.word("a hexside"), state.ground
    done = f"The {kind} at {typed} is {'added' if present else 'taken away'}."
    if kind == "bridge" and is_hex(typed):
        hex = Hex.parse(typed)
        if hex not in ground.bridges and hex not in ground.fallen:
            raise Illegal(f"No river bridge was ever in {hex}. Add roads across its hexsides.")
        state.ground = ground.with_bridge(hex, present)
        return done
    side = Hexside(*map(ground.map.require, Hexside.parse(typed)))
    if kind == "bridge":
        if STREAM not in ground.map.between(*side):
            raise Illegal(f"There is no stream at {side}.")
        ground = ground.with_bridge(side, present)
        needs_span = present and side not in ground.bridges
        state.ground = replace(ground, spans=(*ground.spans, *[side] * needs_span))
    elif kind == "ramp":
        others = [it for it in ground.ramps if it != side]
        state.ground = replace(ground, ramps=(*others, *[side] * present))
    else:
        change = ground.map.with_route if lookup(kind, Line) else ground.map.with_border
        state.ground = replace(ground, map=change(kind, side, present))
    return done


def _cut(state: State, words: Words, present: bool) -> str:
    line, hex = Line(words.keyword(Line, "line")), _hex(state, words)
    if line not in state.ground.laid(hex):
        raise Illegal(f"{hex} has no {line}.")
    ground = state.ground.with_cut(Cut(hex, line), present)
    if not present and line is Line.ROAD and ground.is_damaged(hex) and hex not in ground.cleared:
        ground = replace(ground, cleared=(*ground.cleared, hex))
    if not present and line not in ground.lines(hex):
        raise Illegal(f'The state of {hex} blocks its {line}. Change that with "terrain" first.')
    state.ground = ground
    return f"The {line} in {hex} is {'cut' if present else 'open'}."


def _entrenchment(state: State, words: Words) -> str:
    hex, places = _hex(state, words), _number(words, "squads", 0, MOST_ENTRENCHED)
    state.entrenchments = {at: n for at, n in (state.entrenchments | {hex: places}).items() if n}
    return f"{hex} has entrenchments for {counted(places, 'squad')}."


def _revetment(state: State, words: Words) -> str:
    hex, size = _hex(state, words), find(words.word("a size"), _SIZES, "size")
    state.revetments = {at: n for at, n in (state.revetments | {hex: _SIZES[size]}).items() if n}
    return f"{hex} has {f'a {size}' if _SIZES[size] else 'no'} revetment."


def _mine(state: State, words: Words) -> Event:
    mine = Mine(side=_side(words), hex=_hex(state, words), on_road=words.accept("road", "rail"))
    mines.check_site(state, mine.hex, mine.on_road)
    state.mines, state.has_secrets = (*state.mines, mine), True
    return private(mine.side, f"You gain a hidden mine in {mine.hex}.")


def _pallet(state: State, words: Words) -> Event:
    pallet = HiddenPallet(side=_side(words), hex=_standing_room(state, Mover.FIXED, words))
    state.pallets, state.has_secrets = (*state.pallets, pallet), True
    return private(pallet.side, f"You gain a hidden drone pallet in {pallet.hex}.")


def _sweep(state: State, words: Words) -> str:
    """It says the same whatever was there, so that a seated GM learns nothing."""
    hex = _hex(state, words)
    state.mines = tuple(mine for mine in state.mines if mine.hex != hex)
    state.pallets = tuple(pallet for pallet in state.pallets if pallet.hex != hex)
    return f"{hex} is swept of any mines and hidden pallets."


def _reserve(state: State, words: Words) -> Event:
    side, number = _side(words), _number(words, "mines", 0, 99)
    state.reserves[side], state.has_secrets = replace(state.reserves[side], mines=number), True
    return private(side, f"You now have {counted(number, 'mine')} in reserve.")


def _work(state: State, words: Words) -> str:
    unit, turns = state.unit(words.word("a unit")), _number(words, "turns", 1, 999)
    if not any(job.target == unit.id for job in state.jobs):
        raise Illegal(f"No timed job on {unit.id} is under way (rule 15.02.2).")
    state.jobs = tuple(
        replace(job, needed=job.done + turns * TURN) if job.target == unit.id else job
        for job in state.jobs
    )
    return f"The work on {unit.id} will take a lone Vulcan {counted(turns, 'more turn')}."


def _points(state: State, words: Words) -> str:
    side, change = _side(words), _number(words, "points", -9999, 9999)
    state.losses[side.enemy] += change
    return f"The {side}'s score changes by {change:+}."


_EDITS: dict[str, Callable[[State, Words], str | Event]] = {
    "place": _place,
    "move": _move,
    "remove": _remove,
    "set": _set,
    "terrain": _terrain,
    "add": lambda state, words: _feature(state, words, present=True),
    "clear": lambda state, words: _feature(state, words, present=False),
    "cut": lambda state, words: _cut(state, words, present=True),
    "mend": lambda state, words: _cut(state, words, present=False),
    "entrenchment": _entrenchment,
    "revetment": _revetment,
    "mine": _mine,
    "pallet": _pallet,
    "sweep": _sweep,
    "reserve": _reserve,
    "work": _work,
    "points": _points,
}
