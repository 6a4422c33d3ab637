"""Section 15.02."""

import pytest

from campaigns.core.errors import Refusal
from campaigns.games.ogre.model.chart import CHART
from tests.campaigns.games.ogre.positions import (
    OVERRUNS,
    RIVER,
    VULCAN,
    Battle,
    crew,
    drones,
    working,
)


def turns_until(battle, is_done):
    """Counting the one in which the order was given."""
    for turns in range(1, 40):
        if is_done():
            return turns
        battle.skip_to("attacker", "fire")
        battle.do("done", tap=False)
    return None


def test_15_02_arms_are_targets_of_defence_2_and_no_weapons():
    battle = working("a G1 gev 0504", "d V1 vulcan 0505")
    assert "2 against 2" in battle.do("attack V1 arm with G1", dice=[5])
    assert battle["V1"].weapons["arm"] == 1
    working(f"{VULCAN} arm=0").refuses("task entrench with V1", "lost both arms")


@pytest.mark.parametrize(
    ("berth", "full", "one_more"),
    [
        ("hold", ["missile-crate - missiles=12"], "pallet -"),
        ("hold", ["infantry - squads=3"] * 2, "infantry -"),
        ("hold", ["pallet -"] * 6, "pallet -"),
        ("hold", [], "light-tank -"),
        ("deck", ["missile-crate - missiles=24"], "pallet -"),
        ("deck", ["infantry - squads=3"] * 4, "infantry -"),
        ("deck", ["pallet -"] * 12, "pallet -"),
        ("deck", ["heavy-tank -", "light-tank -"], "light-tank -"),
    ],
)
def test_15_02_1_cargo_capacity(berth, full, one_more):
    cargo = [f"a C{n} {it} carrier=V1 berth={berth}" for n, it in enumerate([*full, one_more])]
    battle = Battle(VULCAN, *cargo[:-1])
    assert len(battle.state.load(battle["V1"])) == len(full)
    with pytest.raises(Refusal, match="no room"):
        Battle(VULCAN, *cargo)


def test_15_02_1_the_deck_is_exposed_and_the_hold_is_not():
    aboard = [
        f"d {it} - carrier=V1 berth={at}"
        for it, at in [
            ("L1 pallet", "hold"),
            ("L2 pallet", "deck"),
            ("I1 infantry", "hold"),
            ("I2 infantry", "deck"),
        ]
    ]
    battle = working("a G1 gev 0504", "a G2 gev 0504", "d V1 vulcan 0505", *aboard)
    battle.do("attack V1 treads with G1", dice=[1, 1])
    assert "L2" in battle
    battle.do("attack V1 treads with G2", dice=[5, 5])
    assert [id in battle for id in ("L1", "L2", "I1", "I2")] == [True, False, True, False]


def test_15_02_1_infantry_board_and_fire_only_from_the_deck():
    battle = Battle(VULCAN, "a I1 infantry 0505", "a I2 infantry 0505", "d G1 gev 0506")
    battle.do("mount I1 V1 hold")
    battle.do("mount I2 V1 deck")
    battle.skip_to("attacker", "fire")
    battle.refuses("attack G1 with I1", "inside V1")
    battle.do("attack G1 with I2", dice=[1])


@pytest.mark.parametrize(
    ("type", "helpers", "turns"),
    [
        ("mark-ii", 0, 12),
        ("mark-ii", 1, 8),
        ("mark-ii", 2, 6),
        ("mark-ii", 3, 6),
        ("mark-iii", 2, 15),
    ],
)
def test_15_02_2_assembly_and_help(type, helpers, turns):
    battle = working(VULCAN, *drones(helpers), f"a O1 {type} 0505 unfinished=true")
    battle.do(f"task assemble O1 with {crew(helpers)}")
    assert turns_until(battle, lambda: not battle["O1"].unfinished) == turns


def test_15_02_2_the_printed_times():
    times = {type: kind.assembly for type, kind in CHART.items() if kind.assembly}
    assert times == {
        "mark-ii": 12,
        "mark-iii": 30,
        "mark-iii-b": 42,
        "mark-iv": 60,
        "mark-v": 60,
        "vulcan": 72,
        "ninja": 75,
    }
    with pytest.raises(Refusal, match="no printed time"):
        Battle("a O1 mark-vi 0505 unfinished=true")


def test_15_02_2_an_interrupted_assembly_keeps_its_progress():
    battle = working(VULCAN, "a O1 mark-ii 0505 assembly=3")
    battle.do("task assemble O1 with V1")
    battle.skip_to("attacker", "fire")
    battle.do("task revetment small with V1", dice=[1, 1])
    assert turns_until(battle, lambda: not battle["O1"].unfinished) == 1 + 2


def test_15_02_2_an_unfinished_ogre_cannot_act_and_d_counts_as_x():
    battle = working("a HT1 heavy-tank 0504", "d O1 mark-ii 0505 assembly=12", "d G1 gev 0506")
    battle.do("attack O1 main with HT1", dice=[3])
    assert battle["O1"].weapons["main"] == 0
    battle.skip_to("defender", "move")
    battle.refuses("move O1 0506", "not yet assembled")
    battle.skip_to("defender", "fire")
    battle.refuses("attack HT1 with O1.secondary", "not yet assembled")


@pytest.mark.parametrize(("helpers", "turns"), [(0, 6), (1, 4), (2, 3)])
def test_15_02_2_winching_takes_six_turns(helpers, turns):
    battle = working(VULCAN, *drones(helpers), "a HT1 heavy-tank 0505 crewless=true")
    battle.refuses("task load HT1 with V1", "task winch")
    battle.do(f"task winch HT1 with {crew(helpers)}")
    assert turns_until(battle, lambda: battle["HT1"].berth == "deck") == turns


def test_15_02_2_a_job_is_given_up_when_the_vulcan_leaves():
    battle = working(VULCAN, "a HT1 heavy-tank 0505 crewless=true")
    battle.do("task winch HT1 with V1")
    battle.skip_to("attacker", "move")
    battle.do("move V1 0506")
    battle.skip_to("attacker", "move")
    assert battle.state.jobs == ()


def test_15_02_2_one_item_takes_a_turn_and_a_whole_cargo_six():
    pallets = [f"a L{n} pallet - carrier=V1" for n in (1, 2, 3)]
    battle = working(VULCAN, *pallets)
    battle.do("task unload L1 with V1")
    battle.refuses("task unload L2 with V1", "used its attack")
    battle.skip_to("attacker", "fire")
    battle.do("task unload-all hold with V1")
    assert turns_until(battle, lambda: not battle.state.load(battle["V1"])) == 6
    battle.skip_to("attacker", "fire")
    battle.do("task load L1 hold with V1")
    battle.skip_to("attacker", "fire")
    battle.do("task load-all deck with V1")
    assert turns_until(battle, lambda: battle["L3"].carrier) == 6
    assert [battle[id].berth for id in ("L1", "L2", "L3")] == ["hold", "deck", "deck"]


def test_15_02_3_a_heavy_drone_carries_one_pallet():
    battle = working("a D1 heavy-drone 0505", "a L1 pallet 0505", "a L2 pallet 0505")
    battle.do("task load L1 with D1")
    battle.skip_to("attacker", "fire")
    battle.refuses("task load L2 with D1", "one pallet")
    battle.skip_to("attacker", "move")
    battle.do("move D1 0508")
    battle.skip_to("attacker", "fire")
    battle.skip_to("attacker", "fire")
    battle.do("task unload L1 with D1")
    assert (battle.at("L1"), battle["D1"].worth) == ("0508", 16)


def test_15_02_3_a_drone_works_with_engineers_or_a_vulcan_close_by():
    lone, far = "a D1 heavy-drone 0505", ("a D2 heavy-drone 0507 vulcan=V1", "a V1 vulcan 0509")
    battle = working(lone, "a E1 combat-engineer 0505", *far)
    battle.refuses("task entrench with D2", "within one hex")
    battle.refuses("task revetment small with D1", "active control")
    battle.do("task entrench with D1", dice=[1, 1])


def test_15_02_4_a_vulcan_runs_four_uncrewed_units():
    tanks = [f"a HT{n} heavy-tank 0{n}09 crewless=true" for n in range(1, 6)]
    battle = Battle(VULCAN, *tanks, "a G2 gev 0505", "d G1 gev 0112")
    battle.refuses("move HT1 0110", "no crew")
    battle.refuses("control G2 with V1", "without a crew")
    for n in range(1, 5):
        battle.do(f"control HT{n} with V1")
    battle.refuses("control HT5 with V1", "four channels")
    battle.do("release HT4")
    battle.do("control HT5 with V1")
    battle.do("move HT1 0110")
    battle.refuses("release HT1", "has moved")
    battle.skip_to("attacker", "fire")
    assert "4 against 2" in battle.do("attack G1 with HT1", dice=[1])


def test_15_02_5_sixteen_ducklings_follow_and_fight_at_half_strength():
    around = ["0504", "0506", "0405", "0406"]
    brood = [
        f"a HT{n} heavy-tank {around[n % 4]} crewless=true vulcan=V1 duckling=true"
        for n in range(16)
    ]
    spare = ("a LT1 light-tank 0605 crewless=true", "a LT2 light-tank 0507 crewless=true")
    battle = Battle(VULCAN, *brood, *spare, "d G1 gev 0502")
    battle.refuses("control LT1 with V1 duckling", "four channels")
    battle.do("release HT2")
    battle.refuses("control LT2 with V1 duckling", "within one hex")
    battle.do("control LT1 with V1 duckling")
    battle.do("move V1 0504")
    battle.skip_to("attacker", "fire")
    assert battle["HT1"].is_disabled
    assert "2 against 2" in battle.do("attack G1 with HT0", dice=[1], tap=False)


def test_15_02_5_in_an_overrun_the_vulcan_takes_over_four_ducklings():
    brood = [f"d G{n} gev 0506 crewless=true vulcan=V1 duckling=true" for n in range(5)]
    battle = Battle("a LT1 light-tank 0507", "d V1 vulcan 0505", *brood, options=OVERRUNS)
    battle.do("standing overrun ask", seat="defender")
    battle.do("move LT1 0506")
    assert "2 against 2" in battle.do("attack LT1 with G3", dice=[1])
    assert "1 against 2" in battle.do("attack LT1 with G4", dice=[1])


DUCKLING = "a H heavy-tank 0506 crewless=true vulcan=V1 duckling=true"


@pytest.mark.parametrize(
    ("order", "options"),
    [
        ("move H 0508", ""),
        ("move H 0507 0508", ""),
        ("ram O1 with H", ""),
        ("move H 0509", OVERRUNS),
        ("overrun 0509 with T H", OVERRUNS),
    ],
)
def test_15_02_5_a_duckling_does_not_leave_its_vulcan(order, options):
    battle = Battle(VULCAN, DUCKLING, "a T heavy-tank 0506", "d O1 mark-i 0509", options=options)
    battle.refuses(order, "within one hex of V1")


def test_15_02_5_a_duckling_catches_up():
    battle = Battle(VULCAN, DUCKLING)
    battle.do("move V1 0509")
    assert battle.reach("H") == {"0508", "0509", "0409", "0609"}
    battle.do("move H 0508")
    assert battle.skip_to("attacker", "fire")["H"].is_duckling


def test_15_02_5_a_duckling_that_overruns_fights_at_half_strength():
    battle = Battle(VULCAN, DUCKLING, "d K heavy-tank 0606", options=OVERRUNS)
    battle.do("standing overrun ask", seat="defender")
    battle.do("move H 0606")
    battle.do("done")
    assert "2 against 3, 1-2" in battle.do("attack K with H", dice=[3])
    assert "K" in battle


def test_15_02_5_overrun_ducklings_beyond_the_four_are_as_disabled():
    brood = [f"d G{n} gev 0506 crewless=true vulcan=V1 duckling=true" for n in range(5)]
    battle = Battle("a O1 mark-i 0507", "d V1 vulcan 0505", *brood, options=OVERRUNS)
    battle.do("standing overrun ask", seat="defender")
    battle.do("move O1 0506")
    battle.refuses("ram O1 with G4", "cannot ram")
    battle.do("ram O1 with G3")
    battle.do("done")
    battle.do("ram G4 with O1", dice=[])
    assert "G4" not in battle


def test_15_02_5_active_control_is_given_before_anything_moves():
    battle = Battle(VULCAN, DUCKLING)
    battle.do("move ZA 0118")
    battle.refuses("control H with V1", "before anything moves")
    battle.skip_to("attacker", "move").do("control H with V1")
    battle.do("move H 0509")


LOADED_VULCAN = (
    "d V1 vulcan 0505",
    "d P pallet - carrier=V1 berth=deck",
    "d L light-tank - carrier=V1 berth=deck",
    "d Q pallet - carrier=V1 berth=hold",
)


def test_15_02_1_a_ram_strips_the_deck_and_spills_onto_it():
    battle = Battle("a O1 mark-iii 0504", *LOADED_VULCAN)
    assert "Spillover on L: 6 against 2" in battle.do("ram V1 with O1", dice=[6, 6, 3])
    assert ("P" in battle, "Q" in battle, battle["L"].is_disabled) == (False, True, True)


def test_15_02_1_so_does_a_ram_by_armor():
    battle = Battle("a T heavy-tank 0504", *LOADED_VULCAN)
    battle.do("ram V1 with T", dice=[6])
    assert ("P" in battle, "Q" in battle, battle["L"].is_disabled) == (False, True, True)


def test_15_02_1_so_does_a_fall():
    battle = working("a I1 infantry 0504", *LOADED_VULCAN, ground=RIVER)
    treads, weapons = [3] * 4, [1] * (2 + 6 + 2)
    battle.do("attack 0505 bridge with I1", dice=[*treads, *weapons, 3])
    assert ("P" in battle, "Q" in battle, battle["L"].is_disabled) == (False, True, True)


def test_15_02_1_so_does_a_hit_in_an_overrun():
    battle = Battle("a T heavy-tank 0504", *LOADED_VULCAN, options=OVERRUNS)
    battle.do("standing overrun ask", seat="defender")
    battle.do("move T 0505")
    battle.do("done")
    battle.do("attack V1 treads with T", dice=[5, 5])
    assert ("P" in battle, "Q" in battle, battle["L"].is_disabled) == (False, True, True)


def test_15_02_1_a_hex_has_no_hold():
    army, zone = 'attacker.deploy = ["north"]', "zones.north = { rows = [1, 9] }"
    battle = Battle(VULCAN, "a L light-tank -", phase="", more=army, ground=zone)
    battle.refuses("place L 0505 hold", "Only a Vulcan has a hold")
    battle.refuses("place L V1 hold", "no room")
    battle.do("place L V1 deck")
