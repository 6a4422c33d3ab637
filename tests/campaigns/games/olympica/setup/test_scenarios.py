"""The map, the counters, the scenarios and their victory conditions (2.0 to 4.3)."""

from collections import Counter
from pathlib import Path

import pytest

from campaigns.core.errors import Unreadable
from campaigns.core.events import ALL_SEEING
from campaigns.core.players import LEVEL_HINTS
from campaigns.games.olympica.game import GAME
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.olympica.positions import Match, position, scenario

TANK_SHOT = Path(__file__).with_name("tank-shot.toml").read_text("utf-8")
MOUTHS = ["1010", "1011", "1717", "1818"]
FULL_RAID = {"laser-tank": 6, "heavy-infantry": 19, "light-infantry": 4, "lifter": 3, "boar": 1}


def test_a_tank_shot_from_a_file_gives_its_stated_result():
    match = Match(TANK_SHOT, dice=[4])
    assert "25 to 8, 3-1. Die 4: EX" in match.do("attack W1 with T1")
    units = GAME.view_json(match.view(ALL_SEEING))["units"]
    assert {id: (it["type"], it["side"], it["hex"]) for id, it in units.items()} == {
        "T1": ("laser-tank", "un", "0502"),
        "G": ("generator", "web", "1111"),
    }


def test_2_0_the_map_meets_the_rulebooks_constraints():
    ground = scenario("advanced").state.ground
    assert (ground.columns, ground.rows) == (26, 23)
    assert set(ground.zone("generator")) == set(Hex(14, 13).within(2))
    assert all(ground[Hex.parse(label)] != "clear" for label in MOUTHS)
    lifter_example = ["1220", "1320", "1522", "1615", "1812", "1511", "1412", "1315"]
    assert {ground[Hex.parse(label)] for label in lifter_example} == {"clear"}
    assert 0.15 < len(ground.having("incline")) / 598 < 0.25
    assert 0.04 < len(ground.having("cliff")) / 598 < 0.07


def test_3_1_the_counters_have_their_printed_values():
    chart = scenario("advanced").state.terms.chart
    assert {kind: (it.strength, it.movement, it.range) for kind, it in chart.items()} == {
        "heavy-infantry": (10, 3, 2),
        "light-infantry": (6, 3, 2),
        "laser-tank": (25, 2, 6),
        "lifter": (10, 25, 0),
        "boar": (21, 2, 0),
        "infantry": (8, 3, 2),
        "strongpoint": (30, 0, 7),
        "generator": (0, 0, 0),
        "dummy": (0, 0, 0),
    }


def test_the_combat_table_is_the_printed_one_with_its_gaps_marked():
    table = scenario("advanced").state.terms.table
    assert {column: " ".join(table.results(column)) for column in table.columns} == {
        "1-3": "AE AE AE AE AR2 DUST",
        "1-2": "AE AE EX AR2 DUST DR2",
        "1-1": "EX AR2 DUST DUST DR2 EX",
        "2-1": "AR2 DUST DUST DR2 EX DE",
        "3-1": "DUST DUST DR2 EX DE DE",
        "4-1": "DUST DR2 EX DE DE DE",
    }
    assert sum(table.is_reconstructed(it, die) for it in table.columns for die in range(1, 7)) == 13


@pytest.mark.parametrize(
    ("name", "turns", "web", "un", "mouths"),
    [
        (
            "introductory",
            4,
            {"strongpoint": 2, "infantry": 10, "dummy": 3},
            {"laser-tank": 3, "heavy-infantry": 9, "light-infantry": 3},
            [],
        ),
        ("advanced", 8, {"strongpoint": 4, "infantry": 17, "dummy": 4}, FULL_RAID, MOUTHS),
        ("short-advanced", 6, {"strongpoint": 4, "infantry": 17}, FULL_RAID, MOUTHS),
    ],
)
def test_4_0_and_5_1_each_scenario_has_its_forces_and_length(name, turns, web, un, mouths):
    view = scenario(name).view(ALL_SEEING)
    assert Counter(counter.type for counter in view.reserve) == {"generator": 1, **web, **un}
    assert (view.terms.turns, view.tunnels_left) == (turns, len(mouths))
    assert list(map(str, view.tunnels)) == mouths


@pytest.mark.parametrize(
    ("victory", "turn", "moves", "result"),
    [
        ("introductory", 4, ["move L1 1413"], ("un", None)),
        ("introductory", 4, [], ("web", None)),
        ("introductory", 4, ["move L1 1413", "done", "move L1 1412"], (None, None)),
        ("advanced", 8, ["move L1 1413"], ("un", "minor")),
        ("advanced", 8, [], ("web", "major")),
        ("advanced", 8, ["move L1 1413", "done", "move L1 1412"], ("web", "minor")),
    ],
)
def test_4_1_and_4_2_victory_levels(victory, turn, moves, result):
    match = position("un move", "L1 1412, G 1413 hidden", victory=victory, turn=turn)
    match.do(*moves)
    assert match.finish() == result
    assert match.state.now.turn == turn
    with pytest.raises(Exception, match="game is over"):
        GAME.apply(match.state, "un", GAME.parse("standing losses ask"), match.dice)


def test_4_1_dying_in_the_generators_hex_is_not_reaching_it():
    for units, ground, die in [("W1 1413,", {}, 3), ("", {"cliff": "1413"}, 6)]:
        match = position("un move", f"{units} H1 1412, G 1413", dice=[die], **ground)
        match.do("move H1 1413")
        assert match.finish() == ("web", None)
        assert match.state.now.turn == 1


def test_4_3_the_short_scenario_is_face_up_and_digs_at_set_up():
    match = scenario("short-advanced")
    match.do("suggest")
    assert (match.view("un").units, len(match.view("un").tunnels)) == ({}, 4)
    match.do("done")
    view = match.view("un")
    assert (len(view.units), view.unknown) == (22, {})
    assert view.generator.underground


def test_a_file_may_replace_the_table_and_the_units_values():
    rows = ", ".join(['"AE DE"'] * 6)
    changes = f'combat = {{ columns = "1-1 5-1", rows = [{rows}] }}\n'
    match = Match(TANK_SHOT + changes + "unit_types.laser-tank.strength = 40")
    assert "40 to 8, 5-1" in match.do("attack W1 with T1")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"0506"', '"0502"', r"units 2 \(W1\): T1 is at 0502"),
        ('"0506"', '"1306"', r"units 2 \(W1\): 1306 is not on the map"),
        ('"0506"', '"0506", underground = true', "no tunnel under 0506"),
        ('"0502"', '"0502", hidden = true', "Only Web counters are face-down"),
        ('"infantry"', '"generator"', "only one Generator"),
        ('"laser-tank"', '"lazer-tank"', "Did you mean laser-tank"),
        ('"T1"', '"Done"', "word of the notation"),
        (', hex = "1111"', "", "G needs a hex"),
        ('"fire"', '"tunnel"', "start: There is no phase"),
        ("start = { turn = 1", "turns = 2\nstart = { turn = 3", "Turn 3 is after the last turn"),
        ("start", 'tunnels = { mouth = "0101", deep = "0101" }\nstart', "tunnels, deep: 0101"),
        ("start", "options.substitution = true\nstart", "Option, substitution"),
        ("start", "forces.un.lifter = 150\nstart", "150 counters"),
        ("start", "unit_types.boar.strength = 0\nstart", "needs some strength"),
        ("start", f"combat = {{ columns = '1-1', rows = {['DUST'] * 6} }}\nstart", "end assaults"),
    ],
)
def test_a_faulty_file_names_the_place_and_the_cause(old, new, fault):
    with pytest.raises(Unreadable, match=fault):
        Match(TANK_SHOT.replace(old, new))


def test_each_option_has_a_rule_note():
    noted = {note.option for note in GAME.rule_notes} - {""}
    assert noted == {hint.removesuffix("=true") for hint in GAME.option_hints.keys() - LEVEL_HINTS}
