"""Sections 13 to 15 and 20: the hidden stack, satellites, outposts and face-down US units."""

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.ice_war.game import GAME
from tests.campaigns.games.ice_war.positions import FAR_RAIDER, new_game, position, stack

ESCORT = "A armored-sled"


def test_13_1_the_stack_moves_unseen_and_in_silence():
    game = position(*stack("0503", ESCORT))
    before = game.view(PUBLIC), game.view("us")
    game.play("esa: move CS 0505; move stack 0507")
    assert game.where("esa") == {"A": "0507", "CS": "0507"}
    assert (game.view(PUBLIC), game.view("us"), game.told("us")) == (*before, "")


def test_13_1_the_stack_moves_at_its_slowest_units_speed():
    game = position(*stack("0503", "I infantry"))
    game.refuses("esa: move stack 0505", "may go 1 hex ")
    game.play("esa: move stack 0504").refuses("esa: move stack 0505", "detach I")
    game.play("esa: detach I; move stack 0507; done")
    assert game.where("us") == {"I": "0504"}


def test_13_2_a_the_stack_enters_a_zone_of_control():
    game = position(*stack("0503", ESCORT), "us I infantry 0506").play("esa: move stack 0505")
    assert game.where("us") == {"A": "0505", "CS": "0505", "I": "0506"}
    assert "0503" not in game.told("us") + str(game.view("us").traces)


def test_13_2_a_a_us_unit_that_steps_beside_the_stack_finds_it_and_stops():
    game = position(*stack("0506"), "us R recon-sled 0503", at="us move")
    outcome = GAME.apply(game.state, "us", GAME.parse("move R 0504 0505 0506 0507"), game.dice)
    assert game.where("us") == {"CS": "0506", "R": "0505"}
    assert outcome.revealed
    game.refuses("us: move R 0504", "rule 8.0")


def test_13_2_b_and_15_0_an_outpost_finds_a_stack_passing_within_two_hexes():
    game = position(*stack("0503"), "us O outpost 0706").play("esa: move stack 0504")
    assert game.hidden
    game.play("esa: move stack 0505 0506 0507")
    assert "located at 0505, by an outpost" in game.told("us")
    assert game.where("us")["CS"] == "0507"


def test_a_bare_destination_takes_the_way_that_stays_hidden():
    game = position(*stack("0504"), "us O outpost 0705").play("esa: move stack 0507")
    assert game.hidden


def test_13_2_c_the_stack_moves_beside_an_oilfield_that_still_stands():
    game = position(*stack("0503"), oilfield="0508", destroyed_oilfield="0605")
    assert game.play("esa: move stack 0504 0505 0506").hidden
    assert "rule 13.2 C" in game.play("esa: move stack 0507").told("us")


@pytest.mark.parametrize("order", ["move stack 0504 0505", "move B 0503 0502"])
def test_13_2_d_the_stack_and_a_located_unit_meet_even_in_passing(order):
    game = position(*stack("0503"), "esa B armored-sled 0504").play(f"esa: {order}")
    assert "rule 13.2 D" in game.told("us")


@pytest.mark.parametrize(("centre", "found"), [("0505", True), ("0606", True), ("0507", False)])
def test_13_2_g_and_14_0_a_satellite_searches_seven_hexes(centre, found):
    game = position(*stack("0505"), "us S recon-satellite", at="us search")
    game.play(f"us: search {centre}")
    assert ("CS" in game.where("us"), game.phase != ("us", "search")) == (found, found)


def test_14_0_each_satellite_searches_once_a_turn_and_is_secret_until_then():
    game = position(*stack("0505"), "us S recon-satellite", "us T recon-satellite", at="us search")
    assert game.where("esa") == {"CS": "0505"}
    game.play("us: search 0101; search 0909").refuses("us: search 0505", "rule 14.0")
    assert len(game.view("esa").searched) == 2
    assert game.skip_to("us", "search").view("esa").searched == ()
    game.play("us: search 0505")


def test_13_2_h_without_a_command_sled_nothing_hides():
    game = new_game().play("us: force garrison; done\nesa: buy armored-sled; done")
    assert "rule 13.2 H" in game.told("us")
    assert game.play("esa: move AS-a 0504").where("us")["AS1"] == "0504"
    assert not game.view("us").in_command


def test_13_3_a_unit_that_splits_off_shows_where_but_the_stack_stays_hidden():
    game = position(*stack("0503", ESCORT)).play("esa: move stack 0505; move A 0705")
    assert "A leaves the hidden stack at 0505" in game.told("us")
    game.refuses("esa: move A 0706", "used its Movement Factor")
    assert game.play("esa: move stack 0507; done").where("us") == {"A": "0705"}


def test_13_3_a_unit_left_standing_with_the_stack_gives_it_away():
    game = position(*stack("0503", ESCORT)).play("esa: detach A")
    assert game.hidden
    assert not game.play("esa: done").hidden


def test_13_4_a_launch_shows_the_hex_but_not_the_units():
    game = position(*stack("0503", "M missile-sled missiles=1"), at="esa missile")
    game.play("esa: launch M at 0505; done; move stack 0903")
    assert "from 0503" in game.told("us")
    assert (game.where("us"), str(game.view("us").clue.hex)) == ({}, "0503")


def test_13_5_located_units_never_hide_again():
    game = position(*stack("0503"), "us O outpost 0506").play("esa: move stack 0504")
    assert game.play("esa: move stack 0501").skip_to("esa", "move").where("us")["CS"] == "0501"


def test_13_5_a_located_unit_cannot_board_a_hidden_transport():
    game = position(*stack("0503", "S sled-transport", "I infantry")).play("esa: detach I")
    game.refuses("esa: load I on S", "rule 13.5")


def test_cargo_is_loaded_and_unloaded_within_the_stack_unseen():
    units = (
        *stack("0503", "S sled-transport", "T sled-transport", "J infantry"),
        "esa I infantry aboard=S",
    )
    game = position(*units).play("esa: load J on T; unload S")
    assert (game.where("us"), game.told("us"), game.where()["I"]) == ({}, "", "0503")


def test_the_stack_converts_a_hex_and_stays_hidden():
    game = position(*stack("0503", ESCORT), at="esa fire", dice=[3]).play("esa: attack 0504 with A")
    assert game.lines("us")[1:] == [
        "Conversion of 0504: rolled 3, success.",
        "0504 melts to water.",
    ]
    assert (game.hidden, game.view("us").traces) == (True, ())


def test_15_0_a_new_outpost_misses_a_stack_that_stays_or_steps_straight_out():
    units = *stack("0505"), "us H hovercraft 0508", "us O outpost aboard=H"
    for order, hidden in (("done", True), ("move stack 0504", True), ("move stack 0606", False)):
        game = position(*units, at="us move").play("us: move H 0507; unload H")
        assert game.skip_to("esa", "move").play(f"esa: {order}").hidden == hidden


def test_15_0_an_outpost_fights_but_does_not_move():
    game = position("us O outpost 0505", "esa L light-hovercraft 0506", FAR_RAIDER, at="us move")
    game.refuses("us: move O 0504", "Movement Factor of 0")
    assert "1 against 1" in game.play("us: done; attack L with O").told(PUBLIC)


def face_down(*units, **details):
    return position(*units, options="us_secrecy", fill="tundra", **details)


def test_20_1_us_units_but_vertols_set_up_and_move_face_down():
    game = new_game(us_secrecy=True).play("esa: force barrage; done")
    game.play("us: buy tank; buy vertol; place T-a 0519; place V-a 0519; done")
    game.play("esa: move stack 0101").skip_to("us", "move").play("us: move T-a 0520")
    assert game.told("esa") == "A face-down unit moves from 0519 to 0520."
    assert game.where(PUBLIC) == {"V1": "0519"}
    assert [(str(it.hex), it.count) for it in game.view("esa").face_down] == [("0520", 1)]


def test_20_1_a_face_down_unit_exerts_control_finds_the_stack_and_turns_up():
    game = face_down(*stack("0503"), "us T tank 0506 hidden")
    game.refuses("esa: move stack 0504 0505 0606", "rule 8.0")
    assert game.play("esa: move stack 0505").where(PUBLIC) == {"CS": "0505", "T": "0506"}


def test_20_1_a_unit_that_starts_its_phase_clear_of_the_esa_may_turn_down():
    units = "esa A armored-sled 0505", "us T tank 0506", "us U tank 0909", "us V vertol 0909"
    game = face_down(*units, at="us move")
    game.refuses("us: conceal T", "rule 20.1")
    game.refuses("us: conceal V", "always face-up")
    game.play("us: move T 0508").refuses("us: conceal T", "rule 20.1")
    assert "U" not in game.play("us: conceal U").where("esa")


def test_20_2_a_face_down_unit_converts_without_giving_its_strength():
    game = face_down(FAR_RAIDER, "us T tank 0505 hidden", at="us fire", dice=[4])
    assert "Conversion of 0506: rolled 4, success" in game.play("us: attack 0506 with T").told(
        "esa"
    )
    assert "T" not in game.where("esa")


@pytest.mark.parametrize(
    ("order", "hidden"),
    [("done", True), ("reveal O; done", False), ("standing outposts up; done", False)],
)
def test_20_3_an_outpost_detects_only_when_face_up(order, hidden):
    game = face_down(*stack("0503"), "us O outpost 0507 hidden", at="us fire").play(f"us: {order}")
    assert game.play("esa: done; move stack 0505").hidden == hidden


def test_20_4_reinforcements_but_vertols_arrive_face_down():
    raiders = [f"esa A{n} armored-sled 0101" for n in range(3)]
    reserve = "us T tank reinforcement", "us V vertol reinforcement"
    game = face_down(*raiders, *reserve, at="us missile", deadhorse="0909", dice=[3, 1])
    game.play("us: done")
    assert ("Tank" in game.told("esa"), "V" in game.where("esa")) == (False, True)
    game.refuses("us: move T 0908", "rule 17.4")


def test_20_1_a_unit_that_began_clear_may_turn_down_after_moving_unless_it_meets_the_esa():
    units = "esa A armored-sled 0505", "us T tank 0909", "us U tank 0508"
    game = face_down(*units, at="us missile").play("us: done; move T 0910; conceal T; move U 0506")
    assert "T" not in game.where("esa")
    game.refuses("us: conceal U", "rule 20.1")


@pytest.mark.parametrize(("start", "may"), [("0506", False), ("0507", True)])
def test_20_1_a_passenger_begins_the_phase_where_it_stands(start, may):
    units = "esa A armored-sled 0505", f"us V vertol {start}", f"us I infantry {start}"
    game = face_down(*units, at="us move").play("us: load I on V; move V 0510; unload V")
    assert game.game.parse("conceal I").is_legal(game.view("us")) == may


def test_20_3_an_outpost_turns_up_in_the_esas_move_and_detects_at_once():
    game = face_down(*stack("0503"), "us O outpost 0507 hidden", "us T tank 0909 hidden")
    assert game.play("esa: move stack 0505").hidden
    game.refuses("us: reveal T", "Only an outpost")
    assert [choice.order for choice in game.menu(":reveal", seat="us").choices] == ["reveal O"]
    assert game.play("us: reveal O").acting == "esa"
    assert not game.play("esa: move stack 0606").hidden


def test_20_3_a_set_up_is_final_once_the_us_is_ready():
    game = new_game(us_secrecy=True).play("us: buy outpost; place O-a 0519; done")
    game.refuses("us: reveal O-a", "once the raid has begun")
