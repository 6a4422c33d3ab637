import pytest

from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.rules.economy.shipyard import supports
from tests.campaigns.games.return_to_olympus.positions import ship, table

FORT = ship("Fort", "B", "Sparta", defense=True, ablative=5, interceptors=3)


def siege(*ships, **galaxy):
    game = table(*ships, **{"wars": ["AB", "CB"]} | galaxy)
    for seat in dict.fromkeys(each["nation"] for each in ships if each["nation"] != "B"):
        game.give(seat, "siege Sparta")
    return game


@pytest.mark.parametrize(("before", "after"), [(1, 1), (2, 1), (3, 2), (5, 3), (6, 3)])
def test_an_undefended_planet_flips_with_half_its_skydock(before, after):
    game = siege(ship("Owl", "A", "Sparta"), planets={"Sparta": {"skydock": before}}).resolve()
    sparta = game.planets["Sparta"]
    assert (sparta.owner, sparta.skydock, sparta.besieged) == ("A", after, False)
    assert game.stock("A") == (118 + 3 * after, 118 + 3 * after)


def test_a_siege_must_be_ordered_and_needs_a_war_a_ship_and_logistics():
    game = table(ship("Owl", "A", "Sparta"), ship("Spent", "C", "Sparta", logistics=0))
    assert "not at war" in game.refusal("A", "siege Sparta")
    assert "needs a ship" in game.give("A", "war C").refusal("A", "siege Thebes")
    assert "Logistics" in game.give("C", "war B").refusal("C", "siege Sparta")
    assert "Colonise" in game.refusal("A", "siege Delos")
    assert game.give("A", "war B").resolve().planets["Sparta"].owner == "B"


def test_a_siege_ordered_with_the_move_waits_for_the_arrival():
    game = table(ship("Owl", "A", "Athens")).give("A", "move Owl to Sparta siege")
    assert "until you are at war" in game.warnings("A")[0]
    assert game.resolve().give("A", "war B").resolve().planets["Sparta"].owner == "A"


def test_the_battle_in_orbit_and_the_fight_with_defenses_each_cost_logistics():
    game = siege(
        ship("Owl", "A", "Sparta", "destroyer"),
        ship("Spear", "B", "Sparta"),
        ship("Tower", "B", "Sparta", defense=True),
    ).resolve(8, 8)
    assert game.shots() == [("Owl", "Spear"), ("Owl", "Tower")]
    assert (game.planets["Sparta"].owner, game.ships["Owl"].logistics) == ("A", 1)


def test_no_siege_once_the_battle_has_used_the_last_logistics():
    game = siege(ship("Owl", "A", "Sparta", logistics=1), ship("Spear", "B", "Sparta")).resolve(4)
    assert game.planets["Sparta"].owner == "B"
    assert "no Logistics" in game.told("A")


def test_no_siege_while_a_defending_ship_is_in_orbit():
    """Neither has the Logistics to start a battle, so both stay."""
    game = table(
        ship("Owl", "A", "East", logistics=0),
        ship("Spear", "B", "Sparta", logistics=0),
        wars=["AB"],
    )
    game.give("A", "move Owl to Sparta siege").resolve()
    assert not game.planets["Sparta"].besieged
    assert "defending ships" in game.told("A")


def test_defenses_fight_only_in_sieges():
    assert not table(ship("Owl", "A", "Sparta"), FORT, wars=["AB"]).resolve().view().battles


def test_a_defense_cannot_be_captured():
    game = siege(ship("Owl", "A", "Sparta", assault_pods=5), ship("T", "B", "Sparta", defense=True))
    assert "T" not in game.give("A", "doctrine Owl pods first").resolve(1).ships


def test_defenses_that_hold_are_fought_each_turn_until_logistics_run_out():
    game = siege(ship("Owl", "A", "Sparta", "destroyer", ablative=4), FORT)
    game.give("B", "design C corvette", "build C at Sparta name New pay metals")
    seen = [(game.resolve().planets["Sparta"].besieged, game.stock("B")) for _ in range(2)]
    assert seen == [(True, (108, 109)), (True, (108, 109))]
    assert "New" not in game.ships
    assert "under siege" in game.refusal("B", "upgrade Sparta")
    game.resolve()
    assert (game.planets["Sparta"].besieged, game.stock("B")) == (False, (117, 118))
    assert [each.logistics for each in game.ships.values()] == [0, 2, 2]


@pytest.mark.parametrize("order", ["lift Sparta", "move Owl to East", "peace B"])
def test_a_siege_ends_when_called_off(order):
    game = siege(ship("Owl", "A", "Sparta", "destroyer", ablative=4), FORT).resolve()
    game.give("A", order).give("B", "peace A")
    assert not game.resolve().planets["Sparta"].besieged
    assert not game.view("A").secrets.sieges


def test_no_resupply_under_siege():
    game = table(ship("Owl", "A", "Sparta"), wars=["AB"], options={"siege_delay": 1})
    planet = game.give("A", "siege Sparta").resolve().planets["Sparta"]
    assert not supports(planet, HullClass.CORVETTE)


def test_siege_delay_and_the_loss_of_unfinished_hulls():
    game = siege(ship("Owl", "A", "Sparta"), options={"siege_delay": 1})
    game.give("B", "design F frigate", "build F at Sparta")
    assert [game.resolve().planets["Sparta"].owner for _ in range(2)] == ["B", "A"]
    assert game.queue("B") == game.queue("A") == ()


def test_the_besieger_with_the_most_hull_points_takes_the_planet():
    game = siege(ship("Owl", "A", "Sparta", "frigate", damage=3), ship("Sphinx", "C", "Sparta"))
    assert game.resolve().planets["Sparta"].owner == "C"


def test_equal_besiegers_roll_for_it():
    game = siege(ship("Owl", "A", "Sparta"), ship("Sphinx", "C", "Sparta"))
    assert game.resolve(2).planets["Sparta"].owner == "C"
