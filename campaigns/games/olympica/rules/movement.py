"""Movement, terrain and stacking (7.0 to 9.0), tunnels (13.4) and the second move (15.0)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import counted
from campaigns.core.orders.blanks import Offer
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.agenda import Arrive
from campaigns.games.olympica.model.phases import MOVING, Stage
from campaigns.games.olympica.model.pieces import FRAGILE, Kind, Path, Side, Spot, Unit
from campaigns.games.olympica.rules import offers, terrain
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.paths import Step, Steps, reach
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.traces import TraceKind

_TUNNEL_RULE = (
    "Tunnels are entered and left only at a Mouth, and an enemy above it blocks the way to other"
    " hexes (rule 13.4)."
)


def adjoining(view: View, unit: Unit, here: Spot) -> Iterator[Spot]:
    """The places one step away: the neighbouring hexes, and moves A to H of rule 13.4."""
    beside = view.ground.neighbours(here.hex)
    enemy, tunnels = unit.side.enemy, view.tunnels
    if here.underground:
        yield from (Spot(hex).below for hex in beside if hex in tunnels)
        if tunnels[here.hex].is_open:
            yield here.surface
            if not view.may_defend(here.surface, enemy):
                yield from map(Spot, beside)
        return
    yield from map(Spot, beside)
    if unit.type not in FRAGILE:
        for hex in (here.hex, *beside):
            if hex in tunnels and tunnels[hex].is_open and not view.may_defend(Spot(hex), enemy):
                yield Spot(hex).below


def meets_enemy(view: View, side: Side, spot: Spot) -> bool:
    """Whether entering ends a move (7.3). A Generator that a friend stands on stops nobody."""
    return view.holds(spot, side.enemy) and not view.fighter(spot, side)


def halts(view: View, unit: Unit, spot: Spot) -> bool:
    """Inclines and cliffs stop U.N. units that are not flying (7.4, 18.3)."""
    slowed = unit.side is Side.UN and unit.type is not Kind.LIFTER and view.is_rough(spot)
    return slowed or meets_enemy(view, unit.side, spot)


def steps(view: View, unit: Unit) -> Steps[Spot]:
    def from_here(here: Spot, spent: float) -> Iterator[Step[Spot]]:
        for there in adjoining(view, unit, here):
            yield Step(there, stops=halts(view, unit, there))

    return from_here


def allowance(view: View, unit: Unit) -> int:
    return view.stats(unit).movement - unit.spent


def why_immobile(view: View, unit: Unit) -> str | None:
    if not view.stats(unit).movement or unit.type is Kind.STRONGPOINT or not unit.fights:
        return f"{unit.id} is a {view.stats(unit).title}, which cannot move (rule 7.1)."
    if view.stage is Stage.SECOND_MOVE and unit.type is not Kind.LIGHT_INFANTRY:
        return "Only Light Infantry moves in the Second Movement Phase (rule 15.0)."
    if unit.moved or allowance(view, unit) <= 0:
        return f"{unit.id} has already moved in this phase (rule 7.1)."
    if unit.dust:
        return f"{unit.id} is under DUST and cannot move in this phase (rule 12.5)."
    if unit.dropped and view.stage is Stage.MOVE:
        return f"{unit.id} dropped in this turn and cannot move yet (rule 14.4)."
    return None


def movers(view: View) -> list[Unit]:
    return [unit for unit in view.force(view.side) if not why_immobile(view, unit)]


def mover(view: View, typed: str) -> Unit:
    unit = view.own(typed)
    if reason := why_immobile(view, unit):
        raise Illegal(reason)
    return unit


def why_not_stop(view: View, unit: Unit, spot: Spot) -> str | None:
    for friend in view.friends(unit, spot):
        return f"{friend.id} is at {spot}, and a move may not end on a friend (rules 7.2, 9.0)."
    if (enemy := view.fighter(spot, unit.side.enemy)) and enemy.assaulted:
        return f"{enemy.id} has been assaulted in this phase, and may be only once (rule 11.0)."
    return None


def destinations(view: View, unit: Unit) -> dict[Spot, Path]:
    ways = reach(unit.spot, allowance(view, unit), steps(view, unit))
    return {spot: way.path for spot, way in ways.items() if not why_not_stop(view, unit, spot)}


def follow(view: View, unit: Unit, typed: Path, limit: int, rule: Steps[Spot], law: str) -> Path:
    """The path that an order means, or a refusal that cites `law` for its length."""
    for spot in typed:
        view.require(spot)
        if spot.underground and unit.type in FRAGILE:
            raise Illegal(f"A {view.stats(unit).title} may not go underground (rule 13.4).")
    hexes = counted(limit, "hex", "hexes")
    if len(typed) > 1:
        if len(typed) > limit:
            raise Illegal(f"That path has {len(typed)} steps; {unit.id} may go {hexes} ({law}).")
        _check_each_step(view, unit, typed, rule, law)
        return typed
    if typed[0] == unit.spot:
        raise Illegal(f"{unit.id} is already at {unit.spot}.")
    if way := reach(unit.spot, limit, rule).get(typed[0]):
        return way.path
    if (distance := unit.hex.distance(typed[0].hex)) > limit:
        raise Illegal(f"{typed[0]} is {distance} hexes away; {unit.id} may go {hexes} ({law}).")
    if unit.underground or typed[0].underground:
        raise Illegal(
            f"{unit.id} has no way to {typed[0]} within {hexes}. {_TUNNEL_RULE} Select {unit.id}"
            " in the menu to see where it can go."
        )
    raise Illegal(
        f"{unit.id} has no way to {typed[0]} within {hexes}: terrain or other units"
        f" are in the way ({law}). Select {unit.id} in the menu to see where it can go."
    )


def _check_each_step(view: View, unit: Unit, path: Path, rule: Steps[Spot], law: str) -> None:
    here = unit.spot
    for number, there in enumerate(path, start=1):
        step = next((step for step in rule(here, 0) if step.to == there), None)
        if step is None:
            if here.hex.distance(there.hex) > 1 or here == there:
                raise Illegal(
                    f"{there} is not next to {here} (rule 7.1). Give every hex of the path, or"
                    " only the last."
                )
            barred = f"{unit.id} may not go from {here} to {there}"
            if there not in adjoining(view, unit, here):
                raise Illegal(f"{barred}. {_TUNNEL_RULE}")
            cause = "onto a friend" if view.friends(unit, there) else "from cliff to cliff"
            raise Illegal(f"{barred}: no unit is forced {cause} ({law}).")
        if step.stops and number < len(path):
            if meets_enemy(view, unit.side, there):
                raise Illegal(f"{unit.id} must stop at {there}, which the enemy holds (rule 7.3).")
            raise Illegal(
                f"{unit.id} must stop on the {view.terrain(there)} at {there} (rule 7.4)."
            )
        here = there


def _moves(view: View, unit: str) -> Iterator[Offer]:
    """A move's only risk is where it ends. Tunnels come first, or they would be overlooked."""
    spots = sorted(destinations(view, view.units[unit]), key=lambda it: (not it.underground, it))
    return offers.of_ways(view, view.units[unit], ((spot,) for spot in spots))


@order("move {unit} (to|at) {path}", rule="7.0", frequency=10, on_screen=True)
class Move(OlympicaOrder):
    unit: Annotated[str, offers.a_unit(movers)]
    path: Annotated[Path, offers.a_path(_moves)]
    stages = MOVING

    def check(self, view: View) -> Effect[Play]:
        unit = mover(view, self.unit)
        if reason := why_not_stop(view, unit, self.path[-1]):
            raise Illegal(reason)
        limit = allowance(view, unit)
        path = follow(view, unit, self.path, limit, steps(view, unit), "rules 7.1 to 7.4")
        return lambda play: advance(play, unit, path)


def advance(play: Play, unit: Unit, path: Path) -> None:
    """A move that its owner chose."""
    unit = finish_move(play, play.show(unit))
    end = path[-1]
    play.say(Fact.MOVE, f"{unit.id} moves from {unit.spot} to {end}.", unit.side, end.hex)
    travel(play, unit, path, forced=False)


def finish_move(play: Play, unit: Unit) -> Unit:
    play.state.progress = replace(play.state.progress, last_mover=unit.id)
    return play.state.put(replace(unit, moved=True))


def travel(play: Play, unit: Unit, path: Path, forced: bool) -> None:
    """Take a unit along a path, as far as the ground lets it live."""
    flying = unit.type is Kind.LIFTER and not forced
    hexes = [unit.hex, *(spot.hex for spot in path)]
    play.trace(TraceKind.FORCED if forced else TraceKind.MOVE, unit.side, hexes)
    for spot in path:
        unit = play.state.put(replace(unit, hex=spot.hex, underground=spot.underground))
        if not flying and not terrain.survives(play, unit):
            return
    play.first(Arrive(unit.id, forced))


def way_off(view: View, unit: Unit, start: Spot, limit: int) -> Path | None:
    """The shortest way to an edge hex that leaves a step in hand for going off the map."""

    def at_edge(spot: Spot) -> bool:
        return not spot.underground and len(view.ground.neighbours(spot.hex)) < 6

    if at_edge(start):
        return () if limit > 0 else None
    ways = reach(start, limit - 1, steps(view, unit))
    exits = [way.path for spot, way in ways.items() if at_edge(spot) and not way.stopped]
    return min(exits, key=len, default=None)


@order("leave {unit}", rule="7.0", frequency=0.02, on_screen=True)
class Leave(OlympicaOrder):
    unit: Annotated[str, offers.a_unit(movers, sure=False)]
    stages = MOVING

    def check(self, view: View) -> Effect[Play]:
        unit = mover(view, self.unit)
        path = way_off(view, unit, unit.spot, allowance(view, unit))
        if path is None:
            raise Illegal(f"{unit.id} cannot get off the map in one move (rule 7.1).")

        def leave(play: Play) -> None:
            finish_move(play, unit)
            play.trace(TraceKind.MOVE, unit.side, [unit.hex, *(spot.hex for spot in path)])
            del play.state.units[unit.id]
            play.say(Fact.MOVE, f"{play.name(unit)} leaves the map for good.", unit.side)

        return leave


def revealable(view: View) -> list[Unit]:
    own = view.force(view.side) if view.terms.options.umbrellas else []
    return [unit for unit in own if unit.type is Kind.STRONGPOINT and unit.hidden]


@order("reveal {unit}", rule="16.2", frequency=0.3, on_screen=True)
class Reveal(OlympicaOrder):
    """A Strongpoint shields nobody until it is face-up, and has no move to turn it up."""

    unit: Annotated[str, offers.a_unit(revealable, "STRONGPOINT")]
    stages = (Stage.MOVE,)

    def check(self, view: View) -> Effect[Play]:
        unit = view.own(self.unit)
        if not view.terms.options.umbrellas:
            raise Illegal(
                "Counters are turned up at will only with umbrellas (optional rule 16.2)."
            )
        if unit not in revealable(view):
            raise Illegal("Only a face-down Strongpoint may be turned up at will (rule 16.2).")

        def reveal(play: Play) -> None:
            play.show(unit)

        return reveal
