"""Scenario files, and the positions that they make."""

import pytest

from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC
from campaigns.games.ice_war.game import GAME
from tests.campaigns.games.ice_war.positions import (
    FAR_RAIDER,
    Raid,
    new_game,
    position,
    scenario,
    stack,
)


def test_a_scenario_replaces_unit_values_and_the_combat_table():
    text = scenario("esa A armored-sled 0505", "us I infantry 0506", at="esa fire")
    text += '\n[unit_types.esa.armored-sled]\nstrength = 8\n[combat]\ncolumns = "1-1 2-1"\n'
    game = Raid(text + 'rows = ["AE DE", "AE DE", "AE DE", "AE DE", "AE DE", "AE DE"]')
    assert "8 against 4, odds 2-1" in game.play("esa: attack I with A").told(PUBLIC)
    assert set(game.where()) == {"A"}
    assert game.view("esa").spec(game.view("esa").units["A"]).reconstructed == ("cost",)


@pytest.mark.parametrize(
    ("units", "fault"),
    [
        (["us T tank 0505"], r"units 1 \(T\): Tank T cannot be on ice"),
        (["us I infantry 0505", "esa A armored-sled 0505"], r"units 2 \(A\): The enemy is in"),
        (["esa A armored-sled 0505 hidden"], "with the hidden Command Sled"),
        (["us I infantry"], "needs a hex"),
        (["us S recon-satellite 0505"], "in orbit"),
        (["us I infantry 0505 missiles=1"], "Only missile sleds"),
        (["us V vertol 0505", "us T tank aboard=V"], "V cannot carry it"),
        (["us V vertol 0505 hidden"], "always face-up"),
        (["esa I infantry reinforcement"], "rule 17.2"),
        (["us I infantry reinforcement"], "arrive at Deadhorse"),
        (["esa stack infantry 0505"], "word of the notation"),
        (["esa V vertol 0505"], "no esa unit type"),
    ],
)
def test_a_faulty_unit_is_named_with_its_cause(units, fault):
    with pytest.raises(Refusal, match=fault):
        position(*units)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[unit_types.us.tank]\ncost = "1/5"', "tank, cost: A cost is a whole number of sixths"),
        ("map = { columns = 9, rows = 9 }", "needs an oilfield, and 12 hexes of tundra"),
        ("[options]\npoints = 0", "Options, points"),
        ('start = { side = "us", phase = "search" }', "nothing to do in the phase"),
        ('units = [{ id = "T", type = "tank", side = "us" }]', "needs a start"),
    ],
)
def test_other_faults_are_named(text, fault):
    with pytest.raises(Refusal, match=fault):
        Raid(f'game = "ice-war"\n{text}')


def test_a_stack_placed_beside_the_enemy_is_located():
    assert not position(*stack("0505"), "us I infantry 0506").hidden


def test_an_id_may_be_a_short_word():
    game = position("esa AS armored-sled 0505", "us ON infantry 0507", dice=[1])
    assert "ON" not in game.play("esa: move as 0506; done; attack on with as").where()


def test_reinforcements_cannot_be_sent_to_a_deadhorse_on_ice():
    with pytest.raises(Refusal, match="on the map's tundra"):
        position("us T tank reinforcement", deadhorse="0909")
    moved = Raid('game = "ice-war"\n[map]\nbase = "north-slope"\nsites = {deadhorse = "0101"}')
    moved.refuses("us: buy tank as reinforcement", "no Deadhorse on tundra")


def test_the_panel_promises_no_reinforcements_to_a_wrecked_deadhorse():
    game = position(FAR_RAIDER, "us T tank reinforcement", deadhorse="0909", mud="0909")
    assert "No US reinforcements can land" in GAME.panel(game.view("us"))[0].lines[-1]


@pytest.mark.parametrize("name", ["orbital-platform", "orbital-weapons-platform", "OWP"])
def test_a_platform_goes_by_any_of_its_names(name):
    assert position(FAR_RAIDER, f"us P {name}").view("us").units["P"].type == "orbital-platform"
    assert str(GAME.parse(f"buy 2 {name}s")) == "buy 2 orbital-platform"


def test_a_position_without_raiders_can_be_played():
    game = position("us H hovercraft 0505", at="us move").play("us: move H 0506; move H 0507")
    assert (game.result, game.where()) == (None, {"H": "0507"})


def test_a_move_ends_the_phases_that_a_placed_force_cannot_use():
    game = position(*stack("0303"), "us I infantry 0909", at="us missile")
    game.refuses("us: move I 0911", "cannot reach")
    game.refuses("esa: move CS 0304", "waiting for the US")
    game.play("us: move I 0910; done; done\nesa: move CS 0305")
    assert (game.phase, game.where()) == (("esa", "move"), {"CS": "0305", "I": "0910"})


@pytest.mark.parametrize(
    "extra", ["us P orbital-platform", "us S recon-satellite", "us T tank reinforcement"]
)
def test_a_move_skips_no_phase_that_could_be_used(extra):
    units = *stack("0303"), "us I infantry 0909", extra
    game = position(*units, at="us missile", fill="tundra", deadhorse="1212")
    game.refuses("us: move I 0910", "US Missile Phase")


def test_a_move_skips_no_phase_for_a_force_that_was_bought():
    game = new_game().play("us: buy tank; place T-a 0519; done")
    game.play("esa: force barrage; done; move stack 0101; done; done")
    game.refuses("us: move T1 0520", "US Missile Phase")
