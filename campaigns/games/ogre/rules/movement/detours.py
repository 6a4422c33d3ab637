"""Asking the mover when its secrets make the usual way to a hex a bad one (rule 13.04)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from campaigns.core.errors import Refusal
from campaigns.core.names import listing
from campaigns.games.ogre.model.state import View
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import OffRoad, Ram, Storm
from campaigns.games.ogre.rules import mines
from campaigns.games.ogre.rules.movement.routes import Leg, Legs
from campaigns.games.ogre.rules.play import Deed
from campaigns.wargame.dilemmas import Dilemma, Option
from campaigns.wargame.hexes import Hex
from campaigns.wargame.orders import Move

Journey = Move | Ram | Storm
Rule = Callable[[View, Any], Deed]

THROUGH = "Go through"


class _Plan(NamedTuple):
    order: Journey
    legs: list[Leg]


def check(view: View, order: Journey, routes: Sequence[list[Leg]], rule: Rule) -> None:
    """For an order that names only its goal. `rule` tells which other orders would be legal."""
    legs = [leg for route in routes for leg in route]
    if not _risk(legs) or not mines.has_secret_mines(view, view.side):
        return
    units, goal = _movers(view, order), legs[-1].hex
    start = units[0].hex
    detours = _legal(view, _wary_orders(view, order, goal), rule)
    safer = min(detours, key=lambda plan: (_risk(plan.legs), _cost(plan.legs)), default=None)
    if safer and _risk(safer.legs) >= _risk(legs):
        safer = None
    hidden = sorted({leg.hex for leg in legs if leg.mine and not leg.mine.found})
    # Whoever names the next hex has chosen the whole path.
    if not safer and (not hidden or len(legs) == len(routes)):
        return
    spelt = (_spelt(it, start, _hexes(route)) for it in _modes(order) for route in routes)
    # A spelt-out path keeps to the road, where the usual way may leave it to pass a found mine.
    through = min(
        _legal(view, spelt, rule), key=lambda it: max(_risk(it.legs), _risk(legs)), default=None
    )
    options = []
    if safer:
        leaves_road = type(safer.order) is not type(order)
        options.append(_option("Keep off the road" if leaves_road else "Go round", safer))
    if through:
        options.append(_option(THROUGH, through))
    raise Dilemma(_reason(units, goal, hidden, bool(safer), bool(through)), options)


def _reason(
    units: list[Unit], goal: Hex, hidden: list[Hex], has_safer: bool, has_through: bool
) -> str:
    fault = (
        f"enters your own hidden mines in {listing(map(str, hidden))}"
        if hidden
        else "is riskier than one through mines that you have secretly disarmed"
    )
    return " ".join(
        [
            f"The usual way to {goal} for {listing(it.id for it in units)} {fault} (rule 13.04).",
            "The enemy will see the path, and may learn from a detour."
            if has_safer
            else "There is no safer way in this move.",
            *["To go through, first move nearer."] * (not has_through),
        ]
    )


def _option(label: str, plan: _Plan) -> Option:
    mined = sorted({str(leg.hex) for leg in plan.legs if leg.mine})
    notes = [f"MINES in {listing(mined)}"] * bool(mined)
    notes += ["a terrain roll"] * any(leg.is_treacherous for leg in plan.legs)
    return Option(label, str(plan.order), "; ".join(notes))


def _risk(legs: Iterable[Leg]) -> int:
    return sum(leg.risk for leg in legs)


def _cost(legs: Iterable[Leg]) -> int:
    return sum(leg.cost for leg in legs)


def _hexes(route: list[Leg]) -> tuple[Hex, ...]:
    return tuple(leg.hex for leg in route)


def _movers(view: View, order: Journey) -> list[Unit]:
    return [view.own(id) for id in (order.units if isinstance(order, Storm) else [order.unit])]


def _legs(view: View, order: Journey) -> list[Legs]:
    victim = view.unit(order.target) if isinstance(order, Ram) else None
    use_lines = not isinstance(order, OffRoad)
    return [Legs(view, unit, use_lines, victim) for unit in _movers(view, order)]


def _modes(order: Journey) -> list[Journey]:
    return [order, OffRoad(order.unit, order.path)] if type(order) is Move else [order]


def _wary_orders(view: View, order: Journey, goal: Hex) -> Iterator[tuple[Journey, Sequence[Hex]]]:
    start = _movers(view, order)[0].hex
    for mode in _modes(order):
        for legs in _legs(view, mode):
            yield _spelt(mode, start, legs.wary_path(goal))


def _spelt(
    order: Journey, start: Hex | None, path: tuple[Hex, ...]
) -> tuple[Journey, tuple[Hex, ...]]:
    """The order with this path in full, and the hexes that it names."""
    if start and len(path) == 1:
        path = (start, *path)
    if isinstance(order, Move):
        return replace(order, path=path), path
    return replace(order, via=path[:-1]), path


def _legal(
    view: View, spelt: Iterable[tuple[Journey, Sequence[Hex]]], rule: Rule
) -> Iterator[_Plan]:
    for order, path in spelt:
        # One hex alone would leave the way to the referee again.
        if len(path) > 1:
            with suppress(Refusal):
                rule(view, order)
                routes = [legs.route(tuple(path)) for legs in _legs(view, order)]
                yield _Plan(order, [leg for route in routes for leg in route])
