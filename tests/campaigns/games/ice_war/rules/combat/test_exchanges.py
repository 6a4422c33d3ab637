"""Who chooses the losses of an exchange (10.1, 16.0)."""

import pytest

from tests.campaigns.games.ice_war.positions import position

SLEDS = [f"esa A{n} armored-sled 0505" for n in (1, 2, 3)]
COMMAND = "esa CS command-sled 0505"
CONVOY = COMMAND, SLEDS[0], "esa S sled-transport 0505", "esa L light-hovercraft 0505"
PASSENGER = "esa P tank aboard=S"


def exchange(attackers, defender, die, policy="cheapest"):
    """The ESA attacks with all that it has on the map, and the die gives a DX."""
    game = position(
        *attackers, f"us X {defender} 0506", at="esa fire", fill="tundra", dice=[die, 6]
    )
    ids = " ".join(line.split()[1] for line in attackers if "0505" in line)
    game.play(f"esa: standing losses {policy}; attack X with {ids}")
    assert "DX" in game.told()
    return game


def test_the_command_sled_is_not_taken_unasked():
    game = exchange([COMMAND, *SLEDS], "tank", 3)
    assert set(game.where()) == {"CS", "A1", "A2", "A3"}
    assert game.menu().choices[0].order == "lose A1 A2"
    assert set(game.play("esa: lose A1 CS").where()) == {"A2", "A3"}


def test_a_loaded_transport_is_not_taken_unasked():
    game = exchange([*CONVOY, PASSENGER], "hovercraft", 5)
    assert set(game.where()) == {"CS", "A1", "S", "L", "P"}
    assert game.menu().choices[0].order == "lose A1"


def test_the_question_does_not_show_whether_a_transport_is_loaded():
    loaded, empty = (exchange([*CONVOY, *cargo], "hovercraft", 5) for cargo in ([PASSENGER], []))
    assert (loaded.told("us"), loaded.view("us")) == (empty.told("us"), empty.view("us"))


@pytest.mark.parametrize(("cargo", "lost"), [([PASSENGER], "A1"), ([], "S")])
def test_auto_never_asks_and_spares_a_load(cargo, lost):
    game = exchange([*CONVOY, *cargo], "hovercraft", 5, policy="auto")
    assert {"CS", "A1", "S", "L"} - set(game.where()) == {lost}


def test_nobody_is_asked_about_ordinary_units():
    assert set(exchange(SLEDS, "tank", 3).where()) == {"A3"}
