from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Choice, Menu
from campaigns.wargame.hexes import Hex, labels
from campaigns.wargame.screens.markup import Mark, Markup, showing_offer
from campaigns.wargame.screens.picking import done, hex_choices

UNIT = Subject("unit", "T1")


def choice(value):
    return Choice(str(value), str(value))


def pictured(choices, subject):
    return showing_offer(Menu("", choices, subject)).picture


def test_a_picture_learns_the_hexes_that_its_menu_offers():
    offer = pictured([*map(choice, ["0505", "0505u", "0606 bridge", "1234abcd"]), done()], UNIT)
    assert (offer.over, labels(offer.hexes)) == (UNIT, "0505 0606")


def test_a_long_list_offers_columns():
    hexes = [Hex(column, row) for column in (3, 4, 5) for row in range(1, 21)]
    offer = pictured(hex_choices(hexes, (), choice, likely=[Hex(4, 4)]), None)
    assert offer == Markup(hexes=(Hex(4, 4),), columns=(3, 4, 5))


def test_a_list_of_units_keeps_the_whole_position_though_it_names_a_stack():
    assert pictured([choice("T1"), choice("0505"), done()], BOARD) == BOARD


def test_an_offer_keeps_what_is_already_written_on_the_picture():
    marks = (Mark(Hex(1, 1), "A"),)
    offer = pictured([choice("0505")], Markup(over=UNIT, marks=marks))
    assert offer == Markup(over=UNIT, marks=marks, hexes=(Hex(5, 5),))
