"""Retreats (12.3, 12.4): who must, where to, and where the referee sends a unit."""

from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.olympica.model.agenda import Task, Volley, WhereToRetreat, WhetherToRetreat
from campaigns.games.olympica.model.pieces import FRAGILE, Kind, Path, Side, Spot, Terrain, Unit
from campaigns.games.olympica.rules import movement
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View

DISTANCE = 2


def call_for(play: Play, unit: Unit, reply: Volley | None = None) -> list[Task]:
    """What a retreat result asks of a unit. In an assault, one that stands fires its `reply`."""
    if unit.type is Kind.STRONGPOINT:
        play.say(f"{play.name(unit)} ignores the retreat.")
        return [reply] if reply else []
    if unit.underground:
        return [WhetherToRetreat(unit.side, unit.id, reply)]
    return [WhereToRetreat(unit.side.enemy, unit.id, in_assault=reply is not None)]


def is_cliff_to_cliff(view: View, here: Spot, there: Spot) -> bool:
    return view.terrain(here) is view.terrain(there) is Terrain.CLIFF


def routes(view: View, unit: Unit) -> list[Path]:
    """Every legal way. A face-down counter counts as a unit, so the list betrays nothing."""

    def onward(here: Spot) -> list[Spot]:
        return [
            there
            for there in movement.adjoining(view, unit, here)
            if (unit.underground or not there.underground)
            and not is_cliff_to_cliff(view, here, there)
        ]

    ways: list[Path] = []
    for first in onward(unit.spot):
        if movement.meets_enemy(view, unit.side, first):
            ways.append((first,))
        else:
            ways += [(first, to) for to in onward(first) if unit.hex.distance(to.hex) == DISTANCE]
    ways = [way for way in ways if not view.may_defend(way[-1], unit.side)]
    # An assault has two units (11.0), so there is none on a stack that a Lifter has left.
    ways = [way for way in ways if sum(it.fights for it in view.at(way[-1])) < 2]
    return [way for way in ways if not view.holds(way[-1], unit.side.enemy)] or ways


def peril(view: View, unit: Unit, path: Path) -> float:
    """The chance that the ground destroys a unit that is forced along this path."""
    if unit.side is Side.WEB:
        return 0
    if unit.type in FRAGILE:
        return float(any(map(view.is_rough, path)))
    return 1 - (5 / 6) ** sum(view.terrain(spot) is Terrain.CLIFF for spot in path)


def ranked(view: View, unit: Unit) -> dict[Spot, Path]:
    """The way to each place, worst for the unit first: by peril, then by distance from the zone."""
    ways: dict[Spot, Path] = {}
    for way in sorted(
        routes(view, unit),
        key=lambda way: (-peril(view, unit, way), -view.centre.distance(way[-1].hex), way[::-1]),
    ):
        ways.setdefault(way[-1], way)
    return ways


def chosen(view: View, unit: Unit, typed: Path) -> Path | None:
    """The way that an order means. With no hexes, the first of `ranked`, if there is one."""
    ways = ranked(view, unit)
    if not typed:
        return next(iter(ways.values()), None)
    if len(typed) == 1 and typed[0] in ways:
        return ways[typed[0]]
    if typed in routes(view, unit):
        return typed
    raise Illegal(
        f"{unit.id} must end two hexes from {unit.hex}, clear of other units, and may not pass"
        f" from cliff to cliff (rule 12.3). Choose {listing(map(str, sorted(ways)), 'or')}."
    )


def carry_out(play: Play, task: WhereToRetreat, path: Path | None) -> None:
    unit = play.state.units[task.unit]
    if path:
        play.say(f"{unit.id} retreats from {unit.spot} to {path[-1]}.")
        movement.travel(play, replace(unit, dust=False), path, forced=True)
    elif task.in_assault:
        play.eliminate(unit, "has nowhere to retreat, and is eliminated")
    else:
        play.say(f"{unit.id} has nowhere to retreat, and stays.")


def decide(play: Play, task: WhetherToRetreat, goes: bool) -> None:
    if goes:
        play.first(WhereToRetreat(task.side.enemy, task.unit, task.reply is not None))
        return
    play.say(f"{task.unit} is underground, and stands its ground.")
    if task.reply:
        play.first(task.reply)
