"""The GM's edits to stocks, stances and house rules."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, ClassVar

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import Event
from campaigns.core.files import read_options, validate
from campaigns.core.names import listing
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.edits.edit import NATION, Edit, announce, find_nation, tell
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import Stance
from campaigns.games.return_to_olympus.model.resources import Resource, Resources
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.blanks import ReadBy
from campaigns.games.return_to_olympus.rules.diplomacy.goods import NameBeforeGoods, read_amounts
from campaigns.games.return_to_olympus.rules.diplomacy.stances import STANCE_WORDS
from campaigns.games.return_to_olympus.rules.news import Kind, public

_AMOUNTS = ReadBy("amounts", shown="5 metals, 2 volatiles", reader=read_amounts)


@dataclass(frozen=True)
class _StockEdit(Edit):
    safe_in_battle = True
    ledger_label: ClassVar[str] = "From the GM"
    nation: Annotated[str, NameBeforeGoods("a nation")]
    amounts: Annotated[Counter[Resource], _AMOUNTS]

    @property
    def given(self) -> Resources:
        return Resources(self.amounts[Resource.METALS], self.amounts[Resource.VOLATILES])

    @abstractmethod
    def change(self, stock: Resources) -> tuple[Resources, str]:
        """The new stock, and what the nation is told."""

    def make(self, state: State) -> list[Event]:
        nation = state.nations[named(self.nation, state.nations, "nation")]
        before = nation.stock
        after, news = self.change(before)
        nation.credit(self.ledger_label, before.lacks(after))
        nation.debit("To the GM", after.lacks(before))
        return tell(nation, f"{news} You now have {after}.")


@order("grant {nation} {amounts}", help=["grant|reward NATION 5 metals, 2 volatiles"])
class Grant(_StockEdit):
    def change(self, stock: Resources) -> tuple[Resources, str]:
        return stock + self.given, f"The GM granted you {self.given.in_words()}."


@order("reward {nation} {amounts}", help=[])
class Reward(_StockEdit):
    ledger_label = "Reward"

    def change(self, stock: Resources) -> tuple[Resources, str]:
        return stock + self.given, f"The GM rewarded you with {self.given.in_words()}."


@order("take {nation} {amounts}")
class Take(_StockEdit):
    def change(self, stock: Resources) -> tuple[Resources, str]:
        if stock.lacks(self.given):
            raise Illegal("That is more than the nation has. To empty a pile, set it with: stock.")
        return stock - self.given, f"The GM took {self.given.in_words()} from you."


@order("stock {nation} {amounts}", help=["stock NATION 20 metals, 10 volatiles"])
class SetStock(_StockEdit):
    def change(self, stock: Resources) -> tuple[Resources, str]:
        metals = self.amounts.get(Resource.METALS, stock.metals)
        volatiles = self.amounts.get(Resource.VOLATILES, stock.volatiles)
        return Resources(metals, volatiles), f"The GM changed your stock from {stock}."


@dataclass(frozen=True)
class _StanceEdit(Edit):
    stance: ClassVar[Stance]
    news: ClassVar[Kind]
    one: Annotated[str, NATION]
    other: Annotated[str, NATION]

    def make(self, state: State) -> list[Event]:
        one, other = find_nation(state, self.one).name, find_nation(state, self.other).name
        if one == other:
            raise Illegal("Name two different nations.")
        state.set_stance(one, other, self.stance)
        state.proposals = [p for p in state.proposals if {p.sender, p.receiver} != {one, other}]
        text = f"{one} and {other} are now {STANCE_WORDS[self.stance]}."
        return announce(text, one, other, kind=self.news)


@order("war {one} with {other}", help=["war|peace|ally NATION with NATION"])
class MakeWar(_StanceEdit):
    stance, news = Stance.WAR, Kind.WAR


@order("peace {one} with {other}", help=[])
class MakePeace(_StanceEdit):
    stance, news = Stance.NEUTRAL, Kind.PEACE


@order("ally {one} with {other}", help=[])
class MakeAlliance(_StanceEdit):
    stance, news = Stance.ALLIED, Kind.ALLIANCE


def _read_rules(words: Words) -> dict[str, str]:
    typed = read_options([" ".join(words.rest())])
    if not typed or "nations" in typed:
        raise Unreadable("Name a rule and its new value, such as: rule max_rounds=10")
    validate(Options, typed, "Option")
    return typed


@order("rule {values}", help=["rule KEY=VALUE ..."])
class ChangeRules(Edit):
    safe_in_battle = True
    values: Annotated[dict[str, str], ReadBy("rules", reader=_read_rules)]

    def make(self, state: State) -> list[Event]:
        announced = state.next_options or state.options
        changed = announced.changed(self.values)
        changes = changed.differences(announced)
        if not changes:
            raise Illegal("That is the rule already.")
        state.next_options = changed if changed != state.options else None
        text = listing(f"{key}={value}" for key, value in changes.items())
        return [public(Kind.HOUSE_RULE, f"From turn {state.turn + 1}: {text}.", notable=True)]
