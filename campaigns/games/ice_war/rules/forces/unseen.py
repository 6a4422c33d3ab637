"""What the US may have in orbit, as anyone can work out from the points that it has shown (4.3)."""

from collections.abc import Iterable
from fractions import Fraction

from campaigns.games.ice_war.model.chart import MISSILES, Kind, Side, Spec
from campaigns.games.ice_war.model.state import State, Unit
from campaigns.games.ice_war.model.terms import Terms


def open_account(state: State, on_map: Iterable[Unit]) -> None:
    shown = sum(least_cost(state.terms, unit) for unit in on_map)
    state.unseen_points = Fraction(state.terms.options.budget - shown)


def account_for(state: State, points: Fraction) -> None:
    if state.unseen_points is not None:
        state.unseen_points -= points


def least_cost(terms: Terms, unit: Unit) -> Fraction:
    """For all that the ESA can tell."""
    if not unit.hidden:
        return terms.spec(unit).cost
    return min(spec.cost for spec in _for_sale(terms) if spec.has_counter)


def may_have_a_missile(state: State) -> bool:
    return _could_afford(state, (Kind.PLATFORM,), MISSILES)


def may_have_a_satellite(state: State) -> bool:
    return _could_afford(state, (Kind.SATELLITE,))


def _could_afford(state: State, *needs: tuple[Kind, ...]) -> bool:
    """Each need is met by any one of its types."""
    if state.unseen_points is None:
        return True
    costs = [[it.cost for it in _for_sale(state.terms) if it.type in need] for need in needs]
    return all(costs) and sum(map(min, costs)) <= state.unseen_points


def _for_sale(terms: Terms) -> list[Spec]:
    specs = terms.types(Side.US).values()
    return [spec for spec in specs if spec.count != 0 and not terms.exclusion(spec)]
