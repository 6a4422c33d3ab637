"""Orders as people type them."""

import pytest

from campaigns.games.return_to_olympus.game import GAME
from tests.campaigns.games.return_to_olympus.positions import ship, table


@pytest.mark.parametrize(
    ("typed", "name", "hull_class"),
    [
        ("Star Destroyer cruiser", "Star Destroyer", "cruiser"),
        ("First Light corvette", "First Light", "corvette"),
        ("The Light Brigade light cruiser", "The Light Brigade", "light-cruiser"),
        ('"Northern Light" cruiser', "Northern Light", "cruiser"),
        ("Ares Battle Cruiser", "Ares", "battlecruiser"),
        ("Old Battle Axe frigate", "Old Battle Axe", "frigate"),
        ("Battle cruiser", "Battle", "cruiser"),
        ("Titan dreadnought", "Titan", "dreadnaught"),
    ],
)
def test_a_design_s_name_ends_at_its_hull_class(typed, name, hull_class):
    design = GAME.parse(f"design {typed} lasers 2").design
    assert (design.name, design.hull_class, design.weapon_points) == (name, hull_class, 2)


@pytest.mark.parametrize(
    ("typed", "ships"),
    [
        ("Owl II", ("Owl II",)),
        ("Owl, Owl II", ("Owl", "Owl II")),
        ("Owl II Spear", ("Owl II", "Spear")),
        ('"owl" "spear"', ("Owl", "Spear")),
    ],
)
def test_a_list_tells_a_ship_from_one_whose_name_it_begins(typed, ships):
    game = table(*(ship(name, "A", "Athens") for name in ("Owl", "Owl II", "Spear", "Owl Spear")))
    assert (
        game.give("A", f"fleet Home add {typed}").planned("A").secrets.fleets["Home"].ships == ships
    )
