"""Sections 17 and 18: US reinforcements and VERTOLs."""

from fractions import Fraction

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.ice_war.game import GAME
from campaigns.games.ice_war.rules.forces import purchase
from tests.campaigns.games.ice_war.positions import FAR_RAIDER, new_game, position, stack

TRIO = [f"esa A{n} armored-sled 0101" for n in range(3)]
TANK = "us T tank reinforcement"


def reserve(*units, at="us missile", **details):
    return position(*units, at=at, fill="tundra", deadhorse="0909", **details)


def test_17_2_and_18_5_reinforcements_cost_half_and_are_never_in_orbit():
    game = new_game().play("us: buy vertol as reinforcement; buy infantry reinforcement")
    assert purchase.points_left(game.view("us")) == 30 - Fraction(3, 2) - Fraction(1, 2)
    game.refuses("us: buy recon-satellite as reinforcement", "rule 17.2")
    game.refuses("esa: buy tank as reinforcement", "rule 17.2")
    game.refuses("us: load I-a on V-a", "rule 17.4")


def test_17_3_and_17_5_two_located_units_and_cargo_release_and_reveal_nothing():
    game = reserve(TRIO[0], "esa S sled-transport 0101", "esa I infantry aboard=S", TANK)
    assert (game.play("us: done").rolled, game.view("esa").reinforcements) == ([], None)


def test_17_3_eliminated_units_still_count():
    game = reserve(*TRIO, TANK, at="esa move", dice=[1]).play("esa: exit A0; exit A1")
    assert game.skip_to("us", "move").where()["T"] == "0909"


def test_17_3_each_sled_that_launches_counts_once():
    sleds = [f"M{n} missile-sled missiles=3" for n in range(3)]
    game = reserve(*stack("0303", *sleds), TANK, at="esa missile")
    for _ in range(2):
        game.play("esa: launch M0 at 0313; launch M1 at 0313").skip_to("esa", "missile")
    assert not game.view("us").released
    assert game.play("esa: launch M2 at 0313; done").view("us").released


def test_17_4_and_17_5_the_table_is_rolled_for_each_unit_each_turn():
    tanks = [f"us T{die} tank reinforcement" for die in range(1, 7)]
    game = reserve(*TRIO, *tanks, dice=[1, 2, 3, 4, 5, 6, 1, 4]).play("us: done")
    assert {id for id in game.where("esa") if id[0] == "T"} == {"T1", "T2"}
    assert (game.view("esa").reinforcements, "T6" in game.where()) == (2, False)
    assert "T6" not in game.told("esa")
    game.play("us: move T1 0906; move T2 0906").refuses("us: move T3 0908", "rule 17.4")
    game.play("us: done").refuses("us: attack 0908 with T3", "rule 17.4")
    game.skip_to("us", "move").play("us: move T3 0908; move T4 0908")
    assert game.view("esa").reinforcements == 1


@pytest.mark.parametrize(
    ("kind", "options", "turns_up"),
    [("tank", "", True), ("vertol", "us_secrecy", True), ("tank", "us_secrecy", False)],
)
def test_17_4_a_late_arrival_is_face_down_until_the_us_turn_ends(kind, options, turns_up):
    game = reserve(*TRIO, f"us T {kind} reinforcement", dice=[3], options=options).play("us: done")
    assert [(str(it.hex), it.count) for it in game.view("esa").face_down] == [("0909", 1)]
    assert kind not in game.told("esa").lower()
    assert "T" not in game.play("us: done").where("esa")
    assert ("T" in game.play("us: done").where("esa")) == turns_up


def test_17_4_a_late_arrival_turns_up_early_only_if_the_gm_lets_it_act():
    game = reserve(*TRIO, TANK, dice=[3]).play("us: done")
    game.refuses("us: reveal T", "rule 17.4")
    assert "T" in game.play("edit refresh T").where("esa")


def test_17_4_a_late_arrival_cannot_be_carried():
    game = reserve(*TRIO, TANK, "us H hovercraft 0909", dice=[3]).play("us: done")
    game.refuses("us: load T on H", "rule 17.4")


@pytest.mark.parametrize("blocker", [["esa B armored-sled 0909"], stack("0908")])
def test_17_4_nothing_arrives_with_the_esa_in_or_beside_deadhorse(blocker):
    game = reserve(*TRIO, *blocker, TANK).skip_to("esa", "move")
    assert (game.rolled, game.told("esa")) == ([], "")
    assert game.told("us") == "No reinforcements can arrive at Deadhorse this turn (rule 17.4)."


def test_17_4_nothing_arrives_once_deadhorse_is_converted():
    game = reserve(*TRIO, TANK, mud="0909").play("us: done")
    assert (game.rolled, game.where()["T"]) == ([], None)


def flight(*units, at="us move", **details):
    return position("us V vertol 0501", *units, FAR_RAIDER, at=at, **details)


def test_18_1_a_vertol_neither_fights_nor_controls_nor_defends():
    game = flight("esa A armored-sled 0503", at="esa move", dice=[1])
    game.play("esa: standing vertols never; move A 0502 0501 0401; done")
    game.refuses("esa: attack V with A", "rule 18.3")
    game.play("esa: attack 0501 with A").skip_to("us", "fire")
    game.refuses("us: attack A with V", "rule 18.1")


def test_18_2_a_vertol_ferries_several_units_in_a_turn():
    game = flight("us I infantry 0501", "us O outpost 0508")
    game.play("us: load I on V; move V 0508; unload V; load O on V; move V 0513; unload V")
    assert (game.where()["I"], game.where()["O"]) == ("0508", "0513")


def test_18_3_a_located_unit_shoots_down_a_vertol_before_it_unloads():
    game = flight("us I infantry aboard=V", "esa A armored-sled 0604")
    game.play("us: move V 0502 0503 0504 0505")
    assert "Shot down at 0503: VERTOL V" in game.told(PUBLIC)
    assert set(game.where()) == {"A", "FAR"}


def test_18_3_a_bare_destination_flies_round_known_guns():
    assert flight("esa A armored-sled 0504").play("us: move V 0508").where()["V"] == "0508"


def test_18_4_a_vertol_crosses_or_stays_in_the_stacks_hex_and_finds_nothing():
    game = flight(*stack("0503")).play("us: move V 0502 0503 0504; move V 0503")
    assert (game.hidden, game.where()["V"]) == (True, "0503")


def test_18_3_and_13_2_e_unloading_by_the_stack_forces_it_to_fire():
    game = flight(*stack("0503"), "us I infantry aboard=V").play("esa: standing vertols never")
    game.play("us: move V 0502; unload V")
    assert "rule 13.2 E" in game.told("us")
    assert set(game.where("us")) == {"CS", "FAR"}


def test_18_3_the_stack_may_be_ordered_to_fire_at_every_vertol():
    game = flight(*stack("0503")).play("esa: standing vertols always\nus: move V 0502")
    assert (game.hidden, "V" in game.where()) == (False, False)


def test_18_3_a_raider_destroys_a_vertol_in_passing_and_goes_on():
    game = flight("esa A armored-sled 0503", at="esa move").play("esa: move A 0502 0402 0302")
    assert game.where() == {"A": "0302", "FAR": "1401"}


def test_18_3_a_vertol_is_destroyed_even_when_stacked_with_a_ground_unit():
    game = flight("esa A armored-sled 0503", "us I infantry 0501", at="esa move")
    assert set(game.play("esa: move A 0502").where()) == {"A", "FAR", "I"}


def test_18_4_the_stack_enters_a_vertols_hex_unseen_until_it_shoots():
    game = flight(*stack("0503"), at="esa move")
    game.refuses("esa: shoot V", "rule 18.3")
    assert game.play("esa: move stack 0501").hidden
    assert not game.play("esa: shoot V").hidden


@pytest.mark.parametrize(("answer", "end"), [("spare", "0204"), ("shoot", None)])
def test_the_esa_may_be_asked_and_a_spared_vertol_flies_on(answer, end):
    game = flight("esa A armored-sled 0603").play("esa: standing vertols ask")
    game.play("us: move V 0502 0403 0303 0204")
    assert (GAME.acting(game.state), game.where()["V"]) == (("esa",), "0502")
    assert game.play(f"esa: {answer} V").where().get("V") == end


def test_the_esa_is_never_asked_on_account_of_hidden_units():
    game = flight(*stack("0503")).play("esa: standing vertols ask\nus: move V 0502")
    assert GAME.acting(game.state) == ("us",)
