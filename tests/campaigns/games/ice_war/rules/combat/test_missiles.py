"""Sections 12 and 19: missiles, their interception and the optional types."""

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.ice_war.game import GAME
from tests.campaigns.games.ice_war.positions import FAR_RAIDER, position, stack


def sled(*units, missile="missile", **details):
    launcher = f"esa M missile-sled 0502 missiles.{missile}=2"
    return position(launcher, *units, at="esa missile", options="missile_types", **details)


def orbit(*units, missile="missile", **details):
    platforms = [f"us {id} orbital-platform missiles.{missile}=2" for id in "PQ"]
    return position(
        *platforms, *units, FAR_RAIDER, at="us missile", options="missile_types", **details
    )


def test_12_1_targets_are_secret_until_all_are_announced_together():
    game = sled("esa N missile-sled 0502 missiles=1", dice=[6, 6])
    before = game.view("us")
    game.play("esa: launch M at 0504; launch N at 0504")
    assert (game.view("us"), game.told("us"), game.rolled) == (before, "", [])
    assert game.play("esa: done").told(PUBLIC).count("from 0502, aimed at 0504") == 2


def test_12_2_1_a_sled_launches_one_missile_a_turn_while_it_has_any():
    game = sled("esa N missile-sled 0808").play("esa: launch M at 0504")
    game.refuses("esa: launch M at 0505", "one missile a turn .rule 12.1")
    game.refuses("esa: launch N at 0809", "carries no missiles")
    assert game.view("esa").units["M"].stock == 1
    assert game.play("esa: cancel M").view("esa").units["M"].stock == 2
    game.refuses("esa: launch M at 0502", "own hex")


def test_12_2_2_sleds_in_one_hex_pass_missiles_in_the_missile_or_movement_phase():
    game = sled("esa N missile-sled 0502", "esa O missile-sled 0504")
    game.refuses("esa: transfer 1 from M to O", "one hex .rule 12.2.2")
    game.refuses("esa: transfer 3 from M to N", "carries 2 Missiles")
    game.play("esa: transfer 2 from M to N; done; move N 0504; transfer 1 from N to O; move N 0506")
    assert [game.view("esa").units[id].stock for id in "MNO"] == [0, 1, 1]
    assert "passes" not in game.told("us")
    game.play("esa: done").refuses("esa: transfer 1 from N to O", "belongs in")


@pytest.mark.parametrize(
    ("missile", "stopped_on"),
    [
        ("missile", [1, 2, 3, 4, 5, 6, 6]),
        ("small-missile", [2, 3, 4]),
        ("improved-missile", [0, 1, 2, 3, 4, 5, 6]),
    ],
)
def test_12_2_4_19_1_and_19_2_interception_by_range(missile, stopped_on):
    for distance, highest in enumerate(stopped_on, start=1):
        target = f"05{2 + distance:02}"
        for die in {max(1, highest), min(6, highest + 1)}:
            game = sled(missile=missile, dice=[die]).play(f"esa: launch M at {target}; done")
            assert game.terrain(target) == ("ice" if die <= highest else "water")
            assert len(game.rolled) == (0 < highest < 6)


def test_19_1_a_small_missile_reaches_three_hexes():
    sled(missile="small-missile").refuses("esa: launch M at 0506", "3 hexes .rule 19.1")


def test_19_2_a_sled_may_carry_several_types():
    game = sled("esa N missile-sled 0909 missiles.missile=1 missiles.improved-missile=1")
    game.play("esa: launch N improved missile at 0910")
    assert game.view("esa").units["N"].missiles == {"missile": 1}


def test_12_2_5_a_sled_that_launches_still_moves_and_fights():
    game = sled("us O outpost 0507", dice=[1, 1]).play("esa: launch M at 0504; done")
    assert "2 against 1" in game.play("esa: move M 0506; done; attack O with M").told(PUBLIC)


def test_11_4_and_12_4_a_hit_destroys_all_in_the_hex_and_nothing_beside_it():
    units = "us T tank 0504", "us V vertol 0504", "us I infantry 0505"
    game = sled(*units, fill="tundra", dice=[3]).play("esa: launch M at 0504; done")
    assert set(game.where()) == {"M", "I"}
    assert (game.terrain("0504"), game.terrain("0505")) == ("mud", "tundra")


def test_12_3_1_and_12_3_2_platforms_launch_once_anywhere_unnamed_and_cannot_share():
    game = orbit()
    game.refuses("us: transfer 1 from P to Q", "rule 12.3.1")
    game.play("us: launch P at 0114").refuses("us: launch P at 0113", "one missile a turn")
    game.play("us: done")
    assert (game.terrain("0114"), game.rolled) == ("water", [])
    assert "P" not in game.told("esa")
    assert "P" not in game.view("esa").units


@pytest.mark.parametrize(("die", "terrain"), [(4, "ice"), (5, "water")])
@pytest.mark.parametrize("target", ["0505", "0506"])
def test_12_3_3_one_die_stops_a_missile_in_or_beside_a_unit_on_1_to_4(die, terrain, target):
    game = orbit("esa A armored-sled 0505", "esa B armored-sled 0505", dice=[die])
    game.play(f"us: launch P at {target}; done")
    assert (game.terrain(target), game.rolled) == (terrain, [die])


def test_12_3_3_infantry_has_no_antimissiles_and_one_unit_may_fire_at_many():
    game = orbit("esa I infantry 0505").play("us: launch P at 0505; done")
    assert (game.rolled, "I" in game.where()) == ([], False)
    game = orbit("esa A armored-sled 0505", dice=[1, 1])
    assert game.play("us: launch P at 0505; launch Q at 0506; done").rolled == [1, 1]


@pytest.mark.parametrize(
    ("policy", "target", "fires"),
    [
        ("guard", "0505", True),
        ("guard", "0506", False),
        ("always", "0506", True),
        ("always", "0507", False),
        ("located", "0505", False),
        ("never", "0505", False),
    ],
)
def test_12_3_3_and_13_2_f_the_stack_fires_by_standing_order_and_is_located(policy, target, fires):
    game = orbit(*stack("0505"), dice=[1]).play(f"esa: standing antimissiles {policy}")
    game.play(f"us: launch P at {target}; done")
    assert (bool(game.rolled), "rule 13.2 F" in game.told("us")) == (fires, fires)
    assert ("CS" in game.where()) == (fires or target != "0505")


def test_a_located_neighbour_fires_for_the_stack_which_stays_hidden():
    game = orbit(*stack("0505"), "esa A armored-sled 0506", dice=[1])
    game.play("us: launch P at 0505; done")
    assert (game.rolled, game.hidden) == ([1], True)


@pytest.mark.parametrize("hex", ["0505", "0909"])
def test_the_esa_is_asked_wherever_its_hidden_stack_is(hex):
    game = orbit(*stack(hex)).play("esa: standing antimissiles ask\nus: launch P at 0506; done")
    assert GAME.acting(game.state) == ("esa",)
    game.refuses("esa: intercept 0909", "No missile is aimed")
    game.play("esa: intercept none")
    assert (game.terrain("0506"), game.hidden, game.phase) == ("water", True, ("us", "search"))


def test_the_esa_may_answer_only_for_hexes_in_range():
    game = orbit(*stack("0505"), dice=[2]).play("esa: standing antimissiles ask")
    game.play("us: launch P at 0506; launch Q at 0909; done")
    game.refuses("esa: intercept 0909", "rule 12.3.3")
    game.play("esa: intercept 0506")
    assert (game.terrain("0506"), game.terrain("0909"), game.hidden) == ("ice", "water", False)


def test_19_3_a_small_mirv_strikes_three_touching_hexes():
    game = orbit(missile="small-mirv")
    game.refuses("us: launch P at 0505 0506 0507", "rule 19.3")
    game.refuses("us: launch P at 0505", "rule 19.3")
    game.play("us: launch P at 0505 0506 0606; done")
    assert list(map(str, game.state.map.having("water"))) == ["0505", "0506", "0606"]


def test_19_3_a_large_mirvs_seven_warheads_arrive_together():
    game = orbit("esa A armored-sled 0504", missile="large-mirv", dice=[1, 5, 1, 1])
    game.play("us: launch P at 0505; done")
    assert (game.rolled, "A" in game.where()) == ([1, 5, 1, 1], False)
    assert list(map(str, game.state.map.having("water"))) == ["0406", "0504", "0506", "0606"]
