"""The shared orders, and the menus and autocomplete that make them."""

import pytest

from campaigns.core.errors import Refusal, Stale
from campaigns.core.events import ALL_SEEING, PUBLIC
from campaigns.core.menus import Choice
from campaigns.wargame import menus
from campaigns.wargame.hexes import Hex
from campaigns.wargame.orders import Attack, Done, Move, read_order
from campaigns.wargame.secrets import Unknown, knows, unknowns

READERS = {"move": Move.read, "attack": Attack.read, "done": Done.read}


def choices(*values):
    return [Choice(value, value) for value in values]


class Position:
    """A, B, C and D can fire at the treads, though D only alone. E can fire only at W1."""

    def movers(self):
        return choices("T1", "L1")

    def destinations(self, unit):
        return dict.fromkeys(Hex(10, 10).within(1 if unit == "T1" else 5)[1:], "clear")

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
        ("DONE", Done()),
    ],
)
def test_an_order_prints_as_it_reads(typed, order):
    assert read_order(typed, READERS) == order == read_order(str(order), READERS)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("move T1", "where a hex should follow"),
        ("move T1 north", "not a hex"),
        ("attack W1 T1", 'where "with" should follow'),
        ("attack W1 with T1 t1", "named twice"),
        ("done now", "the end of the order"),
        ("atack W1", "Did you mean attack"),
    ],
)
def test_a_faulty_order_is_refused(typed, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_order(typed, READERS)


def test_a_short_reach_is_one_list_and_a_long_one_goes_by_column():
    assert menus.move_menu(Position(), ["T1"]).choices[0].order == "move T1 0909"
    columns = values(menus.move_menu(Position(), ["L1"]).choices)
    assert columns == [f"{column:02}" for column in range(5, 16)]
    assert sum(len(menus.move_menu(Position(), ["L1", it]).choices) for it in columns) == 90


def test_an_attack_shows_its_odds_and_those_with_each_unit_added():
    menu = menus.attack_menu(Position(), ["A", "O1 treads"])
    assert menu.prompt == "Attack O1 treads with A.\n1-1\n5–6: hit"
    assert [(it.label, it.detail, it.order) for it in menu.choices] == [
        ("Attack", "1-1", "attack O1 treads with A"),
        ("Add all 2", "3-1", None),
        ("Add B", "2-1", None),
        ("Add C", "2-1", None),
    ]
    everyone = menus.attack_menu(Position(), ["A", "O1 treads", menu.choices[1].value])
    assert [it.order for it in everyone.choices] == ["attack O1 treads with A B C"]
    assert menus.read_attack(everyone.picture) == Attack("O1 treads", ("A", "B", "C"))


@pytest.mark.parametrize("path", [["Z"], ["A", "W1"], ["A", "O1 treads", "D"]])
def test_a_path_that_is_not_open_is_stale(path):
    with pytest.raises(Stale):
        menus.attack_menu(Position(), path)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", ["O1 treads", "W1"]),
        ("w1", ["with"]),
        ("o1 treads with", ["A", "B", "C", "D"]),
        ("o1 treads with b", ["A", "C"]),
        ("o1 treads with e", []),
        ("W9 with", []),
    ],
)
def test_attacks_complete_word_by_word(words, expected):
    assert values(menus.complete_attack(Position(), words.split())) == expected


def test_moves_complete_word_by_word():
    assert values(menus.complete_move(Position(), [])) == ["T1", "L1"]
    assert len(menus.complete_move(Position(), ["t1", "to"])) == 6
    assert menus.complete_move(Position(), ["T9"]) == []


def test_face_down_counters_do_not_show_the_order_of_their_placing():
    one, other = Hex(1, 1), Hex(2, 2)
    expected = Unknown(one, "web", 1), Unknown(other, "web", 2)
    assert unknowns("web", [other, one, other]) == expected
    assert [knows(it, "web") for it in ("web", ALL_SEEING, "un", PUBLIC)] == [1, 1, 0, 0]
