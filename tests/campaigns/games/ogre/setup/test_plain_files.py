"""A position written with only the keys that all hex games share, and played with plain orders."""

import pytest

from campaigns.core.errors import Refusal
from campaigns.games.ogre.game import GAME
from tests.campaigns.games.ogre.positions import Battle


@pytest.mark.parametrize(
    ("printed", "type"),
    [
        ("ogre-mark-iii", "mark-iii"),
        ("Mk-III-B", "mark-iii-b"),
        ("ogre-ninja", "ninja"),
        ("superheavy-tank", "superheavy"),
        ("combat-engineers", "combat-engineer"),
        ("vulcan-heavy-drone", "heavy-drone"),
        ("mine-detecting-hovertruck", "mine-detecting-hovertruck"),
    ],
)
def test_a_type_may_have_its_printed_name(printed, type):
    battle = Battle(f"a U {printed} 0505", more=f"unit_types.{printed}.move = 1")
    assert (battle["U"].type, battle["U"].kind.move) == (type, 1)
    assert GAME.parse(f"buy {printed}") == GAME.parse(f"buy {type}")


def test_a_printed_name_serves_in_the_shop_and_in_edits():
    army = 'defender = { armor = 2, for_sale = ["superheavy-tank"], deploy = ["north"] }'
    battle = Battle(phase="", more=army, ground="zones.north = { rows = [1, 2] }")
    battle.do("buy 1 superheavy")
    GAME.edit(battle.state, "place attacker ogre-mark-iii 0505")
    assert (battle["SH1"].type, battle["O1"].type) == ("superheavy", "mark-iii")


def test_3_02_each_team_is_a_counter_of_its_own():
    with pytest.raises(Refusal, match="give each its own id"):
        Battle("a W1 heavy-weapons-team 0505 squads=2")


def test_3_02_2_a_team_beyond_range_1_fires_its_missile():
    teams = ("a W1 heavy-weapons-team 0505", "a W2 heavy-weapons-team 0508")
    battle = Battle(*teams, "d LT1 light-tank 0509", phase="fire")
    assert "4 against 2" in battle.do("attack LT1 with W1 W2", dice=[1], tap=False)
    assert [battle[id].weapons["heavy"] for id in ("W1", "W2")] == [0, 1]


def test_an_ogre_is_told_when_only_a_missile_would_reach():
    battle = Battle("a O1 mark-iii 0505", "d HT1 heavy-tank 0510", phase="fire")
    battle.refuses("attack HT1 with O1", "as in O1.missile")


def test_14_01_a_hidden_drone_is_on_its_pallet():
    battle = Battle("d L1 light-artillery-drone 0505 hidden=true", side="defender")
    assert "L1" not in battle.view("attacker").units
    battle.do("unpack 0505")
    assert battle["L1"].type == "light-artillery-drone"


def test_15_00_a_vulcan_is_four_squads_and_controls_four_drones_worth_two_each():
    drones = [f"a D{n} heavy-drone 0505" for n in range(1, 6)]
    battle = Battle(*drones, "a V2 vulcan 0510 unfinished=true", "a V1 vulcan 0505", phase="fire")
    battle.refuses("task entrench with V1 D5", "control D5 with")
    battle.do("task entrench with V1 D1 D2 D3 D4", dice=[1] * 12)


def test_a_drone_may_start_without_control():
    assert Battle("a V1 vulcan 0505", "a D1 heavy-drone 0505 vulcan=none")["D1"].link is None


def test_an_ogre_can_escape_south_from_a_command_post():
    units = ("a O1 mark-iii 0520", "a O2 mark-i 0501", "d CP command-post 0101")
    battle = Battle(*units)
    battle.refuses("exit O2", "south-edge")
    battle.refuses("exit ZA", "does not let")
    battle = Battle(units[0], units[2], alone=True)
    battle.do("exit O1")
    assert (battle.state.result.winner, battle.state.result.level) == ("defender", "marginal")


def test_reports_name_weapons_in_words_and_say_why_a_phase_passes():
    battle = Battle("a O1 mark-iii 0505", "d I1 infantry 0504 squads=3", phase="fire")
    assert "O1's 3 AP guns attack I1" in battle.do("attack I1 with O1.ap*3", dice=[1])
    assert "O1's main battery attacks I1" in battle.do("attack I1 with O1.main", dice=[1])
    battle = Battle("a HT1 heavy-tank 0505", "d HT2 heavy-tank 0515", alone=True)
    assert battle.do("done") == "The attacker has nothing to fire at."
