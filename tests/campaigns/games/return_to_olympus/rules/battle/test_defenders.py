"""Who defends a planet, and who leaves it when nothing is decided."""

from tests.campaigns.games.return_to_olympus.positions import ship, table

WALL = {"ablative": 5, "reflective-coating": 1}


def test_losses_lengthen_a_battle():
    """Each shot destroys a Corvette, and none can hurt it: 21 rounds."""
    swarm = [ship(f"K{n}", "A", "Sparta") for n in range(21)]
    flag = ship("Flag", "B", "East", "dreadnaught", kinetics=5, ablative=5)
    game = table(*swarm, flag, wars=["AB"]).give("B", "move Flag to Sparta").resolve()
    assert list(game.ships) == ["Flag"]
    assert game.view().battles[0].round == 21


def test_an_owner_is_never_driven_from_its_planet_though_it_came_last():
    game = table(ship("Squatter", "A", "Sparta", **WALL), ship("Guard", "B", "East", **WALL))
    game.give("B", "move Guard to Sparta").resolve().give("A", "war B", "siege Sparta").resolve()
    assert (game.ships["Squatter"].at, game.ships["Guard"].at) == ("East", "Sparta")
    assert game.planets["Sparta"].owner == "B"


def test_an_ally_in_orbit_defends_and_starts_no_wider_war():
    garrison = ship("Garrison", "C", "Sparta", "dreadnaught", kinetics=5)
    elsewhere = [ship("Lark", "A", "Thebes"), ship("Sphinx", "C", "Thebes")]
    game = table(garrison, ship("Skiff", "A", "East"), *elsewhere, allies=["BC"])
    game.give("A", "war B", "move Skiff to Sparta siege").resolve()
    assert list(game.ships) == ["Garrison", "Lark", "Sphinx"]
    assert game.planets["Sparta"].owner == "B"
    assert game.view().nations["A"].stance("C") == "neutral"


def test_an_ally_withdraws_only_after_everyone_else():
    ships = [ship("Squatter", "A", "Sparta", **WALL), ship("Friend", "C", "East", **WALL)]
    game = table(*ships, wars=["AB"], allies=["BC"]).give("A", "siege Sparta")
    game.give("C", "move Friend to Sparta").resolve()
    assert (game.ships["Squatter"].at, game.ships["Friend"].at) == ("East", "Sparta")


def test_every_battle_is_told_before_any_siege():
    ships = [
        ship("One", "A", "Sparta"),
        ship("Two", "A", "Thebes", kinetics=5),
        ship("Guard", "C", "Thebes"),
    ]
    game = table(*ships, wars=["AB", "AC"], options={"siege_delay": 1}).give("A", "siege Sparta")
    headings = [event.heading for event in game.resolve().events if not event.topic]
    assert headings.index("Battles") < headings.index("Sieges")


def test_a_neutral_in_orbit_only_watches():
    game = table(ship("Guest", "C", "Sparta", "cruiser"), ship("Skiff", "A", "Sparta"), wars=["AB"])
    assert game.give("A", "siege Sparta").resolve().planets["Sparta"].owner == "A"
