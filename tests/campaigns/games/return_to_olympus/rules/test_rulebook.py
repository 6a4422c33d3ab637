"""The worked examples, with the numbers that they state."""

import pytest

from campaigns.games.return_to_olympus.game import GAME
from campaigns.games.return_to_olympus.model.designs import Design, Equipment, fit
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.rules.battle.gunnery import modifier
from tests.campaigns.games.return_to_olympus.positions import Table, ship, table


def test_first_colony():
    game = Table(GAME.scenarios["first-colony"])

    def stocks():
        return game.stock("Athenians"), game.stock("Spartans")

    assert stocks() == ((39, 19), (16, 16))
    game.give(
        "Athenians",
        "design Lancer destroyer kinetics 3 ablative 5 point-defense 4",
        'build Lancer at Athens name "Swift Justice" registry DD-01 pay metals',
        "move Owl to Delos",
    )
    game.give("Spartans", "upgrade Sparta").resolve()
    assert stocks() == ((36, 25), (13, 13))
    game.give("Athenians", "colonize Delos with Owl").resolve()
    assert stocks() == ((32, 29), (22, 22))
    game.give("Spartans", "war Athenians", "move Spear to Delos").resolve(1, 3)
    assert stocks() == ((30, 37), (31, 31))

    assert game.shots() == [("Spear", "Owl"), ("Owl", "Spear")]
    assert "1d4 rolls 3, +3 weapons, −4 armour (Interceptors 2 doubled) = 2 damage" in game.told()
    assert [roll.label for roll in game.dice.rolls] == ["Delos:1", "Delos:2"]
    view = GAME.view_json(game.view())
    facts = {n: (s["nation"], s["at"], s["hull"], s["logistics"]) for n, s in view["ships"].items()}
    assert facts == {
        "Owl": ("Athenians", "Delos", 1, 1),
        "Swift Justice": ("Athenians", "Athens", 6, 3),
    }
    delos = view["planets"]["Delos"]
    assert (delos["owner"], delos["skydock"], delos["besieged"]) == ("Athenians", 1, False)


def test_the_hull_table():
    rows = [hull_class.stats for hull_class in HullClass]
    assert [(str(h.die), h.integrity, h.rating, h.speed, h.logistics) for h in rows] == [
        ("1d4", 2, 6, 0.5, 2),
        ("1d6", 4, 8, 0.5, 2),
        ("1d8", 6, 12, 0.5, 3),
        ("2d4", 8, 16, 1, 3),
        ("1d10", 10, 20, 1, 4),
        ("2d6", 12, 26, 1.5, 5),
        ("2d8", 14, 30, 2, 5),
        ("2d10", 16, 36, 2, 6),
    ]


@pytest.mark.parametrize(("skydock", "output"), [(1, (1, 2)), (3, (3, 6)), (6, (6, 12))])
def test_a_skydock_multiplies_income(skydock, output):
    game = table(planets={"Athens": {"resources": "1/2", "skydock": skydock}}, stock=(0, 0))
    assert game.stock("A") == output


@pytest.mark.parametrize(("option", "cost"), [(2, (6, 12)), (1, (3, 6))])
def test_upgrading_a_1_2_planet_at_skydock_3(option, cost):
    game = table(planets={"Athens": {"resources": "1/2"}}, options={"upgrade_cost": option})
    game.give("A", "upgrade Athens").resolve()
    assert game.stock("A") == (103 - cost[0] + 4, 106 - cost[1] + 8)


def test_a_corvette_defense_has_nine_points():
    game = table().give("A", "design Tower corvette defense lasers 5 ablative 4")
    assert "Rating 9" in game.refusal("A", "design Keep corvette defense lasers 5 ablative 5")


def test_a_destroyer_pays_again_every_turn():
    game = table(planets={"Athens": {"resources": "0/0"}})
    game.give("A", "design D destroyer lasers 3 ablative 5 interceptors 4")
    game.give("A", "build D at Athens pay volatiles")
    assert [game.resolve().stock("A") for _ in range(4)] == [(91, 94), (82, 88), (73, 82), (73, 82)]


@pytest.mark.parametrize(("hull", "turns"), [("corvette", 1), ("dreadnaught", 8)])
def test_building_takes_the_class_in_turns(hull, turns):
    game = table(planets={"Athens": {"skydock": 6}})
    game.give("A", f"design D {hull}", "build D at Athens name New")
    assert ["New" in game.resolve().ships for _ in range(turns)] == [False] * (turns - 1) + [True]


def fitted(**ratings):
    systems = {Equipment(name.replace("_", "-")): rating for name, rating in ratings.items()}
    return Design("X", HullClass.CRUISER, fit(systems))


def test_bombers_against_point_defense_and_interceptors():
    assert modifier(fitted(bombers=3), fitted(point_defense=2)).net == 3 - 2
    assert modifier(fitted(bombers=3), fitted(interceptors=2)).net == 3 - 4


COUNTERS = {
    "kinetics": "ablative",
    "lasers": "reflective_coating",
    "missiles": "point_defense",
    "particle_beams": "magnetic_shields",
    "electronic_warfare": "security_suite",
    "bombers": "interceptors",
    "assault_pods": "interceptors",
}


@pytest.mark.parametrize("weapon", COUNTERS)
def test_each_armour_doubles_against_its_weapon_alone(weapon):
    for armor in COUNTERS.values():
        bonus = modifier(fitted(**{weapon: 1}), fitted(**{armor: 3}), True)
        assert bonus.armor == (6 if armor == COUNTERS[weapon] else 3)


def test_pods_are_out_of_play_until_declared_and_interceptors_double_once():
    assert modifier(fitted(assault_pods=5), fitted(interceptors=2)).net == -2
    assert modifier(fitted(assault_pods=5, bombers=1), fitted(interceptors=2), True).net == 6 - 4


def test_one_die_step_for_every_two_hull_points():
    dice = [str(HullClass.DREADNAUGHT.stats.die_at(hull)) for hull in range(16, 0, -1)]
    steps = ["2d10", "2d8", "2d6", "1d10", "2d4", "1d8", "1d6", "1d4"]
    assert dice == [die for die in steps for _ in range(2)]


@pytest.mark.parametrize(
    ("hull", "places", "arrival"),
    [
        ("corvette", ["Delos", "Delos", "Delos"], 1),
        ("cruiser", ["Middle", "Delos", "Delos"], 2),
        ("battlecruiser", [None, "Delos", "Delos"], 2),
        ("battleship", [None, "Middle", "Delos"], 3),
    ],
)
def test_the_four_speeds(hull, places, arrival):
    game = table(ship("Owl", "A", "Athens", hull)).give("A", "move Owl to Delos")
    assert game.planned("A").ships["Owl"].route.arrival == arrival
    assert [game.resolve().ships["Owl"].at for _ in places] == places


def test_a_light_ship_jumps_twice_in_a_turn():
    game = table(ship("Owl", "A", "Athens")).give("A", "move Owl to Sparta")
    assert [game.resolve().ships["Owl"].at for _ in range(2)] == ["East", "Sparta"]
