"""Buying, setting up, winning, scenario files and the GM's edits (rules 1, 3.02 and 13.03)."""

import pytest

from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC
from campaigns.core.rules import Setup
from campaigns.games.ogre.game import GAME
from campaigns.games.ogre.model.chart import CHART
from campaigns.games.ogre.rules import victory
from campaigns.games.ogre.rules.deployment import forces
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.ogre.positions import RIVER, ROAD, Battle, scenario


def shop(armor=0, squads=0, more=""):
    budget = f"armor = {armor}, squads = {squads}, mines = 1, pallets = 1"
    army = f'defender = {{ {budget}, deploy = ["all"], for_sale = {list(CHART)} }}'
    return Battle(
        phase=None, ground=f"zones.all = {{ rows = [1, 4] }}\n{ROAD}", more=f"{army}\n{more}"
    )


def left(battle):
    purse = forces.purse(battle.state, battle.state.phasing)
    return purse.armor, purse.infantry


def test_the_classic_map():
    ground = Battle(text=GAME.scenarios["mark-iii-attack"]).state.ground.map
    assert (len(ground.terrain), len(ground.having("crater"))) == (8 * 21 + 7 * 22, 17)
    assert len(ground.hexsides("ridge")) == 60


@pytest.mark.parametrize(
    ("name", "armor", "squads", "central"),
    [("mark-iii-attack", 12, 20, 20), ("mark-v-attack", 20, 30, 40)],
)
def test_the_classic_defence(name, armor, squads, central):
    battle = Battle(text=GAME.scenarios[name])
    assert left(battle) == (armor * 6, squads * 2)
    battle.refuses("done", "bought no force")
    battle.refuses("buy superheavy", "does not sell")
    for force in ("guns", "hover", "balanced"):
        battle.do(f"force {force}")
        assert left(battle) == (0, 0)
    battle.refuses("done", "Place CP, HT1")
    battle.refuses("place HT1 0817", "outside your set-up area")
    battle.refuses("place HT1 0303", "crater")
    battle.do("place CP 0820")
    battle.do("suggest")
    battle.refuses(f"place HT1 {battle.at('HT2')}", "is full")
    battle.refuses("place HW1 0116", f"{central} attack strength")
    battle.do("done")
    battle.refuses("move O1 0818", "no way to")
    battle.do("move O1 0820")
    assert battle.state.result is None


@pytest.mark.parametrize(
    ("type", "squads"),
    [
        ("infantry", 1),
        ("marine", 2),
        ("heavy-weapons-team", 2),
        ("marine-heavy-weapons-team", 3),
        ("combat-engineer", 2),
        ("marine-engineer", 3),
    ],
)
def test_3_02_4_3_02_5_and_15_01_specialists_cost_two_or_three_squads(type, squads):
    battle = shop(squads=5 * squads)
    battle.refuses(f"buy 6 {type}", "costs more")
    battle.do(f"buy 5 {type}")
    assert sum(unit.worth for unit in battle.state.units.values() if unit.bought) == 5 * squads * 2


def test_3_02_2_missiles_cost_a_point_and_ten_bring_a_free_truck():
    battle = shop(armor=5)
    battle.do("buy 2 truck")
    assert left(battle)[0] == 30 - 2
    battle.refuses("stock T1 11", "0 to 10")
    battle.do("stock T1 10")
    assert left(battle)[0] == 30 - 10 - 1
    battle.do("stock T2 1")
    assert left(battle)[0] == 30 - 11
    battle.do("buy 1 hovertruck")
    battle.do("stock HV1 1")
    assert left(battle)[0] == 30 - 12 - 2 - 1
    battle.do("buy 1 heavy-tank")
    battle.refuses("stock HT1 1", "no room")
    battle.do("sell HT1")
    assert left(battle)[0] == 15


def test_15_03_6_a_supply_truck_for_each_squad_of_engineers():
    battle = shop(armor=1, squads=2)
    battle.refuses("buy supply-truck", "each squad of engineers")
    battle.do("buy 1 combat-engineer")
    battle.do("buy 1 supply-hovertruck")
    battle.do("buy 1 mine-detecting-hovertruck")
    assert left(battle) == (6 - 2 - 2, 0)
    battle.refuses("buy supply-truck", "each squad of engineers")


@pytest.mark.parametrize("type", ["ninja", "vulcan"])
def test_3_04_and_13_03_special_ogres_cost_25_armor_units_or_more(type):
    shop(armor=24).refuses(f"buy {type}", "costs more")
    shop(armor=25).do(f"buy 1 {type}")
    shop(armor=25, more=f"unit_types.{type}.cost = 180").refuses(f"buy {type}", "costs more")
    with pytest.raises(Refusal, match="at least 150"):
        shop(more=f"unit_types.{type}.cost = 144")


def test_13_04_and_14_01_mines_and_pallets_are_hidden_silently_at_set_up():
    battle = shop()
    before = battle.view(PUBLIC), battle.view("attacker")
    battle.refuses("mine 0404 road", "no open road")
    battle.refuses("hide 0505", "outside your set-up area")
    battle.refuses("mine 0120", "The enemy is in 0120")
    assert battle.do("mine 0504 road") + battle.do("hide 0303") == ""
    battle.refuses("mine 0404", "no mines left")
    battle.do("lift 0504")
    battle.do("mine 0915")
    assert (battle.view(PUBLIC), battle.view("attacker")) == before
    assert [it.hex for it in (*battle.view().mines, *battle.view().pallets)] == [
        Hex(9, 15),
        Hex(3, 3),
    ]


def test_without_ready_made_forces_the_suggestion_spends_the_budget():
    battle = shop(armor=3, squads=4)
    battle.refuses("done", "bought no force")
    battle.do("suggest", dice=[1, 1])
    assert left(battle) == (0, 0)
    battle.do("done")


def test_cargo_starts_aboard():
    battle = shop(armor=2)
    battle.do("buy 1 truck")
    battle.do("buy 1 pallet")
    battle.do("place L1 T1")
    battle.do("place T1 0502")
    battle.do("done")
    assert (battle.at("L1"), battle["L1"].carrier) == ("0502", "T1")


def classic(*units, phase="move", options=""):
    more = """attacker = { exit = "south", exit_for = "ogres" }
victory = { by = "command-post", survivors = 12 }"""
    return Battle(
        *units,
        "d CP command-post 0519",
        phase=phase,
        alone=True,
        more=more,
        options=options,
        ground="zones.south = { rows = [20, 20] }",
    )


def verdict(battle):
    return battle.state.result and (battle.state.result.winner, battle.state.result.level)


def test_the_ogres_victories():
    battle = classic("a O1 mark-iii 0518")
    battle.do("move O1 0519")
    assert verdict(battle) == ("attacker", "complete")
    battle.refuses("done", "game is over", seat="attacker")
    battle = classic("a O1 mark-iii 0518", "d HW1 howitzer 0101")
    battle.refuses("exit O1", "south zone")
    battle.do("move O1 0519")
    battle.do("move O1 0520")
    battle.do("exit O1")
    assert verdict(battle) == ("attacker", "standard")
    battle = classic("a O1 mark-i 0518 main=0 ap=0 treads=1", "d HW1 howitzer 0515")
    battle.do("move O1 0519")
    battle.skip_to("defender", "fire")
    battle.do("attack O1 treads with HW1", dice=[5])
    assert verdict(battle) == ("attacker", "marginal")


@pytest.mark.parametrize(("guns", "level"), [(1, "standard"), (2, "complete")])
def test_the_defences_victories(guns, level):
    battle = classic(
        "a O1 mark-i 0505 main=0 ap=0 treads=1", *(f"d HW{n} howitzer 0501" for n in range(guns))
    )
    battle.skip_to("defender", "fire")
    battle.do("attack O1 treads with HW0", dice=[5])
    assert verdict(battle) == ("defender", level)
    battle = classic("a O1 mark-i 0120")
    battle.do("exit O1")
    assert verdict(battle) == ("defender", "marginal")


def test_a_stranded_ogre_or_one_out_of_time_is_lost():
    battle = classic("a O1 mark-i 0101 treads=0")
    battle.do("done")
    assert verdict(battle) == ("defender", "standard")
    battle = classic("a O1 mark-i 0101", options="turns = 1")
    battle.do("done")
    assert verdict(battle) == ("defender", "standard")


def test_points_count_losses_ogre_damage_and_objectives():
    goals = [
        '{ side = "attacker", goal = "destroy", unit = "G1", points = 10 }',
        '{ side = "attacker", goal = "wreck", hex = "0505", points = 20 }',
        '{ side = "defender", goal = "hold", hex = "0303", points = 7 }',
        '{ side = "defender", goal = "assemble", unit = "O1", points = 100 }',
    ]
    units = ("a O2 mark-iii 0504", "d G1 gev 0503", "d O1 mark-ii 0303 treads=20 assembly=5")
    battle = Battle(
        *units,
        phase="fire",
        ground=RIVER,
        options="turns = 1\nterrain_damage = false",
        more=f"victory.objectives = [{', '.join(goals)}]",
    )
    battle.do("attack G1 with O2.secondary", dice=[6])
    battle.do("attack O1 main with O2.main", dice=[6])
    battle.do("attack O1 treads with O2.missile", dice=[6])
    battle.do("attack 0505 bridge with O2.secondary")
    assert [victory.score(battle.state, side) for side in battle.state.losses] == [
        6 + 8 + 6 + 10 + 20,
        7,
    ]
    while not battle.state.result:
        battle.do("done")
    assert (*verdict(battle), battle.state.result.score) == ("attacker", "marginal", 43)


def test_the_battlefields_scenarios_field_every_unit_of_the_supplement():
    fielded = set()
    for name in ("tarn-crossing", "night-shift", "salvage"):
        state = Battle(text=GAME.scenarios[name]).state
        fielded |= {unit.type for unit in state.units.values()}
        fielded |= {
            type
            for army in state.terms.armies.values()
            for force in army.forces.values()
            for type in force
        }
    plain_ogres = {type for type, kind in CHART.items() if kind.treads and not kind.traits}
    assert set(CHART) - plain_ogres <= fielded


@pytest.mark.parametrize(
    ("unit", "keys", "fault"),
    [
        ("a U tank 0505", {}, r"units 1 \(U\).*no attacker unit type"),
        ("a U heavy-tank 0505", {"ground": 'terrain.water = "0505"'}, "cannot stand in the water"),
        ("a U infantry 0505 squads=4", {}, "at most 3 squads"),
        ("a U mark-iii 0505 treads=46", {}, "at most 45 treads"),
        ("a U gev -", {}, "Give it a hex"),
        ("a U gev 0505 hidden=true", {}, "Only a pallet"),
        ("a U infantry - carrier=U", {}, "not a friendly unit"),
        (
            "a U gev 0505",
            {"more": 'attacker.exit = "west"'},
            "Scenario, attacker: There is no zone",
        ),
        ("a U gev 0505", {"more": 'works.cut_roads = "0505"'}, "works: 0505 has no road"),
        ("a U gev 0505", {"more": 'victory.by = "command-post"'}, "needs a command-post"),
        ("a U gev 0505", {"options": "stacking = 9"}, "options, stacking"),
    ],
)
def test_a_faulty_scenario_names_the_place_and_cause(unit, keys, fault):
    with pytest.raises(Refusal, match=fault):
        GAME.seating(Setup(scenario(unit, **keys)))


def test_options_override_the_scenario_and_are_house_rules():
    text = GAME.scenarios["mark-iii-attack"]
    state = GAME.start(Setup(text, {"Close-Combat": "Overrun", "stacking": "1", "turns": "9"}))
    assert GAME.house_rules(GAME.view(state, PUBLIC)) == {"close_combat": "overrun", "turns": "9"}
    with pytest.raises(Refusal, match="Did you mean stacking"):
        GAME.start(Setup(text, {"stackin": "1"}))


def test_the_json_view_has_each_units_type_side_hex_and_squads():
    unit = GAME.view_json(Battle("d I1 Infantry 0505 squads=2").view(PUBLIC))["units"]["I1"]
    assert [unit[key] for key in ("type", "side", "hex", "squads")] == [
        "infantry",
        "defender",
        "0505",
        2,
    ]


def test_the_set_up_status_names_only_what_is_left():
    battle = Battle(text=GAME.scenarios["mark-iii-attack"])
    assert "To spend: 12 armor units, 20 squads. To place: 1 unit." in GAME.status(battle.view())
    battle.do("suggest")
    assert "All is ready" in GAME.status(battle.view())


def test_the_set_up_status_leaves_out_mines_kept_for_sappers():
    battle = Battle(phase="", more="defender = { mines = 3, spare_mines = 2 }")
    assert "To place: 1 mine." in GAME.status(battle.view())
