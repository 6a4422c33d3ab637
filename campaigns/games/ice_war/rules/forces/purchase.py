"""Buying a force in secret (4.3, 4.4, 17.2)."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from pydantic import Field

from campaigns.core.errors import Illegal
from campaigns.core.files import FileModel, read_data, validate
from campaigns.core.names import counted, find, listing
from campaigns.games.ice_war import PACKAGE
from campaigns.games.ice_war.model.chart import LAUNCHERS, MISSILES, Kind, Side, Spec, points
from campaigns.games.ice_war.model.state import Unit
from campaigns.games.ice_war.model.terrain import airfield
from campaigns.games.ice_war.orders import Buy, Force, Sell
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.movement.transport import disembark
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View, build_view


class ReadyForce(FileModel):
    """One table of `forces.toml`."""

    summary: str
    learning: bool = False
    units: dict[Kind, int]
    reinforcements: dict[Kind, int] = Field(default_factory=dict)

    def purchases(self) -> Iterator[Buy]:
        yield from (Buy(kind, count) for kind, count in self.units.items())
        yield from (Buy(kind, n, reinforcement=True) for kind, n in self.reinforcements.items())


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
    if _bar(view, spec, reinforcement):
        return 0
    if spec.type in MISSILES and not view.having(view.side, *LAUNCHERS):
        return 0
    affordable = points_left(view) // price(spec, reinforcement)
    if spec.count is None:
        return affordable
    return min(affordable, spec.count - _held(view, spec))


def buy(play: Play, view: View, order: Buy) -> None:
    spec = _checked(view, order)
    bought = _acquire(play, view, spec, order)
    left = points_left(view) - price(spec, order.reinforcement) * order.count
    role = " in reserve" if order.reinforcement else ""
    play.tell(
        view.side,
        f"Bought {spec.title} ×{order.count}{role}: {bought}. Points left: {points(left)}.",
    )


def sell(play: Play, view: View, order: Sell) -> None:
    state = play.state
    if order.missile:
        piece = missiles.launcher(view, order.unit)
        missiles.require_missiles(view, piece, order.missile, order.count)
        missiles.stock(state.unit(piece.id), order.missile, -order.count)
        sold = f"{counted(order.count, order.missile)} from {piece.id}"
    else:
        piece = view.mine(order.unit)
        if piece.aboard or piece.cargo:
            disembark(state, state.unit(piece.aboard or piece.id))
        state.remove(state.unit(piece.id))
        sold = f"{view.spec(piece).title} {piece.id}{' and its missiles' * bool(piece.missiles)}"
    left = points_left(build_view(state, view.side))
    play.tell(view.side, f"Sold {sold}. Points left: {points(left)}.")


def ready_forces(view: View) -> dict[str, ReadyForce]:
    """Those that this scenario's rules, prices and counters allow."""
    return {name: force for name, force in _forces(view.side).items() if _fits(view, force)}


def take_force(play: Play, view: View, order: Force) -> None:
    """Replaces whatever was bought before."""
    if not (forces := ready_forces(view)):
        raise Illegal("No ready-made force fits this scenario (rule 4.3). Buy units one by one.")
    name = find(order.name, forces, "ready-made force")
    state = play.state
    state.units = state.army(view.side.enemy)
    types = view.terms.types(view.side)
    for purchase in forces[name].purchases():
        _acquire(play, view, types[purchase.type], purchase)
    play.tell(view.side, f"You take the {name} force: {contents(view, forces[name])}.")


def contents(view: View, force: ReadyForce) -> str:
    types = view.terms.types(view.side)
    first, later = (
        listing(f"{types[kind].title} ×{count}" for kind, count in part.items())
        for part in (force.units, force.reinforcements)
    )
    return f"{first}; in reserve, {later}" if force.reinforcements else first


def _held(view: View, spec: Spec) -> int:
    carried = sum(piece.missiles.get(spec.type, 0) for piece in view.own)
    return carried + len(view.having(spec.side, spec.type))


def _bar(view: View, spec: Spec, reinforcement: bool) -> str | None:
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


def _checked(view: View, order: Buy) -> Spec:
    types = view.terms.types(view.side)
    if (spec := types.get(order.type)) is None:
        known = listing((kind for kind, it in types.items() if not view.terms.exclusion(it)), "or")
        raise Illegal(f"The {view.side.name} has no {order.type} (rule 4.3). Buy {known}.")
    if bar := _bar(view, spec, order.reinforcement):
        raise Illegal(bar)
    if spec.count is not None and (held := _held(view, spec)) + order.count > spec.count:
        raise Illegal(
            f"The counter mix has {spec.count} of {spec.title}, and you have {held} (rule 4.3)."
        )
    cost, left = price(spec, order.reinforcement) * order.count, points_left(view)
    if cost > left:
        raise Illegal(
            f"That costs {points(cost)}, and you have {points(left)} of"
            f" {view.terms.options.budget} points left (rule 4.3). Buy less, or sell something."
        )
    if order.launcher is not None and spec.type not in MISSILES:
        raise Illegal("Only missiles are bought for a launcher (rule 4.4). Use load for cargo.")
    if spec.type in MISSILES and not view.having(view.side, *LAUNCHERS):
        raise Illegal("Buy a missile sled or orbital platform to carry them first (rule 12.1).")
    return spec


def _acquire(play: Play, view: View, spec: Spec, order: Buy) -> str:
    """Says which units were added or armed. Missiles are shared out evenly unless assigned."""
    if spec.type not in MISSILES:
        units = [play.recruit(spec) for _ in range(order.count)]
        for unit in units:
            unit.reinforcement = order.reinforcement
        return (
            listing(it.id for it in units) if len(units) < 4 else f"{units[0].id} to {units[-1].id}"
        )
    launchers = [unit for unit in play.state.army(view.side) if unit.type in LAUNCHERS]
    if order.launcher is not None:
        launchers = [play.state.unit(missiles.launcher(view, order.launcher).id)]
    shares: Counter[str] = Counter()
    for _ in range(order.count):
        emptiest = min(launchers, key=_load)
        missiles.stock(emptiest, spec.type, 1)
        shares[emptiest.id] += 1
    return listing(f"{count} for {id}" for id, count in shares.items())


def _load(launcher: Unit) -> int:
    return sum(launcher.missiles.values())


def _fits(view: View, force: ReadyForce) -> bool:
    types, options = view.terms.types(view.side), view.terms.options
    purchases = [(types[it.type], it) for it in force.purchases()]
    totals = Counter(force.units) + Counter(force.reinforcements)
    return (
        force.learning == options.learning
        and not any(_bar(view, spec, it.reinforcement) for spec, it in purchases)
        and all(spec.count is None or totals[spec.type] <= spec.count for spec, _ in purchases)
        and sum(price(spec, it.reinforcement) * it.count for spec, it in purchases)
        <= options.budget
    )


@cache
def _forces(side: Side) -> dict[str, ReadyForce]:
    tables = read_data(PACKAGE, "data/forces")[side]
    return {name: validate(ReadyForce, table, f"Force {name}") for name, table in tables.items()}
