"""The Web of Compulsion, as it moves units on the ground (19.2, 19.3)."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import find
from campaigns.games.olympica.model.pieces import FRAGILE, Kind, Path, Side, Spot, Unit
from campaigns.games.olympica.orders import Compel
from campaigns.games.olympica.rules import movement
from campaigns.games.olympica.rules.combat import retreats
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.paths import Step, Steps

DISTANCE = 3


def subjects(view: View) -> list[Unit]:
    if view.disabled or view.progress.compelled:
        return []
    return [unit for unit in view.force(Side.UN) if unit.type is not Kind.BOAR]


def _steps(view: View, unit: Unit) -> Steps[Spot]:
    def from_here(here: Spot, spent: float) -> Iterator[Step[Spot]]:
        for there in movement.adjoining(view, unit, here):
            friend = view.fighter(there, Side.UN)
            if friend in (None, unit) and not retreats.is_cliff_to_cliff(view, here, there):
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
    for way in sorted(extend(()), key=lambda way: (-retreats.peril(view, unit, way), len(way))):
        ways.setdefault(way[-1], way)
    return {spot: way for spot, way in ways.items() if not view.holds(spot, Side.WEB)} or ways


def compel(play: Play, view: View, order: Compel) -> None:
    if view.disabled:
        raise Illegal("The Web of Compulsion is broken (rule 19.3).")
    if view.progress.compelled:
        raise Illegal("The Web compels one unit in a turn (rule 19.2). End the phase with done.")
    ids = (unit.id for unit in view.force(Side.UN))
    unit = view.units[find(order.unit, ids, "U.N. unit on the map")]
    if unit.type is Kind.BOAR:
        raise Illegal("The BOAR cannot be compelled once it has landed (rule 19.2).")
    end = order.path[-1]
    if (friend := view.fighter(end, Side.UN)) and friend != unit:
        raise Illegal(f"{unit.id} may not be compelled onto {friend.id} (rule 19.2).")
    path = movement.follow(view, unit, order.path, DISTANCE, _steps(view, unit), "rule 19.2")
    ways = destinations(view, unit)
    if end not in ways and end != unit.spot:
        raise Illegal(
            f"{unit.id} may be compelled onto a Web counter only if no other hex is open"
            " (rule 19.2)."
        )
    play.state.progress = replace(view.progress, compelled=True)
    play.say(f"The Web compels {unit.id} from {unit.spot} to {end}.")
    movement.travel(play, unit, path if len(order.path) > 1 else ways[end], forced=True)
