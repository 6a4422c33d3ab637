"""One declaration gives every way of giving an order, shown on a little harbour."""

import sys
from random import Random
from typing import Annotated

import pytest

from campaigns.core.errors import Illegal, Refusal, Stale
from campaigns.core.orders.blanks import Flag, FreeText, Name, Number, OneOf, Several, Word
from campaigns.core.orders.choosing import completions, verbs_menu
from campaigns.core.orders.grammar import Grammar
from campaigns.core.orders.order import Order, order
from campaigns.players.random_play import random_order

YARDS = {"Sloop": ["Old Quay", "Mole"], "Galley": ["Mole"], "Ark": ["Mole"]}


@order("build|lay {hull} at {yard} [name {name}] [pay {pay}]")
class Build(Order):
    hull: Annotated[str, Name("a hull", lambda _: YARDS)]
    yard: Annotated[str, Name("a yard", lambda _, hull: YARDS[hull])]
    name: Annotated[str | None, FreeText("a name", of="ship")] = None
    pay: Annotated[str | None, OneOf("coin", among=["gold", "tin"])] = None

    def check(self, harbour):
        if self.hull == "Ark" or self.pay == "gold":
            raise Illegal("You cannot afford it (rule 3a).")


@order("sail (with) {ships} to? {berth} [{fast}]")
class Sail(Order):
    ships: Annotated[tuple[str, ...], Several(Word("a ship", lambda _: "AB"), distinct=True)]
    berth: Annotated[int, Number("a berth", lambda _: [1, 2], within=range(1, 10))]
    fast: Annotated[bool, Flag("fast")] = False

    @classmethod
    def admit(cls, harbour):
        if harbour == "storm":
            raise Illegal("Not in a storm.")

    def check(self, harbour):
        pass


@order("tow {ship} with {tug}")
class Tow(Order):
    ship: Annotated[str, Word("a ship")]
    tug: Annotated[str, Word("a tug")]

    @classmethod
    def candidates(cls, harbour):
        return [cls("A", "A"), cls("A", "B"), cls("B", "B")]

    def check(self, harbour):
        if self.ship == self.tug:
            raise Illegal("It cannot tow itself.")


ORDERS = Grammar(sys.modules[__name__])


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("LAY Sloop at Old Quay", 'build Sloop at "Old Quay"'),
        ("build Sloop at Mole pay TIN name Sea Owl", 'build Sloop at Mole name "Sea Owl" pay tin'),
        ("sail with A and B to 2 fast", "sail A B to 2 fast"),
        ('sail A "to" to 3', 'sail A "to" to 3'),
    ],
)
def test_an_order_is_read_and_printed(typed, printed):
    assert str(ORDERS.parse(typed)) == printed
    assert ORDERS.parse(printed) == ORDERS.parse(typed)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("biuld Sloop", "Did you mean build"),
        ("build Sloop", 'ends where "at" should follow'),
        ("build Sloop at Mole pay tim", "no coin called"),
        ("build Sloop at Mole pay tin pay tin", "Expected the end"),
        ("sail A a to 1", "a is named twice"),
        ("sail A to 10", "from 1 to 9"),
    ],
)
def test_a_slip_is_named(typed, reason):
    with pytest.raises(Refusal, match=reason):
        ORDERS.parse(typed)


def test_help_shows_the_patterns():
    assert ORDERS.notation == [
        "build HULL at YARD [name NAME] [pay gold|tin]",
        "sail SHIP [SHIP ...] to BERTH [fast]",
        "tow SHIP with TUG",
    ]


@pytest.mark.parametrize(
    ("words", "following"),
    [
        ([], ["build", "sail", "tow"]),
        (["build"], ["Sloop", "Galley"]),
        (["build", "sloop"], ['at "Old Quay"', "at Mole"]),
        (["build", "sloop", "at"], ['"Old Quay"', "Mole"]),
        (["build", "sloop", "Old", "Quay"], ["name", "pay"]),
        (["build", "sloop", "Mole", "name", "Owl", "pay"], ["tin"]),
        (["sail", "A"], ["B", "to 1", "to 2"]),
        (["sail", "A", "to", "7"], ["fast"]),
        (["tow"], ["A"]),
        (["tow", "a"], ["with B"]),
        (["build", "Raft"], []),
    ],
)
def test_autocomplete_offers_what_is_legal(words, following):
    offered = completions(ORDERS, "calm", words)
    assert [choice.typed or choice.value for choice in offered] == following


def test_menus_lead_to_orders_and_to_a_form_for_free_text():
    def shown(*path):
        return [(it.value, it.order) for it in verbs_menu(ORDERS.kinds, "storm", path).choices]

    assert shown() == [("build", None), ("tow", None)]
    assert shown("tow", "A") == [("B", "tow A with B")]
    assert shown("build", "Galley", "Mole") == [
        (":give", "build Galley at Mole"),
        ("name", None),
        ("pay", None),
    ]
    assert shown("build", "Galley", "Mole", "name") == [(":write", "build Galley at Mole name")]
    with pytest.raises(Stale):
        shown("sail")


def test_random_play_finds_every_legal_order_and_no_other():
    found = {str(random_order(ORDERS.kinds, "storm", Random(seed))) for seed in range(400)}

    builds = ['build Sloop at "Old Quay"', "build Sloop at Mole", "build Galley at Mole"]
    assert found == {"tow A with B", *builds, *(f"{build} pay tin" for build in builds)}


def test_a_refusal_carries_its_rule():
    with pytest.raises(Illegal) as refused:
        Build("Ark", "Mole").vet("calm")
    assert refused.value.rules == ("3a",)
