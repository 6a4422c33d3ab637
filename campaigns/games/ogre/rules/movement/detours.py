"""Asking the mover when its secrets make the usual way to a hex a bad one (rule 13.04)."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

from campaigns.core.errors import Refusal
from campaigns.core.names import listing
from campaigns.core.orders.words import Words
from campaigns.games.ogre.model.state import MOVING
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules import mines
from campaigns.games.ogre.rules.gate import OgreOrder, UnitOrder
from campaigns.games.ogre.rules.movement.routes import Leg, Legs
from campaigns.games.ogre.view import View
from campaigns.wargame.blanks import a_path
from campaigns.wargame.dilemmas import Dilemma, Option
from campaigns.wargame.hexes import Hex

THROUGH = "Go through"


class Journey(OgreOrder):
    """An order that may name only its goal, and leave the way to the referee."""

    stages = MOVING

    @abstractmethod
    def legs(self, view: View) -> list[Legs]:
        """Of each unit that goes."""

    @abstractmethod
    def by(self, path: tuple[Hex, ...]) -> Self:
        """The same order, with this path in full."""

    def modes(self) -> dict[str, Self]:
        """Its ways of travelling, each under the label that a detour of that kind has."""
        return {"Go round": self}

    def dilemma(self, view: View) -> Dilemma | None:
        """The choice of ways that it would be answered with, if any."""
        if mines.has_secret_mines(view, view.side):
            try:
                self.check(view)
            except Refusal as refusal:
                return refusal if isinstance(refusal, Dilemma) else None
        return None


@dataclass(frozen=True, kw_only=True)
class Assault(Journey, UnitOrder):
    """A journey into the enemy's hex."""

    via: Annotated[tuple[Hex, ...], a_path()] = ()
    """Every hex on the way, if the way is not left to the referee."""

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        for order in super().candidates(view) or ():
            yield order
            for way in dilemma.options if (dilemma := order.dilemma(view)) else ():
                yield cls.read(Words(way.order.removeprefix(cls.form.verb)))

    def by(self, path: tuple[Hex, ...]) -> Self:
        return replace(self, via=path[:-1])


class _Plan(NamedTuple):
    label: str
    order: Journey
    legs: list[Leg]


def check(view: View, order: Journey, routes: Sequence[list[Leg]]) -> None:
    """For an order that names only its goal."""
    legs = [leg for route in routes for leg in route]
    if not _risk(legs) or not mines.has_secret_mines(view, view.side):
        return
    units, goal, modes = [it.unit for it in order.legs(view)], legs[-1].hex, order.modes()
    detours = (
        plan
        for label, mode in modes.items()
        for plan in _legal(view, label, mode, [it.wary_path(goal) for it in mode.legs(view)])
    )
    safer = min(detours, key=lambda plan: (_risk(plan.legs), _cost(plan.legs)), default=None)
    if safer and _risk(safer.legs) >= _risk(legs):
        safer = None
    hidden = sorted({leg.hex for leg in legs if leg.mine and not leg.mine.found})
    # Whoever names the next hex has chosen the whole path.
    if not safer and (not hidden or len(legs) == len(routes)):
        return
    usual = [tuple(leg.hex for leg in route) for route in routes]
    spelt = (plan for mode in modes.values() for plan in _legal(view, THROUGH, mode, usual))
    # A spelt-out path keeps to the road, where the usual way may leave it to pass a found mine.
    through = min(spelt, key=lambda it: max(_risk(it.legs), _risk(legs)), default=None)
    options = [_option(plan) for plan in (safer, through) if plan]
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


def _option(plan: _Plan) -> Option:
    mined = sorted({str(leg.hex) for leg in plan.legs if leg.mine})
    notes = [f"MINES in {listing(mined)}"] * bool(mined)
    notes += ["a terrain roll"] * any(leg.is_treacherous for leg in plan.legs)
    return Option(plan.label, str(plan.order), "; ".join(notes))


def _risk(legs: Iterable[Leg]) -> int:
    return sum(leg.risk for leg in legs)


def _cost(legs: Iterable[Leg]) -> int:
    return sum(leg.cost for leg in legs)


def _legal(view: View, label: str, order: Journey, paths: list[tuple[Hex, ...]]) -> Iterator[_Plan]:
    movers = order.legs(view)
    for path in paths:
        # One hex alone would leave the way to the referee again.
        if len(path) == 1 and (start := movers[0].unit.hex):
            path = (start, *path)
        if len(path) > 1:
            with suppress(Refusal):
                order.by(path).check(view)
                yield _Plan(label, order.by(path), [leg for it in movers for leg in it.route(path)])
