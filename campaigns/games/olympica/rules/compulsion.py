"""The Web of Compulsion, as it moves units on the ground and shifts drops (14.2, 19.1 to 19.3)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import find
from campaigns.core.orders.blanks import Offer, Word
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.agenda import WhetherToCompel
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import (
    FRAGILE,
    Drop,
    Kind,
    Landing,
    Path,
    Side,
    Spot,
    Unit,
)
from campaigns.games.olympica.rules import drops, movement, offers, terrain
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import ZONE, View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import Step, Steps
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.traces import TraceKind

DISTANCE = 3
GENERATOR_RANGE = 2
"""How near to the Generator a drop must be aimed to be shifted."""


def subjects(view: View) -> list[Unit]:
    if view.disabled or view.progress.compelled:
        return []
    return [unit for unit in view.force(Side.UN) if unit.type is not Kind.BOAR]


def _steps(view: View, unit: Unit) -> Steps[Spot]:
    def from_here(here: Spot, spent: float) -> Iterator[Step[Spot]]:
        for there in movement.adjoining(view, unit, here):
            friend = view.fighter(there, Side.UN)
            if friend in (None, unit) and not terrain.is_cliff_to_cliff(view, here, there):
                wrecked = unit.type in FRAGILE and view.is_rough(there)
                yield Step(there, stops=wrecked or movement.meets_enemy(view, Side.UN, there))

    return from_here


def destinations(view: View, unit: Unit) -> dict[Spot, Path]:
    """The most perilous way to each place. A Web hex is open only if no other is."""
    rule = _steps(view, unit)

    def extend(path: Path) -> Iterator[Path]:
        for step in rule(path[-1] if path else unit.spot, len(path)):
            if step.to != unit.spot and step.to not in path:
                yield (longer := (*path, step.to))
                if not step.stops and len(longer) < DISTANCE:
                    yield from extend(longer)

    ways: dict[Spot, Path] = {}
    for way in sorted(extend(()), key=lambda way: (-terrain.peril(view, unit, way), len(way))):
        ways.setdefault(way[-1], way)
    return {spot: way for spot, way in ways.items() if not view.holds(spot, Side.WEB)} or ways


def _near(drop: Drop, hexes: Iterable[Hex]) -> bool:
    return any(hex.distance(aim) <= GENERATOR_RANGE for hex in hexes for _, aim in drop)


def may_shift_a_drop(public: View) -> bool:
    """Whether the Web is asked. Judged on public facts, so that asking betrays nothing."""
    if public.disabled:
        return False
    hideouts = public.ground.zone(ZONE) or [spot.hex for spot in public.unknown]
    places = [public.generator.hex] if public.generator else hideouts
    return any(_near(drop, places) for drop in public.drops)


def drops_in_range(view: View) -> list[Drop]:
    return [drop for drop in view.drops if view.generator and _near(drop, [view.generator.hex])]


def shifts(view: View, drop: Drop) -> list[Drop]:
    """Where a drop may be sent, in formation. Onto Web counters only if nowhere else is open."""
    barred = drops.taken(view, but=drop)
    # Equal places on the rings round each unit are one and the same shift.
    around = zip(*(hex.within(DISTANCE)[1:] for _, hex in drop), strict=True)
    possible = [
        tuple(Landing(unit, hex) for (unit, _), hex in zip(drop, hexes, strict=True))
        for hexes in around
        if all(hex in view.ground and hex not in barred for hex in hexes)
    ]
    clear = [it for it in possible if not any(view.holds(Spot(hex), Side.WEB) for _, hex in it)]
    return clear or possible


def _compellable(view: View) -> Iterable[Offer]:
    if view.question:
        return [Offer(drop[0].unit, drops.written(drop)) for drop in drops_in_range(view)]
    return offers.of_units(view, subjects(view))


def _ends(view: View, unit: str) -> Iterator[Offer]:
    if view.question:
        for shifted in sorted(shifts(view, drops.drop_of(view, unit)[0])):
            detail = ", ".join(f"{id} {hex} {view.ground[hex]}" for id, hex in shifted)
            yield Offer((Spot(dict(shifted)[unit]),), detail=detail)
    else:
        ways = destinations(view, view.units[unit])
        yield from offers.of_ways(view, view.units[unit], map(ways.__getitem__, sorted(ways)))


@order("compel {unit} (to|at) {path}", rule="19.2", on_screen=True)
class Compel(OlympicaOrder):
    unit: Annotated[str, Word("a unit", _compellable, sure=True)]
    path: Annotated[Path, offers.a_path(_ends)]
    stages = (Stage.COMPULSION,)
    answers = (WhetherToCompel,)

    def check(self, view: View) -> Effect[Play]:
        return self._check_shift(view) if view.question else self._check_march(view)

    def _check_march(self, view: View) -> Effect[Play]:
        if view.disabled:
            raise Illegal("The Web of Compulsion is broken (rule 19.3).")
        if view.progress.compelled:
            raise Illegal(
                "The Web compels one unit in a turn (rule 19.2). End the phase with done."
            )
        ids = (unit.id for unit in view.force(Side.UN))
        unit, end = view.units[find(self.unit, ids, "U.N. unit on the map")], self.path[-1]
        if unit.type is Kind.BOAR:
            raise Illegal("The BOAR cannot be compelled once it has landed (rule 19.2).")
        if (friend := view.fighter(end, Side.UN)) and friend != unit:
            raise Illegal(f"{unit.id} may not be compelled onto {friend.id} (rule 19.2).")
        path = movement.follow(view, unit, self.path, DISTANCE, _steps(view, unit), "rule 19.2")
        ways = destinations(view, unit)
        if end not in ways and end != unit.spot:
            raise Illegal(
                f"{unit.id} may be compelled onto a Web counter only if no other hex is open"
                " (rule 19.2)."
            )
        return lambda play: _march(play, unit, path if len(self.path) > 1 else ways[end])

    def _check_shift(self, view: View) -> Effect[Play]:
        drop, landing = drops.drop_of(view, self.unit)
        if drop not in drops_in_range(view):
            raise Illegal(
                f"No unit of {landing.unit}'s drop is aimed within two hexes of the Generator"
                " (rule 14.2). Compel another drop, or let them land with done."
            )
        for shifted in shifts(view, drop):
            if self.path == (Spot(dict(shifted)[landing.unit]),):
                return partial(_shift, drop=drop, shifted=shifted)
        raise Illegal(
            f"Name one hex, 1 to 3 from {landing.hex}. The whole drop moves with {landing.unit},"
            " and must stay on the map and clear of other units (rule 14.2)."
        )


def _march(play: Play, unit: Unit, path: Path) -> None:
    play.state.progress = replace(play.state.progress, compelled=True)
    text = f"The Web compels {unit.id} from {unit.spot} to {path[-1]}."
    play.say(Fact.MOVE, text, Side.WEB, path[-1].hex)
    movement.travel(play, unit, path, forced=True)


def _shift(play: Play, drop: Drop, shifted: Drop) -> None:
    play.close_question()
    play.state.drops[play.state.drops.index(drop)] = shifted
    for here, there in zip(drop, shifted, strict=True):
        play.trace(TraceKind.FORCED, Side.UN, [here.hex, there.hex])
    text = f"The Web compels a drop, which now lands with {drops.written(shifted)}."
    play.say(Fact.ARRIVAL, text, Side.WEB, shifted[0].hex)


def _expected_loss(view: View, drop: Drop) -> float:
    """The printed strength that the ground may be expected to destroy."""
    counters = {counter.id: counter for counter in view.falling}
    units = [counters[id].at(Spot(hex)) for id, hex in drop]
    return sum(view.stats(it).strength * terrain.peril(view, it, (it.spot,)) for it in units)


def worst_shift(view: View) -> Compel | None:
    """The compulsion that does most harm and, of equals, gains most distance from the zone."""

    def harm(drop: Drop, shifted: Drop) -> tuple[float, int]:
        gained = sum(
            view.centre.distance(there.hex) - view.centre.distance(here.hex)
            for here, there in zip(drop, shifted, strict=True)
        )
        return _expected_loss(view, shifted) - _expected_loss(view, drop), gained

    options = [(drop, shifted) for drop in drops_in_range(view) for shifted in shifts(view, drop)]
    if not options:
        return None
    _, ((unit, hex), *_) = max(options, key=lambda option: harm(*option))
    return Compel(unit, (Spot(hex),))
