"""The computer's choices in small positions."""

from random import Random

import pytest

from campaigns.games.olympica.game import GAME
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.olympica.positions import position, scenario

GENERATOR = Hex.parse("1413")


def computer(match):
    return str(GAME.computer_order(match.view(match.acting), Random(0)))


def play_phase(match):
    moment = match.moment
    while match.moment == moment and not match.result:
        match.play(f"{match.acting}: {computer(match)}")
    return match


@pytest.mark.parametrize(
    ("phase", "units", "ground", "order"),
    [
        ("un move", "L1 1410, G 1413", {}, "move L1 1413"),
        ("un move", "F1 1412, H1 1413, G 1413", {}, "evacuate F1"),
        ("un move", "B1 1413, G 1413u", {"deep": "1413"}, "drill B1"),
        ("un fire", "T1 1408, W1 1409, W2 1413, G 1413", {}, "attack W2 with T1"),
        ("un fire", "L1 1412, S1 1411", {}, "done"),
        ("web move", "W1 1410, G 1413, H1 0101", {}, "move W1 1413"),
        ("web move", "W1 1411 hidden, D1 1411 hidden, G 1413, H1 0101", {}, "move W1 1413"),
        ("web move", "W1 1410, G 1413, H1 1413", {}, "move W1 1413"),
        ("web fire", "S1 1412, G 1413, H1 1415, L1 1418", {}, "attack L1 with S1"),
        ("web compulsion", "F1 0505, H1 0909, G 1413", {"incline": "0508"}, "compel F1 0508"),
        (
            "web tunnel",
            "W1 1413, G 1413",
            {"mouth": "1412", "spare": 1},
            "tunnel deep 1413 with G W1",
        ),
    ],
)
def test_the_computer_plays_for_the_objective(phase, units, ground, order):
    assert computer(position(phase, units, **ground)) == order


def test_it_shoots_open_the_way_for_a_runner_rather_than_at_the_best_target():
    units = "T1 1408, L1 1410, W1 1412, W2 1414 dust, G 1413"
    assert computer(position("un fire", units, turn=4)) == "attack W1 with T1"


def test_it_holds_its_fire_once_the_way_is_open_in_the_last_turn():
    assert computer(position("un fire", "T1 1408, L1 1410, W1 1512, G 1413", turn=4)) == "done"


def test_the_web_shifts_the_drop_that_brings_a_runner():
    match = position("un drop", "L1, H1, H2, H3, H4, H5, W1 1413, G 1413", turn=4)
    match.play("un: drop H3 1411 H4 1410 H5 1510; drop L1 1415 H1 1416 H2 1515; done")
    match.play(f"web: {computer(match)}")
    assert match.units["L1"].hex.distance(GENERATOR) > 3


def test_lifters_and_the_boar_wait_while_the_web_could_destroy_them():
    units = "F1, F2, F3, B1, H2, H3, H1 0505, S1 1410, W1 1413u, G 1413u"
    assert computer(position("un drop", units, deep="1413", victory="advanced")) == "done"


def test_the_boar_lands_where_the_web_cannot_shift_its_drop():
    units = "B1, H2, H3, H1 0505, W1 1413u, G 1413u"
    verb, *words = computer(position("un drop", units, deep="1413", victory="advanced")).split()
    assert (verb, words[0]) == ("drop", "B1")
    assert min(Hex.parse(hex).distance(GENERATOR) for hex in words[1::2]) == 3


def test_lifters_land_once_the_generator_is_held_and_fly_it_out():
    match = position("un move", "F1, F2, F3, H1 1412, H2 1411, H3 1513, G 1413", victory="advanced")
    while not match.result:
        play_phase(match)
    assert (match.result.winner, match.result.level, match.state.now.turn) == ("un", "major", 3)


def test_the_un_lands_when_it_can_fire_first():
    match = scenario("introductory")
    while not (order := computer(match)).startswith("drop"):
        match.play(f"{match.acting}: {order}")
    assert match.moment == "1 un drop"


@pytest.mark.parametrize("seed", range(3))
def test_the_webs_first_tunnels_take_the_generator_underground(seed):
    match = scenario("advanced", seed=seed)
    while match.moment != "1 web move":
        play_phase(match)
    assert match.units["G"].underground
