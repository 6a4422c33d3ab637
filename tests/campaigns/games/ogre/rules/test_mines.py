"""Sections 13.04 and 15.03.1 to 15.03.4, and the secrecy of mines and hidden pallets."""

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.ogre.game import GAME
from tests.campaigns.games.ogre.positions import OVERRUNS, RIVER, ROAD, Battle, mined
from tests.campaigns.games.secrecy import assert_secret

LAKE = 'terrain.water = "0505 0506"'
IN_RESERVE = "attacker.mines = 2"


def known(battle, viewer=PUBLIC):
    return [str(mine.hex) for mine in battle.view(viewer).mines]


def test_13_04_a_road_mine_goes_off_one_at_a_time_and_cuts_the_road():
    battle = Battle("a HT1 heavy-tank 0503", ground=ROAD, more=mined("0505r", "0505r", "0507r"))
    assert known(battle) == []
    battle.do("move HT1 0507")
    assert ("HT1" in battle, battle.lines("0505"), known(battle)) == (False, [], ["0505"])


def test_13_04_a_road_mine_spares_a_unit_that_keeps_off_the_road():
    battle = Battle("a HT1 heavy-tank 0504", ground=ROAD, more=mined("0505r"))
    battle.do("move HT1 0505 offroad")
    assert (battle.at("HT1"), known(battle)) == ("0505", ["0505"])


@pytest.mark.parametrize(
    ("unit", "dice", "left"),
    [
        ("heavy-tank", [5], 1),
        ("heavy-tank", [6], None),
        ("infantry", [6], None),
        ("mark-iii", [4], 45),
        ("mark-iii", [5, 3], 42),
    ],
)
def test_13_04_a_mine_off_the_road_needs_a_6_or_for_an_ogre_a_5(unit, dice, left):
    battle = Battle(f"a U {unit} 0504", ground='terrain.town = "0505"', more=mined("0505"))
    battle.do("move U 0505", dice=dice)
    assert left == ((battle["U"].treads or 1) if "U" in battle else None)
    assert known(battle) == ["0505"] * (left in (1, 45))
    assert battle.terrain("0505") == "town"


def test_13_04_infantry_lose_one_squad_and_the_move_pauses():
    battle = Battle("a I1 infantry 0504 squads=3", more=mined("0505"))
    battle.do("move I1 0505 0506", dice=[6], tap=False)
    assert (battle["I1"].squads, battle.at("I1"), battle.outcome.revealed) == (2, "0505", True)
    battle.do("move I1 0506")


def test_13_04_a_mine_drops_a_bridge():
    battle = Battle("a HT1 heavy-tank 0504", ground=RIVER, more=mined("0505r"))
    assert "The bridge at 0505 is down" in battle.do("move HT1 0505")


def test_13_04_water_mines_catch_the_enemy_and_ocean_mines_only_ogres():
    ocean = f'{LAKE}\nzones.ocean = "0506"'
    battle = Battle(
        "a G1 gev 0504",
        "a G2 gev 0507",
        "a O1 mark-i 0507",
        "d G3 gev 0405",
        ground=ocean,
        more=mined("0505", "0505", "0506"),
    )
    battle.do("move G1 0505", dice=[6])
    battle.do("move G2 0506")
    battle.do("move O1 0506", dice=[5, 2])
    assert ("G1" in battle, battle["O1"].treads) == (False, 16)
    battle.skip_to("defender", "move")
    battle.do("move G3 0505")


def test_13_04_only_marines_vulcans_and_drones_work_on_mines_in_water():
    afloat = (
        "a E1 combat-engineer 0505",
        "a ME1 marine-engineer 0505",
        "a E2 combat-engineer 0507",
    )
    battle = Battle(*afloat, "a D1 heavy-drone 0507", ground=LAKE, more=IN_RESERVE, phase="fire")
    battle.refuses("task mine with E1", "only Marines")
    battle.refuses("task mine 0506 with E2", "own hex")
    battle.do("task mine with ME1", dice=[5])
    battle.do("task mine 0506 with D1", dice=[1, 5])
    assert known(battle, "attacker") == ["0505", "0506"]


@pytest.mark.parametrize("type", ["ninja", "mark-iv", "mark-v"])
def test_13_04_1_large_ogres_are_warned_and_then_need_a_6(type):
    battle = Battle(f"a O1 {type} 0503", "d L1 pallet 0506 hidden=true", more=mined("0505"))
    assert "warn it short of 0505" in battle.do("move O1 0504 0505 0506", tap=False)
    assert (battle.at("O1"), known(battle)) == ("0504", ["0505"])
    assert "none goes off" in battle.do("move O1 0504 0505", dice=[5], tap=False)
    assert "L1" in battle.do("move O1 0506")
    assert battle.at("O1") == "0505"


@pytest.mark.parametrize(("dice", "laid"), [((4, 4), 0), ((1, 5), 1)])
def test_15_03_1_placing_a_mine_needs_a_5_and_the_enemy_is_not_told(dice, laid):
    battle = Battle(
        "a E1 combat-engineer 0505 squads=2", ground=ROAD, more=IN_RESERVE, phase="fire"
    )
    assert battle.do("task mine road with E1", dice=dice) == "E1 tries to mine 0505."
    assert [mine.on_road for mine in battle.state.mines] == [True] * laid
    assert (battle.view("attacker").reserves["attacker"].mines, known(battle)) == (2 - laid, [])


def test_15_03_1_mines_must_be_available():
    Battle("a E1 combat-engineer 0505", phase="fire").refuses("task mine with E1", "no mines")


def test_15_03_2_own_mines_are_disarmed_free_and_armed_as_a_task():
    units = ("a E1 combat-engineer 0505", "a HT1 heavy-tank 0504", "a HT2 heavy-tank 0504")
    battle = Battle(*units, ground=ROAD, more=mined("0505r", side="attacker"))
    before = battle.view(PUBLIC)
    assert battle.do("safe E1") == ""
    assert battle.view(PUBLIC) == before
    battle.do("move HT1 0505 0506", tap=False)
    battle.skip_to("attacker", "fire")
    battle.do("task mine arm with E1", dice=[1])
    battle.skip_to("attacker", "move")
    battle.do("move HT2 0504 0505", tap=False)
    assert ("HT1" in battle, "HT2" in battle) == (True, False)


@pytest.mark.parametrize(
    ("searcher", "dice", "found"),
    [
        ("combat-engineer", [3], []),
        ("combat-engineer", [4], ["0504", "0506"]),
        ("vulcan", [1, 4], ["0504", "0506"]),
    ],
)
def test_15_03_3_a_search_must_beat_the_number_of_hexes(searcher, dice, found):
    battle = Battle(
        f"a U {searcher} 0505",
        "a D1 heavy-drone 0505",
        more=mined("0504", "0506", "0405"),
        phase="fire",
    )
    battle.refuses("task search 0507 with U", "next to 0505")
    battle.refuses("task search 0504 with U D1", "D1 cannot do this")
    battle.do("task search 0504 0506 0605 with U", dice=dice)
    assert known(battle) == found


def test_15_03_3_a_sapper_leads_others_through_and_15_03_4_disarms_on_5():
    units = ("a E1 combat-engineer 0504", "a HT1 heavy-tank 0503", "d G1 gev 0406")
    battle = Battle(*units, ground=ROAD, more=mined("0505r"), phase="fire")
    battle.refuses("task disarm with E1", "No enemy mine")
    battle.do("task search 0505 with E1", dice=[2])
    battle.skip_to("attacker", "move")
    battle.do("move E1 0505")
    assert "0507" not in battle.reach("HT1")
    assert "E1 guides HT1" in battle.do("move HT1 0504 0505 0506", tap=False)
    battle.skip_to("attacker", "fire")
    battle.refuses("attack G1 with E1", "on a task")
    battle.skip_to("attacker", "fire")
    battle.do("task disarm with E1", dice=[4])
    assert known(battle) == ["0505"]
    battle.skip_to("attacker", "fire")
    battle.do("task disarm with E1", dice=[5])
    assert (battle.state.mines, battle.lines("0505")) == ((), ["road"])


def test_15_03_3_a_warned_vulcan_enters_safely():
    battle = Battle("a V1 vulcan 0504", more=mined("0505"))
    battle.do("move V1 0505")
    assert battle.at("V1") == "0504"
    battle.do("move V1 0505")
    assert (battle.at("V1"), battle["V1"].treads) == ("0505", 48)


def test_the_usual_way_avoids_found_mines():
    battle = Battle("a HT1 heavy-tank 0504", "a O1 mark-v 0404", more=mined("0505"))
    battle.do("move O1 0405")
    assert "warn it short of 0505" in battle.do("move O1 0505")
    assert "0505" not in battle.do("move HT1 0506")


@pytest.mark.parametrize("phase", ["move", "fire"])
def test_mines_and_hidden_pallets_are_secret(phase):
    force = (
        "a O1 mark-v 0503",
        "a E1 combat-engineer 0504",
        "a I1 infantry 0504 squads=2",
        "d G1 gev 0507",
    )
    keys = {"ground": ROAD, "options": OVERRUNS, "phase": phase}
    one = Battle(*force, "d I2 pallet 0605 hidden=true", more=mined("0505r", "0404"), **keys)
    other = Battle(*force, "d L7 pallet 0909 hidden=true", more=mined("0910"), **keys)
    GAME.edit(other.state, "reserve defender 3")
    other.do("standing overrun ask", seat="defender")
    assert_secret(
        GAME,
        one.state,
        other.state,
        viewers=["attacker", PUBLIC],
        orders=[
            "split I1 1",
            "attack I2 with O1",
            "attack 0605 with O1",
            "task search 0505 with E1",
            "unpack 0605",
            "move O1 0506",
        ],
        reveals=lambda order: order.startswith(("move", "overrun", "task search")),
        sample=8,
    )


def test_the_suggested_minefield_is_secret_and_differs_with_the_dice():
    games = []
    for faces in ([1] * 8, [9, 2, 30, 4, 17, 6, 7, 21]):
        games.append(battle := Battle(text=GAME.scenarios["tarn-crossing"]))
        battle.do("suggest", dice=faces)
    games[1].do(f"lift {known(games[1], 'defender')[0]}")
    games[0].do("mine 0807 road")
    assert known(games[0], "defender") != known(games[1], "defender")
    for battle in games:
        battle.do("done")
    assert_secret(GAME, games[0].state, games[1].state, viewers=["attacker", PUBLIC], sample=4)


def test_13_04_a_sides_own_mine_stays_secret_unless_it_goes_off():
    mined_way, clear_way = (
        Battle("d HT1 heavy-tank 0504", side="defender", more=mined(hex))
        for hex in ("0505", "0909")
    )
    told = mined_way.do("move HT1 0505 0506", dice=[5], tap=False)
    assert told == clear_way.do("move HT1 0505 0506", tap=False)
    assert mined_way.view("attacker") == clear_way.view("attacker")
    assert "one goes off" in mined_way.do("move HT1 0505", dice=[6])
    assert "HT1" not in mined_way


def test_15_03_3_a_sapper_keeps_its_attack_if_nobody_needs_a_guide():
    units = ("a E1 combat-engineer 0504", "a HT1 heavy-tank 0504", "a HT2 heavy-tank 0504")
    battle = Battle(*units, ground=ROAD, more=mined("0505r"))
    battle.do("move E1 0505 offroad")
    battle.do("move HT1 0505 offroad")
    assert not battle["E1"].activity.worked
    assert "E1 guides HT2" in battle.do("move HT2 0505")


def test_13_04_the_rest_of_an_overrun_wait_when_a_mine_drops_the_bridge():
    units = ("a HT1 heavy-tank 0504", "a HT2 heavy-tank 0504", "d I1 infantry 0506")
    battle = Battle(*units, ground=RIVER, options=OVERRUNS, more=mined("0505r"))
    battle.do("overrun 0506 with HT1 HT2")
    assert ("HT1" in battle, battle.at("HT2"), battle.state.overrun) == (False, "0504", None)


@pytest.mark.parametrize("first", ["move HT1 0503", "ram O1 with HT1", "mount I1 HT1"])
def test_15_03_2_own_mines_are_disarmed_only_in_recovery(first):
    units = "a E1 combat-engineer 0505", "a HT1 heavy-tank 0504", "a I1 infantry 0504"
    battle = Battle(*units, "d O1 mark-i 0404", more=mined("0505", side="attacker"))
    battle.do(first)
    battle.refuses("safe E1", "before anything moves")
    battle.skip_to("attacker", "move").do("safe E1")
    assert not battle.state.mines[0].armed
