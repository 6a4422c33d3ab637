"""Sections 10, 11 and 16: combat, terrain conversion and loss of command."""

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.ice_war.game import GAME
from tests.campaigns.games.ice_war.positions import FAR_RAIDER, new_game, position

COMMAND = "esa CS command-sled 1401"


def fight(*units, side="esa", fill="mud", **details):
    """On mud, which takes no conversion roll."""
    return position(*units, COMMAND, at=f"{side} fire", fill=fill, **details)


def test_the_printed_rows_of_the_table():
    table = new_game().state.terms.table
    rows = [" ".join(table.result(column, die) for column in table.columns) for die in (1, 2)]
    assert " ".join(table.columns) == "1-5 1-4 1-3 1-2 1-1 2-1 3-1 4-1 5-1 6-1"
    assert rows[0] == "-- -- -- DX DE DE DE DE DE DE"
    assert rows[1].startswith("AE -- -- -- DX DE DE DE DE")
    assert sum(table.is_reconstructed(it, die) for it in table.columns for die in range(1, 7)) == 41


@pytest.mark.parametrize(
    ("kind", "odds"), [("tank", "6 against 3, odds 2-1"), ("infantry", "4 against 3, odds 1-1")]
)
def test_10_1_examples_of_odds(kind, odds):
    game = fight(f"us U {kind} 0505", "esa A armored-hovercraft 0506", side="us", dice=[1])
    assert f"{odds}. Rolled 1: DE" in game.play("us: attack A with U").told(PUBLIC)
    assert game.where() == {"CS": "1401", "U": "0505"}


def test_10_1_each_unit_attacks_once_and_is_attacked_once():
    units = "esa A tank 0505", "esa B tank 0505", "esa C tank 0909", "us T tank 0506"
    game = fight(*units, "us U tank 0504", dice=[3])
    game.refuses("esa: attack T with C", "not beside 0506 .rule 10.1")
    game.play("esa: attack T with A")
    game.refuses("esa: attack U with A", "already attacked")
    game.refuses("esa: attack T with B", "attacked or emptied")


def test_10_2_attackers_in_several_hexes_add_their_strength():
    game = fight("esa A tank 0505", "esa B infantry 0507", "us I infantry 0506", dice=[4])
    assert "10 against 4, odds 2-1" in game.play("esa: attack I with A B").told(PUBLIC)


def stacks(dice):
    attackers = [f"esa E{n} tank 0505" for n in (1, 2, 3)]
    return fight(
        *attackers, "us T1 tank 0506", "us T2 tank 0506", "us H hovercraft 0506", dice=dice
    )


@pytest.mark.parametrize(
    ("order", "odds"),
    [
        ("0506 with E1 E2 E3", ["18 against 14, odds 1-1"]),
        (
            "T1 with E1 then T2 with E2 then H with E3",
            ["6 against 6, odds 1-1", "6 against 6, odds 1-1", "6 against 2, odds 3-1"],
        ),
        ("T1 T2 with E1 then H with E2 E3", ["6 against 12, odds 1-2", "12 against 2, odds 6-1"]),
        ("T1 and T2 with E1 then H with E2", ["6 against 12, odds 1-2", "6 against 2, odds 3-1"]),
    ],
)
def test_10_3_example_the_four_ways_to_attack_a_stack(order, odds):
    lines = stacks([3, 3, 3]).play(f"esa: attack {order}").lines(PUBLIC)
    assert [line.split(": ")[1].split(".")[0] for line in lines if "odds" in line] == odds


def test_10_3_the_whole_stack_must_be_attacked():
    game = stacks([])
    game.refuses("esa: attack H with E1", "T1 and T2 in 0506 must be attacked too .rule 10.3")
    game.refuses("esa: attack T1 T2 with E1 then H with E1", "only one attack .rule 10.1")


@pytest.mark.parametrize("fill", ["tundra", "mud"])
def test_10_4_terrain_does_not_change_the_odds(fill):
    game = fight("esa A tank 0505", "us T tank 0506", fill=fill)
    assert "odds 1-1" in game.play("esa: attack T with A").told(PUBLIC)


def test_10_5_a_passenger_does_not_fight_and_dies_unnamed_with_its_transport():
    game = fight("esa A tank 0505", "us H hovercraft 0506", "us T9 tank aboard=H", dice=[1])
    game.play("esa: attack H with A")
    assert "6 against 2" in game.told(PUBLIC)
    assert ("T9" in game.told("esa"), "T9 is lost" in game.told("us")) == (False, True)
    assert set(game.where()) == {"A", "CS"}


def test_10_5_a_loaded_transport_attacks_without_its_passenger():
    units = "us H hovercraft 0506", "us T tank aboard=H", "esa L light-hovercraft 0505"
    game = fight(*units, side="us")
    game.refuses("us: attack L with H T", "rule 10.5")
    assert "2 against 1" in game.play("us: attack L with H").told(PUBLIC)


def exchange(die):
    """12 against 12. Infantry costs 1, and a tank or a hovercraft 2."""
    attackers = "esa A tank 0505", "esa B tank 0505"
    defenders = "us T tank 0506", "us I infantry 0506", "us H hovercraft 0506"
    return fight(*attackers, *defenders, dice=[die])


@pytest.mark.parametrize(
    ("die", "survivors"), [(1, "A B"), (2, ""), (3, "A B H I T"), (5, ""), (6, "H I T")]
)
def test_results_at_even_strength(die, survivors):
    game = exchange(die).play("esa: attack 0506 with A B")
    assert set(game.where()) == {"CS", *survivors.split()}


def test_an_exchange_takes_the_cheapest_units_that_meet_the_strength():
    game = exchange(4).play("esa: attack 0506 with A")
    assert "odds 1-2. Rolled 4: AX" in game.told(PUBLIC)
    assert set(game.where()) == {"CS", "B", "I", "H"}


def test_an_exchange_never_takes_units_that_were_not_involved():
    game = fight("esa A tank 0505", "esa B tank 0505", "us T tank 0506", "us U tank 0506", dice=[1])
    assert set(game.play("esa: attack 0506 with A").where()) == {"CS", "B"}


def test_the_owner_may_ask_to_choose_the_losses_and_the_battle_then_goes_on():
    units = "us T tank 0506", "us I infantry 0506", "us H hovercraft 0506", "us O outpost 0504"
    game = fight("esa A tank 0505", *units, dice=[4, 1], fill="tundra")
    game.play("us: standing losses ask\nesa: attack 0506 with A")
    assert GAME.acting(game.state) == ("us",)
    game.refuses("esa: done", "waiting for the US")
    game.refuses("us: done", "choose your losses")
    game.refuses("us: lose I", "strength 6 or more")
    game.refuses("us: lose T O", "Choose among")
    game.play("us: lose I H")
    assert (set(game.where()), game.terrain("0506")) == ({"CS", "T", "O"}, "mud")
    assert GAME.acting(game.state) == ("esa",)


@pytest.mark.parametrize(
    ("strength", "highest"),
    [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 4), (7, 4), (8, 5), (9, 5), (10, 6), (11, 6)],
)
def test_11_3_the_conversion_table(strength, highest):
    units = [f"esa L{n} light-hovercraft 0505" for n in range(strength)]
    order = f"esa: attack 0506 with {' '.join(unit.split()[1] for unit in units)}"
    for die in {highest, min(6, highest + 1)}:
        game = fight(*units, fill="ice", dice=[die]).play(order)
        assert game.terrain("0506") == ("water" if die <= highest else "ice")


def test_11_1_tundra_becomes_mud_and_nothing_converts_twice():
    game = fight("esa A tank 0505", "esa B tank 0505", fill="tundra", water="0504", dice=[1])
    game.refuses("esa: attack 0504 with B", "already converted .rule 11.1")
    assert game.play("esa: convert 0506 with A").terrain("0506") == "mud"


def test_11_2_one_roll_follows_all_attacks_at_their_total_strength_win_or_lose():
    units = "esa A infantry 0505", "esa B infantry 0507", "us I infantry 0506", "us J infantry 0506"
    game = fight(*units, fill="tundra", dice=[6, 6, 5])
    game.play("esa: attack I with A then J with B")
    assert (game.rolled, set(game.where())) == ([6, 6, 5], {"CS", "I", "J"})
    assert [game.terrain(hex) for hex in ("0505", "0506", "0507")] == ["tundra", "mud", "tundra"]


def test_11_3_limits_on_converting_empty_hexes():
    units = "esa A tank 0505", "esa B tank 0505", "esa C tank 0504", "us I infantry 0605"
    game = fight(*units, fill="tundra", dice=[6]).play("esa: attack 0506 with A")
    game.refuses("esa: attack I with A", "already attacked")
    game.refuses("esa: attack 0506 with B", "attacked or emptied")
    game.refuses("esa: attack 0504 with B", "your own unit is in it .rule 11.3")


@pytest.mark.parametrize(("die", "emptied"), [(1, "0506"), (6, "0505")])
def test_11_3_a_hex_emptied_in_this_phase_cannot_be_converted(die, emptied):
    units = "esa A tank 0505", "esa B tank 0606", "us T tank 0506"
    game = fight(*units, fill="tundra", dice=[die, 6]).play("esa: attack T with A")
    game.refuses(f"esa: attack {emptied} with B", "attacked or emptied")


def test_11_5_sleds_infantry_and_outposts_sink_but_hovercraft_float():
    kinds = "recon-sled", "infantry", "outpost", "hovercraft"
    units = [f"us U{n} {kind} 0506" for n, kind in enumerate(kinds)]
    game = fight("esa A armored-sled 0505", *units, fill="ice", dice=[2, 3])
    assert set(game.play("esa: attack 0506 with A").where()) == {"A", "CS", "U3"}


def test_11_5_a_sled_in_mud_never_moves_but_still_fights_and_unloads():
    units = "esa S sled-transport 0506", "esa I infantry aboard=S", "us R recon-sled 0505"
    game = position(*units, FAR_RAIDER, at="us fire", fill="tundra", dice=[2, 1])
    game.play("us: attack S with R; done").refuses("esa: move S 0507", "stuck in mud.*rule 11.5")
    assert "2 against 1" in game.play("esa: unload S; done; attack R with S").told(PUBLIC)


@pytest.mark.parametrize(("second", "odds"), [("0507", "1-1"), ("0505", "2-1")])
def test_16_0_example_without_command_attacks_from_two_hexes_shift_left(second, odds):
    units = "esa A tank 0505", f"esa B infantry {second}", "us I infantry 0506"
    game = position(*units, at="esa fire", fill="mud").play("esa: attack I with A B")
    assert f"10 against 4, odds {odds}" in game.told(PUBLIC)


def test_16_0_command_is_lost_with_the_sled_but_never_by_the_us():
    units = "us A tank 1301", "us B tank 1402", FAR_RAIDER.replace("1401", "0101")
    game = fight(*units, side="us", dice=[1]).play("us: attack CS with A B")
    assert "odds 6-1." in game.told(PUBLIC)
    assert not game.view(PUBLIC).in_command


def test_16_0_odds_past_the_table_are_clamped_before_the_shift():
    units = "esa A tank 0505", "esa B tank 0507", "us O outpost 0506"
    game = position(*units, at="esa fire", fill="mud").play("esa: attack O with A B")
    assert "12 against 1, odds 5-1" in game.told(PUBLIC)
