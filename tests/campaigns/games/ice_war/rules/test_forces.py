"""Sections 2 to 4: the map, the chart, buying forces, set-up and entry."""

from fractions import Fraction

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.ice_war.rules.forces import purchase, ready_made
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.ice_war.positions import new_game


def left(game, seat):
    return purchase.points_left(game.view(seat))


def test_2_0_the_map_meets_its_constraints():
    ground = new_game().state.map
    fields, ice = ground.having("oilfield"), ground.having("ice")
    land = set(ground.having("tundra", "oilfield"))
    islands = [hex for hex in land if not land.intersection(hex.neighbours())]
    mainland = land.difference(islands)
    assert (ground.columns, ground.rows, len(fields), len(islands)) == (24, 22, 9, 3)
    assert all(2 <= min(map(island.distance, mainland)) <= 3 for island in islands)
    assert [min(hex.row for hex in mainland if hex.column == end) for end in (1, 24)] == [17, 21]
    assert max(len(set(fields) & set(hex.neighbours())) for hex in ground) <= 3
    assert sum(min(map(field.distance, ice)) > 2 for field in fields) >= 3
    town = ground.site("deadhorse")
    assert ground[town] == "tundra"
    assert min(map(town.distance, ice)) > 1
    assert (ground[Hex(21, 21)], ground[Hex(21, 20)]) == ("tundra", "ice")


@pytest.mark.parametrize(
    ("side", "kind", "printed"),
    [
        ("us", "tank", (6, 3, "T", 2, 10)),
        ("us", "infantry", (4, 1, "I", 1, 12)),
        ("us", "outpost", (1, 0, "I", 1, 5)),
        ("us", "hovercraft", (2, 4, "H", 2, 6)),
        ("esa", "command-sled", (1, 4, "S", 1, 1)),
        ("esa", "missile-sled", (2, 4, "S", 4, 5)),
        ("esa", "sled-transport", (2, 4, "S", 1, 6)),
    ],
)
def test_3_1_printed_units(side, kind, printed):
    spec = next(it for it in new_game().state.terms.chart if (it.side, it.type) == (side, kind))
    assert (spec.strength, spec.movement, spec.mobility, spec.cost, spec.count) == printed
    assert not spec.reconstructed


def test_4_1_the_learning_scenario_has_twenty_points_and_no_starred_units():
    game = new_game("learning")
    for order in ("us: buy outpost", "us: buy vertol", "esa: buy command sled"):
        game.refuses(order, "Learning Scenario has no .*rule 4.1")
    game.refuses("us: buy tank as reinforcement", "rule 4.1")
    game.play("us: buy 10 tanks").refuses("us: buy infantry", "0 of 20 points left")


def test_4_1_the_learning_scenario_only_moves_and_fights():
    game = new_game("learning").play("us: force armor; done\nesa: buy armored-sled; done")
    game.play("esa: move AS-a 0501")
    phases = [game.play(f"{side}: done").phase for side in ("esa", "esa", "us", "us")]
    assert phases == [("esa", "fire"), ("us", "move"), ("us", "fire"), ("esa", "move")]
    assert game.view("us").in_command


def test_4_2_optional_rules_are_off_by_default_and_need_the_standard_game():
    new_game().play("us: buy orbital-platform").refuses("us: buy small-mirv", "rule 19.0")
    with pytest.raises(Exception, match=r"Standard Game \(rule 4.2"):
        new_game("learning", us_secrecy=True)


def test_4_3_points_and_counters_limit_a_force():
    game = new_game().play("us: buy 8 tank; buy 2 tank as reinforcement")
    game.refuses("us: buy tank", "10 of Tank, and you have 10 .rule 4.3")
    game.play("us: buy 12 infantry").refuses("us: buy outpost", "0 of 30 points left .rule 4.3")
    game.refuses("esa: buy vertol", "ESA has no vertol")
    assert left(game.play("us: sell T-a"), "us") == 2


def test_4_3_fractions_of_points_are_never_rounded():
    game = new_game(missile_types=True)
    game.play("esa: buy missile-sled; buy missile; buy small-missile; buy improved-missile")
    assert left(game, "esa") == 30 - 4 - Fraction(1, 2) - Fraction(1, 3) - 1
    assert "Points left: 24 1/6." in game.told("esa")


def test_4_4_missiles_and_cargo_are_recorded_for_each_unit():
    game = new_game()
    game.refuses("esa: buy missile", "rule 12.1")
    game.play("esa: buy 2 missile-sled; buy 5 missiles; buy 2 missile for MS-b")
    game.play("esa: sell 1 missile from MS-a; buy tank; buy sled-transport; load ET-a on ST-a")
    units = game.view("esa").units
    assert (units["MS-a"].stock, units["MS-b"].stock, units["ST-a"].cargo) == (2, 4, "ET-a")
    assert game.told("us") == ""
    assert game.play("esa: sell ST-a").view("esa").units["ET-a"].aboard is None


@pytest.mark.parametrize(("name", "points"), [("standard", 30), ("learning", 20)])
@pytest.mark.parametrize("seat", ["esa", "us"])
def test_every_ready_made_force_spends_all_its_points_and_is_ready(name, points, seat):
    forces = ready_made.ready_forces(new_game(name).view(seat))
    assert len(forces) == ({"esa": 4, "us": 5}[seat] if points == 30 else 2)
    for force in forces:
        game = new_game(name).play(f"{seat}: buy infantry; force {force}")
        assert left(game, seat) == 0
        assert seat not in game.play(f"{seat}: done").view(seat).acting


def test_4_5_us_units_start_on_tundra_and_outposts_from_row_seven():
    game = new_game().play("us: buy tank; buy outpost; buy infantry as reinforcement")
    game.refuses("us: place T-a 0510", "starts on tundra .rule 4.5")
    game.refuses("us: place O-a 0506", "row 07 or further south .rule 4.5")
    game.refuses("us: place I-a 0519", "rule 4.5")
    game.refuses("us: done", "Still to be placed .rule 4.5.: O-a and T-a")
    game.play("us: place T-a 0515; place O-a 0507; done")
    assert game.where("esa") == {}
    game.play("esa: force barrage; done")
    assert game.where(PUBLIC) == {"O1": "0507", "T1": "0515"}


def test_a_suggested_set_up_keeps_what_was_placed_by_hand():
    game = new_game().play("us: buy 3 tank; place T-b 0122; deploy")
    assert game.where()["T-b"] == "0122"
    assert all(game.where().values())


def test_nobody_is_ready_by_accident_with_no_force():
    new_game().refuses("us: done", "bought nothing")


def test_4_6_tanks_must_start_aboard_transports():
    game = new_game().play("esa: buy tank")
    game.refuses("esa: done", "Tanks cannot cross ice")
    game.play("esa: buy sled-transport; deploy; done")


def test_4_6_everyone_enters_from_the_north_on_turn_one_with_no_missile_phase():
    game = new_game().play("us: force garrison; done\nesa: force barrage; done")
    assert (game.state.now.turn, game.phase) == (1, ("esa", "move"))
    game.refuses("esa: done", "must enter on turn 1 .rule 4.6")
    game.refuses("esa: move stack 0505", "row 01 as the first")
    game.refuses("esa: move stack 0502 0503", "north edge .rule 4.6")
    game.play("esa: move AS-a 0901 0902; move stack 0504; done")
    assert {id: hex for id, hex in game.where("us").items() if id == "AS1"} == {"AS1": "0902"}
    assert game.hidden


def test_names_tell_nothing_of_how_many_were_bought():
    game = new_game().play("us: force garrison; done\nesa: force spearhead; done")
    game.play("esa: move AS-f 0901")
    assert "AS1 enters" in game.told("us")
    assert "AS-f" not in game.told("us")
    assert game.play("esa: move as-f 0902").where("us")["AS1"] == "0902"
    game.refuses("esa: move T-a 0903", "no unit called")
