"""The shared blanks, and the menus and offers of moving and attacking."""

import sys
from typing import Annotated

import pytest

from campaigns.core.errors import Refusal, Stale
from campaigns.core.events import ALL_SEEING, PUBLIC
from campaigns.core.menus import Choice
from campaigns.core.orders.blanks import Word
from campaigns.core.orders.choosing import completions
from campaigns.core.orders.grammar import Grammar
from campaigns.core.orders.order import Order, order
from campaigns.wargame.blanks import Target, a_path, some_units
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.firing import Aim, attack_menu, attacker_offers, target_offers
from campaigns.wargame.screens.moving import move_menu, mover_offers, path_offers
from campaigns.wargame.secrets import Unknown, knows, unknowns


class Lawless(Order):
    def check(self, position):
        pass


@order("move {unit} (to) {path}")
class Move(Lawless):
    unit: Annotated[str, Word("a unit", mover_offers)]
    path: Annotated[tuple, a_path(lambda position, unit: path_offers(position, unit))]


@order("attack {target} with {units}")
class Attack(Lawless):
    target: Annotated[str, Target("a target", target_offers)]
    units: Annotated[tuple, some_units(attacker_offers)]


ORDERS = Grammar(sys.modules[__name__])


def choices(*values):
    return [Choice(value, value) for value in values]


class Position:
    """A, B, C and D can fire at the treads, though D only alone. E can fire only at W1."""

    def movers(self):
        return choices("T1", "L1")

    def destinations(self, unit):
        return dict.fromkeys(Hex(10, 10).within(1 if unit == "T1" else 5)[1:], "clear")

    def hazards(self, unit):
        return {}

    def dilemmas(self, unit):
        return {}

    def attackers(self):
        return choices(*"ABCDE")

    def targets(self, attacker):
        return choices("W1" if attacker == "E" else "O1 treads")

    def may_join(self, attack, attacker):
        return "D" not in (attacker, *attack.units)

    def preview(self, attack):
        return [f"{len(attack.units)}-1", "5–6: hit"]


def values(found):
    return [choice.value for choice in found]


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("Move t1 to 0503, 0504", Move("t1", (Hex(5, 3), Hex(5, 4)))),
        ("attack O1  treads WITH A, B and C", Attack("O1 treads", ("A", "B", "C"))),
        ('attack "with" with A "and"', Attack("with", ("A", "and"))),
    ],
)
def test_an_order_prints_as_it_reads(typed, order):
    assert ORDERS.parse(typed) == order == ORDERS.parse(str(order))


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("move T1", "where a hex should follow"),
        ("move T1 north", "not a hex"),
        ("attack W1 T1", 'where "with" should follow'),
        ("attack W1 with T1 t1", "named twice"),
        ("atack W1", "Did you mean attack"),
    ],
)
def test_a_faulty_order_is_refused(typed, complaint):
    with pytest.raises(Refusal, match=complaint):
        ORDERS.parse(typed)


def test_a_short_reach_is_one_list_and_a_long_one_goes_by_column():
    assert move_menu(Position(), ["T1"]).choices[0].order == "move T1 0909"
    columns = values(move_menu(Position(), ["L1"]).choices)
    assert columns == [f"{column:02}" for column in range(5, 16)]
    assert sum(len(move_menu(Position(), ["L1", it]).choices) for it in columns) == 90


def test_an_attack_shows_its_odds_and_those_with_each_unit_added():
    menu = attack_menu(Position(), ["A", "O1 treads"])
    assert menu.prompt == "Attack O1 treads with A.\n1-1\n5–6: hit"
    assert [(it.label, it.detail, it.order) for it in menu.choices] == [
        ("Attack", "1-1", "attack O1 treads with A"),
        ("Add all 2", "3-1", None),
        ("Add B", "2-1", None),
        ("Add C", "2-1", None),
    ]
    everyone = attack_menu(Position(), ["A", "O1 treads", menu.choices[1].value])
    assert [it.order for it in everyone.choices] == ["attack O1 treads with A B C"]
    assert everyone.picture == Aim(target="O1 treads", units=("A", "B", "C"))


@pytest.mark.parametrize("path", [["Z"], ["A", "W1"], ["A", "O1 treads", "D"]])
def test_a_path_that_is_not_open_is_stale(path):
    with pytest.raises(Stale):
        attack_menu(Position(), path)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", ["O1 treads", "W1"]),
        ("w1", ["E"]),
        ("o1", ["treads"]),
        ("o1 treads with", ["A", "B", "C", "D"]),
        ("o1 treads with b", ["A", "C"]),
        ("o1 treads with e", []),
        ("W9 with", []),
    ],
)
def test_attacks_complete_word_by_word(words, expected):
    assert values(completions(ORDERS, Position(), ["attack", *words.split()])) == expected


def test_moves_complete_word_by_word():
    assert values(
        completions(
            ORDERS,
            Position(),
            [
                "move",
            ],
        )
    ) == ["T1", "L1"]
    assert len(completions(ORDERS, Position(), ["move", "t1", "to"])) == 6
    assert completions(ORDERS, Position(), ["move", "T9"]) == []


def test_face_down_counters_do_not_show_the_order_of_their_placing():
    one, other = Hex(1, 1), Hex(2, 2)
    expected = Unknown(one, "web", 1), Unknown(other, "web", 2)
    assert unknowns("web", [other, one, other]) == expected
    assert [knows(it, "web") for it in ("web", ALL_SEEING, "un", PUBLIC)] == [1, 1, 0, 0]
