"""Sections 6 to 9: the turn, movement, transport, zones of control and stacking."""

import pytest

from campaigns.core.events import PUBLIC
from tests.campaigns.games.ice_war.positions import FAR_RAIDER, position, stack


def test_6_0_the_phases_come_in_order():
    game = position(*stack("0303"), "us T tank 1212", at="esa missile", fill="tundra")
    phases = [game.play(f"{game.phase[0]}: done").phase for _ in range(7)]
    assert [" ".join(phase) for phase in phases] == [
        *("esa move", "esa fire", "us missile", "us search", "us move", "us fire", "esa missile")
    ]
    assert game.state.now.turn == 3


def test_6_0_only_phases_that_both_sides_know_to_be_empty_are_skipped():
    game = position(FAR_RAIDER, at="esa fire")
    assert game.play("esa: done").phase == ("us", "missile")
    assert game.play("us: done").phase == ("esa", "move")


def test_6_0_orders_out_of_turn_or_phase_are_refused():
    game = position("esa A armored-sled 0505", "us I infantry 0506")
    game.refuses("us: move I 0507", "waiting for the ESA .rule 6.0")
    game.refuses("esa: attack I with A", "belongs in your Combat Phase")
    game.refuses("esa: move I 0507", "belongs to the US")
    game.refuses("esa: lose A", "none is being asked")


def test_7_1_example_an_armored_sled_moves_four_and_infantry_one():
    game = position("esa A armored-sled 0501", "esa I infantry 0801")
    game.refuses("esa: move A 0506", "may go 4 hexes")
    game.refuses("esa: move A 0502 0503 0504 0505 0506", "5 hexes long.*rule 7.1")
    game.refuses("esa: move A 0502 0504", "0504 is not beside 0502")
    game.refuses("esa: move I 0803", "may go 1 hex ")
    assert game.play("esa: move A 0505; move I 0802").where() == {"A": "0505", "I": "0802"}


def test_7_1_movement_is_spent_in_legs_and_never_saved():
    game = position("esa A armored-sled 0501").play("esa: move A 0502; move A 0504")
    game.refuses("esa: move A 0506", "may go 1 hex ")
    game.skip_to("esa", "move").refuses("esa: move A 0509", "may go 4 hexes")


def test_7_1_a_unit_that_leaves_the_map_is_gone():
    game = position("esa A armored-sled 0502", FAR_RAIDER)
    game.refuses("esa: exit A", "on its edge")
    assert "A" not in game.play("esa: move A 0501; exit A").where()


def test_7_2_and_9_0_friends_pass_through_and_stack_without_limit():
    game = position(*(f"esa A{n} armored-sled 0505" for n in range(5)), "esa B armored-sled 0504")
    game.play("esa: move B 0505 0506; move 0505 0506; move 0506 0507")
    assert set(game.where().values()) == {"0507"}


def test_7_3_and_8_0_a_unit_stops_beside_an_enemy_and_may_leave_next_turn():
    game = position("esa A armored-sled 0503", "us I infantry 0605")
    game.refuses("esa: move A 0504 0505", "must stop at 0504.*rule 8.0")
    game.play("esa: move A 0504").refuses("esa: move A 0503", "ended its move .rule 8.0")
    game.skip_to("esa", "move").refuses("esa: move A 0605", "enemy holds 0605 .rule 9.0")
    game.play("esa: move A 0505").skip_to("esa", "move")
    assert game.play("esa: move A 0406 0306 0206").where()["A"] == "0206"


def test_8_0_control_reaches_into_terrain_that_the_unit_cannot_enter():
    game = position("esa H light-hovercraft 0503", "us T tank 0605", tundra="0605", water="0504")
    game.refuses("esa: move H 0504 0404", "rule 8.0")


@pytest.mark.parametrize(
    ("kind", "open_to_it"),
    [
        ("hovercraft", "ice tundra water mud"),
        ("recon-sled", "ice tundra"),
        ("tank", "tundra mud"),
        ("infantry", "ice tundra mud"),
        ("vertol", "ice tundra water mud"),
    ],
)
@pytest.mark.parametrize("terrain", ["ice", "tundra", "water", "mud"])
def test_7_4_terrain(kind, open_to_it, terrain):
    game = position(
        f"us U {kind} 0505", FAR_RAIDER, at="us move", fill="tundra", **{terrain: "0506"}
    )
    if terrain in open_to_it:
        assert game.play("us: move U 0506").where()["U"] == "0506"
    else:
        game.refuses("us: move U 0506", f"which is {terrain} .rule 7.4")


def ferry(*units, **details):
    return position(
        "us H hovercraft 0505", FAR_RAIDER, *units, at="us move", fill="tundra", **details
    )


def test_7_5_4_example_unload_a_tank_load_infantry_and_cross_water():
    game = ferry("us T3 tank aboard=H", "us I infantry 0506", water="0507")
    game.play("us: move H 0506; unload H; load I on H; move H 0507 0508")
    assert game.where() == {"FAR": "1401", "H": "0508", "T3": "0506", "I": None}
    game.refuses("us: unload I", "boarded this turn.*rule 7.5.3")


def test_7_5_1_and_7_5_2_loading_is_free_and_the_pair_moves_as_the_transport():
    game = ferry("us T tank 0505", "us I infantry 0505", water="0506 0507")
    game.play("us: load T on H").refuses("us: load I on H", "takes one unit .rule 7.5.1")
    game.refuses("us: move T 0504", "aboard H")
    assert game.play("us: move H 0506 0507 0508 0509").where()["H"] == "0509"


def test_7_5_1_a_passenger_must_be_in_the_hex_and_not_have_moved():
    game = ferry("us I infantry 0506")
    game.refuses("us: load I on H", "same hex")
    game.play("us: move I 0505").refuses("us: load I on H", "has moved.*rule 7.5.1")


def test_7_5_3_an_unloaded_unit_does_nothing_more_that_turn():
    game = ferry("us T tank aboard=H", "us G hovercraft 0506", "esa A armored-sled 0507")
    game.play("us: move H 0506; unload T")
    game.refuses("us: move T 0505", "rule 7.5.3")
    game.refuses("us: load T on G", "unloaded this turn")
    game.play("us: done").refuses("us: attack A with T", "rule 10.5")


def test_7_5_3_no_unloading_on_prohibited_terrain():
    ferry("us T tank aboard=H", ice="0505").refuses("us: unload H", "on ice .rule 7.4")


def test_7_5_4_who_carries_whom():
    game = ferry("us V vertol 0505", "us T tank 0505", "us R recon-sled 0505", "us O outpost 0505")
    game.refuses("us: load T on V", "only infantry or outpost")
    game.refuses("us: load R on H", "rule 7.5.4")
    game.refuses("us: load O on T", "not a transport")
    game.play("us: load O on H")


def test_4_4_cargo_is_secret_unless_it_boarded_in_sight():
    game = ferry("us T tank aboard=H", "us G hovercraft 0808", "us I infantry 0808")
    units = game.play("us: load I on G").view(PUBLIC).units
    assert (units["H"].cargo, units["G"].cargo, "T" in units) == (None, "I", False)


def crowd(*units):
    trio = [f"us I{n} infantry 0506" for n in (1, 2)]
    return ferry(*trio, *units, options="learning")


def test_9_0_the_learning_scenario_stacks_three():
    game = crowd("us I3 infantry 0506", "us T tank 0505")
    game.refuses("us: move T 0506", "more than 3 units.*rule 9.0")
    assert game.play("us: move T 0506 0507").where()["T"] == "0507"


def test_9_0_a_transport_may_pause_in_a_full_hex_to_load():
    game = crowd("us I3 infantry 0506", "us T tank 0909").play("us: move H 0506")
    game.refuses("us: done", "over the limit")
    game.refuses("us: move T 0910", "over the limit")
    game.play("us: load I1 on H; done")


def test_9_0_a_transport_that_fills_a_hex_by_unloading_must_move_on_or_load_another():
    game = crowd("us T tank aboard=H").play("us: move H 0506; unload H")
    game.refuses("us: done", "over the limit")
    game.play("us: move H 0507; done")
    spent = crowd("us T tank aboard=H").play("us: move H 0504 0505 0606 0506")
    spent.play("us: unload H").refuses("us: done", "over the limit")
    assert spent.play("us: load I1 on H; done").where()["T"] == "0506"


def test_9_0_a_transport_that_can_neither_move_on_nor_load_does_not_overfill_a_hex():
    sleds = "us R1 recon-sled 0509", "us R2 recon-sled 0509", "us T tank aboard=H"
    crowd(*sleds).play("us: move H 0509").refuses("us: unload H", "rule 9.0")


def test_7_5_3_a_transport_stopped_in_a_full_hex_changes_passengers():
    game = crowd("us T tank aboard=H", "esa A armored-sled 0507")
    game.play("us: move H 0506; unload H; load I1 on H; done")
    assert {id for id, hex in game.where().items() if hex == "0506"} == {"H", "T", "I2"}


def test_7_5_3_a_transport_changes_passengers_in_passing():
    game = crowd("us T tank aboard=H", "us I3 infantry 0506").play("us: move H 0506; unload H")
    game.refuses("us: move H 0507", "Load a unit, then move one out")
    assert "H" in game.offered()
    game.play("us: load I1 on H").refuses("us: done", "over the limit")
    game.play("us: move H 0507; done")
    assert {id for id, hex in game.where().items() if hex == "0506"} == {"T", "I2", "I3"}


@pytest.mark.parametrize(
    ("others", "path"), [(["esa A armored-sled 0507"], "0506"), ([], "0504 0505 0606 0506")]
)
def test_9_0_a_loaded_transport_does_not_pause_where_it_could_not_leave(others, path):
    game = crowd("us T tank aboard=H", "us I3 infantry 0506", *others)
    game.refuses(f"us: move H {path}", "rule 9.0")
