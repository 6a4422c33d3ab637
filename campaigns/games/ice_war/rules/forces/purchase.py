"""Buying a force in secret (4.3, 4.4, 17.2)."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.core.orders.blanks import Flag, Offer, Word
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.ice_war.model.chart import LAUNCHERS, MISSILES, Kind, Side, Spec, points
from campaigns.games.ice_war.model.state import Stage
from campaigns.games.ice_war.model.terrain import airfield
from campaigns.games.ice_war.rules.blanks import (
    MISSILE_NAMES,
    TYPE_NAMES,
    AUnit,
    Count,
    quoted,
    read_count,
)
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.gate import IceWarOrder, UnitOrder
from campaigns.games.ice_war.rules.movement.transport import disembark
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View, build_view
from campaigns.wargame.play import Effect, Fact


def price(spec: Spec, reinforcement: bool) -> Fraction:
    return spec.cost / 2 if reinforcement else spec.cost


def points_left(view: View) -> Fraction:
    types, left = view.terms.types(view.side), Fraction(view.terms.options.budget)
    for piece in view.own:
        left -= price(view.spec(piece), piece.reinforcement)
        left -= sum(types[kind].cost * count for kind, count in piece.missiles.items())
    return left


def most(view: View, spec: Spec, reinforcement: bool = False) -> int:
    """How many more of the type the seat may buy."""
    if bar(view, spec, reinforcement):
        return 0
    if spec.type in MISSILES and not _launchers(view):
        return 0
    affordable = points_left(view) // price(spec, reinforcement)
    if spec.count is None:
        return affordable
    return min(affordable, spec.count - _held(view, spec))


def wares(view: View, reinforcement: bool = False) -> list[Offer]:
    types = view.terms.types(view.side).values()
    return [_ware(view, spec, reinforcement) for spec in types if most(view, spec, reinforcement)]


def _counts(view: View, type: Kind) -> range:
    return range(1, most(view, view.terms.types(view.side)[type]) + 1)


def _launchers(view: View) -> list[str]:
    return [piece.id for piece in view.having(view.side, *LAUNCHERS)]


@order(
    "buy {type} {count} [as {reinforcement}] [for {launcher}]",
    rule="4.3",
    help=["buy [N] TYPE [as reinforcement | for LAUNCHER]"],
    frequency=4,
    on_screen=True,
)
class Buy(IceWarOrder):
    type: Annotated[Kind, Word("a unit type", wares, sure=True)]
    count: Annotated[int, Count("the count", _counts, sure=True)] = 1
    reinforcement: Annotated[bool, Flag("reinforcement")] = False
    launcher: Annotated[str | None, AUnit("a launcher", _launchers)] = None
    stages = (Stage.PREPARE,)

    @classmethod
    def read(cls, words: Words) -> Self:
        """The count may come before the type, as people say it, or after, as it is offered."""
        count = read_count(words)
        kind = TYPE_NAMES[words.keyword(TYPE_NAMES, "unit type")]
        count = read_count(words, count)
        if words.accept("as") or words.at("reinforcement", "reinforcements"):
            words.keyword(["reinforcement", "reinforcements"], "kind of purchase")
            return cls(kind, count, reinforcement=True)
        return cls(kind, count, launcher=words.word("a launcher") if words.accept("for") else None)

    def __str__(self) -> str:
        ending = f" for {quoted(self.launcher)}" if self.launcher is not None else ""
        return f"buy {self.count} {self.type}{' as reinforcement' * self.reinforcement}{ending}"

    def check(self, view: View) -> Effect[Play]:
        spec = _on_sale(view, self.type, self.reinforcement)
        if spec.count is not None and (held := _held(view, spec)) + self.count > spec.count:
            raise Illegal(
                f"The counter mix has {spec.count} of {spec.title}, and you have {held} (rule 4.3)."
            )
        cost, left = price(spec, self.reinforcement) * self.count, points_left(view)
        if cost > left:
            raise Illegal(
                f"That costs {points(cost)}, and you have {points(left)} of"
                f" {view.terms.options.budget} points left (rule 4.3). Buy less, or sell something."
            )
        if self.launcher is not None and spec.type not in MISSILES:
            raise Illegal("Only missiles are bought for a launcher (rule 4.4). Use load for cargo.")
        if spec.type in MISSILES and not _launchers(view):
            raise Illegal("Buy a missile sled or orbital platform to carry them first (rule 12.1).")
        armed = None if self.launcher is None else missiles.launcher(view, self.launcher).id

        def effect(play: Play) -> None:
            what = f"{spec.title} ×{self.count}{' in reserve' * self.reinforcement}"
            bought = self.acquire(play, view, armed)
            text = f"Bought {what}: {bought}. Points left: {points(left - cost)}."
            play.tell(view.side, Fact.SETUP, text)

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        if self.launcher and self.count == 1:
            return f"Buy a {self.type} for it", ""
        spec = view.terms.types(view.side)[self.type]
        cost = price(spec, self.reinforcement) * self.count
        left = points_left(view) - cost
        return f"{spec.title} ×{self.count}", f"Costs {points(cost)}, leaves {points(left)}"

    def acquire(self, play: Play, view: View, armed: str | None = None) -> str:
        """Says which units were added or armed. Missiles are shared out evenly unless assigned."""
        if self.type not in MISSILES:
            spec = view.terms.types(view.side)[self.type]
            units = [play.recruit(spec) for _ in range(self.count)]
            for unit in units:
                unit.reinforcement = self.reinforcement
            ids = [unit.id for unit in units]
            return listing(ids) if len(ids) < 4 else f"{ids[0]} to {ids[-1]}"
        army = play.state.army(view.side)
        launchers = [it for it in army if it.type in LAUNCHERS and armed in (None, it.id)]
        shares: Counter[str] = Counter()
        for _ in range(self.count):
            emptiest = min(launchers, key=lambda unit: sum(unit.missiles.values()))
            missiles.stock(emptiest, self.type, 1)
            shares[emptiest.id] += 1
        return listing(f"{count} for {id}" for id, count in shares.items())


@order(
    "sell {unit}",
    rule="4.3",
    help=["sell UNIT | sell N MISSILE from LAUNCHER"],
    frequency=0.3,
    on_screen=True,
)
class Sell(UnitOrder):
    missile: Kind | None = None
    """With one, `count` of the unit's missiles are sold, and not the unit."""
    count: int = 1
    stages = (Stage.PREPARE,)

    @classmethod
    def read(cls, words: Words) -> Self:
        count = read_count(words, default=0)
        if not count and not words.at(*MISSILE_NAMES):
            return super().read(words)
        missile = MISSILE_NAMES[words.keyword(MISSILE_NAMES, "missile type")]
        words.expect("from")
        return cls(words.word("a launcher"), missile, count or 1)

    def __str__(self) -> str:
        what = f"{self.count} {self.missile} from " if self.missile else ""
        return f"sell {what}{quoted(self.unit)}"

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return (cls(piece.id, kind) for piece in view.own for kind in (*piece.missiles, None))

    def check(self, view: View) -> Effect[Play]:
        piece = view.mine(self.unit)
        sold = f"{view.spec(piece).title} {piece.id}{' and its missiles' * bool(piece.missiles)}"
        if self.missile:
            launcher = missiles.launcher(view, piece.id)
            missiles.require_missiles(view, launcher, self.missile, self.count)
            sold = f"{counted(self.count, self.missile)} from {piece.id}"

        def effect(play: Play) -> None:
            state = play.state
            if self.missile:
                missiles.stock(state.unit(piece.id), self.missile, -self.count)
            else:
                if piece.aboard or piece.cargo:
                    disembark(state, state.unit(piece.aboard or piece.id))
                state.remove(state.unit(piece.id))
            left = points_left(build_view(state, view.side))
            play.tell(view.side, Fact.SETUP, f"Sold {sold}. Points left: {points(left)}.")

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        return f"Sell a {self.missile} from it" if self.missile else f"Sell {self.unit}", ""


def bar(view: View, spec: Spec, reinforcement: bool) -> str | None:
    """Why the type is not for sale at any price, if it is not."""
    if exclusion := view.terms.exclusion(spec):
        return exclusion
    if not reinforcement:
        return None
    if view.terms.options.learning:
        return "The Learning Scenario has no reinforcements (rule 4.1)."
    if spec.side is not Side.US or not spec.has_counter:
        return "Only US units that go on the map can be reinforcements (rule 17.2)."
    if not airfield(view.map):
        return "This map has no Deadhorse on tundra for reinforcements to arrive at (rule 17.4)."
    return None


def _held(view: View, spec: Spec) -> int:
    carried = sum(piece.missiles.get(spec.type, 0) for piece in view.own)
    return carried + len(view.having(spec.side, spec.type))


def _on_sale(view: View, kind: Kind, reinforcement: bool) -> Spec:
    types = view.terms.types(view.side)
    if (spec := types.get(kind)) is None:
        known = listing((it for it in types if not view.terms.exclusion(types[it])), "or")
        raise Illegal(f"The {view.side.name} has no {kind} (rule 4.3). Buy {known}.")
    if fault := bar(view, spec, reinforcement):
        raise Illegal(fault)
    return spec


def _ware(view: View, spec: Spec, reinforcement: bool) -> Offer:
    cost = price(spec, reinforcement)
    facts = [f"{points(cost)} point{'s' * (cost > 1)}"]
    if spec.count is not None:
        facts.append(f"{spec.count - len(view.having(spec.side, spec.type))} of {spec.count} left")
    return Offer(spec.type, f"{spec.label}{' ≈' * bool(spec.reconstructed)}", ", ".join(facts))
