"""Each side's counters (5.1), and the secret trades that may change them (5.4)."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto
from random import Random
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.blanks import OneOf
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Counter, Kind, Side
from campaigns.games.olympica.model.state import State
from campaigns.games.olympica.model.terms import TRADED_TUNNELS, Terms
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.units import free_id


class Trade(StrEnum):
    """What a side takes more of."""

    INFANTRY = auto()
    STRONGPOINT = auto()
    NONE = auto()
    LIGHT = auto()


_WEB_TRADES = {
    Trade.INFANTRY: "Two more Infantry and two more tunnels, for a Strongpoint and a dummy",
    Trade.STRONGPOINT: "One more Strongpoint and one more dummy, for two Infantry and two tunnels",
    Trade.NONE: "The force as the scenario lists it",
}
_FOR_INFANTRY = {Kind.INFANTRY: 2, Kind.STRONGPOINT: -1, Kind.DUMMY: -1}
_DIRECTIONS = {Trade.INFANTRY: 1, Trade.NONE: 0, Trade.STRONGPOINT: -1}


def counters_for(
    terms: Terms, force: Mapping[Kind, int], taken: Iterable[str] = ()
) -> list[Counter]:
    """Counters for a force, with ids that are not `taken`."""
    ids = list(taken)
    counters = []
    for kind, number in force.items():
        for _ in range(number):
            prefix = terms.chart[kind].prefix
            alone = kind is Kind.GENERATOR and prefix not in map(str.upper, ids)
            ids.append(prefix if alone else free_id(prefix, ids))
            counters.append(Counter(ids[-1], kind))
    return counters


def trade_web_force(state: State, trade: Trade) -> None:
    """Ids are drawn from those of the largest force, so that none tells which trade was made."""
    chance = Random(f"ids {state.seed}")
    direction = _DIRECTIONS[trade]
    state.units, state.tunnels, state.tunnels_dug = {}, dict(state.fixed_tunnels), 0
    state.reserve = [counter for counter in state.reserve if counter.type.side is Side.UN]
    state.extra_tunnels = TRADED_TUNNELS * direction
    for kind, listed in state.listed_force.items():
        if kind.side is Side.WEB and listed:
            change = _FOR_INFANTRY.get(kind, 0)
            pool = counters_for(
                state.terms, {kind: listed + abs(change)}, (it.id for it in state.reserve)
            )
            state.reserve += chance.sample(pool, listed + change * direction)


def _infantry_total(view: View) -> int:
    return sum(it.type in (Kind.HEAVY_INFANTRY, Kind.LIGHT_INFANTRY) for it in view.reserve)


def tally(view: View, counters: Iterable[Counter]) -> str:
    kinds = [counter.type for counter in counters]
    return listing(f"{kinds.count(it)} {view.terms.chart[it].title}" for it in Kind if it in kinds)


@order(
    "substitute {trade}",
    rule="5.4",
    help=["substitute infantry|strongpoint|none", "substitute light NUMBER"],
    on_screen=True,
)
class Substitute(OlympicaOrder):
    trade: Annotated[Trade, OneOf("substitution", among=Trade)]
    light: int = 0
    """How many of the U.N.'s infantry are Light."""
    stages = (Stage.FORCES, Stage.SETUP)

    @classmethod
    def read(cls, words: Words) -> Self:
        trade = super().read(words).trade
        return cls(trade, words.number("Light Infantry") if trade is Trade.LIGHT else 0)

    def __str__(self) -> str:
        return super().__str__() + f" {self.light}" * (self.trade is Trade.LIGHT)

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        if view.side is Side.WEB:
            return map(cls, _WEB_TRADES)
        return (cls(Trade.LIGHT, light) for light in range(_infantry_total(view) + 1))

    def caption(self, view: View) -> tuple[str, str]:
        split = f"{self.light} Light, {_infantry_total(view) - self.light} Heavy"
        return _WEB_TRADES.get(self.trade, split), ""

    def check(self, view: View) -> Effect[Play]:
        side, total = view.side, _infantry_total(view)
        if not view.terms.options.substitution:
            raise Illegal("Substitution (optional rule 5.4) is not in use in this game.")
        if (self.trade is Trade.LIGHT) != (side is Side.UN):
            usage = "light NUMBER" if side is Side.UN else "infantry, strongpoint or none"
            raise Illegal(f"That trade is the other side's (rule 5.4). Write: substitute {usage}.")
        if not 0 <= self.light <= total:
            raise Illegal(f"The U.N. has {total} infantry: 0 to {total} may be Light (rule 5.4).")

        def trade(play: Play) -> None:
            if side is Side.WEB:
                trade_web_force(play.state, self.trade)
            else:
                _split_infantry(play.state, total - self.light, self.light)
            force = tally(view, play.view(side).waiting(side))
            play.tell(side, Fact.SETUP, f"Your force is now {force}.")

        return trade


def _split_infantry(state: State, heavy: int, light: int) -> None:
    split = {Kind.HEAVY_INFANTRY: heavy, Kind.LIGHT_INFANTRY: light}
    state.reserve = [counter for counter in state.reserve if counter.type not in split]
    taken = [*state.units, *(counter.id for counter in state.reserve)]
    state.reserve += counters_for(state.terms, split, taken)
