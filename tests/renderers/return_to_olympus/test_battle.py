from dataclasses import replace

import pytest

from campaigns.core.events import Subject
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import Fate
from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Box
from renderers.return_to_olympus import battle, draw, ships
from renderers.return_to_olympus.combatant import Berth, draw_combatant
from tests.renderers.checks import assert_legible, assert_postable, written
from tests.renderers.return_to_olympus.views import (
    design,
    galaxy,
    odd_names,
    plain_names,
    with_battle,
)


@pytest.mark.parametrize("names", [plain_names, odd_names])
@pytest.mark.parametrize("sizes", [(1, 1), (7, 2), (24, 1), (100, 100), (4, 9, 2), (3,) * 10])
def test_a_battle_of_any_size_is_legible(sizes, names):
    view = with_battle(galaxy(10, names=names), *sizes, live=sizes[0] == 7, names=names)
    assert_legible(battle.compose(view, view.battles[0]))
    assert_postable(battle.draw(view, view.battles[0]))


def test_ships_are_named_and_the_outcome_is_told():
    view = with_battle(galaxy(2), 12, 3)
    [fought] = view.battles
    names = {ship.name for side in fought.sides for ship in side.ships}
    assert {*names, fought.outcome, "VICTOR"} <= set(written(battle.compose(view, fought)))
    assert fought.outcome in battle.draw(view, fought).alt


def test_a_live_battle_says_whose_shot_it_is():
    view = with_battle(galaxy(2), 2, 2, live=True)
    [fought] = view.battles
    prompt = f"{fought.shooter.nation} to fire with {fought.shooter.name}"
    assert prompt in written(battle.compose(view, fought))
    assert prompt in battle.draw(view, fought).alt


def test_a_planet_gives_both_its_battles_unless_one_is_being_fought():
    view = galaxy(2)
    [orbit], [live] = view.battles, with_battle(view, 1, 1, live=True).battles

    def files(*battles):
        pictures = draw(replace(view, battles=battles), Subject("battle", orbit.planet))
        return [picture.filename for picture in pictures]

    assert files(orbit, replace(orbit, siege=True)) == ["battle.png", "siege.png"]
    assert files(orbit, replace(live, siege=True)) == ["siege.png"]


def test_the_hull_bar_has_a_block_for_each_point_left_lost_and_lost_before():
    ship = galaxy(2).battles[0].sides[0].ships[0]
    ship = replace(
        ship, design=design(HullClass.CRUISER), hull_before=8, hull=5, fate=Fate.FIGHTING
    )
    canvas = Canvas(400, 400)
    draw_combatant(canvas, Berth(ship, Box(0, 0, 400, 400), False), theme.side(0))
    image = canvas.image
    rows = ([image.getpixel((x, y)) for x in range(400)] for y in range(400))
    bar = next(row for row in rows if theme.DANGER in row)
    blocks = [bar[x] for x in range(1, 400) if bar[x] != bar[x - 1] == theme.NIGHT]
    assert blocks == [theme.INK] * 5 + [theme.DANGER] * 3 + [theme.RULE] * 2


def test_each_hull_class_and_its_defense_has_an_outline_of_its_own():
    livery = ships.Livery.of(theme.side(0))
    outlines = {
        ships.ship(hull_class, defense, livery, 60).image.getchannel("a").tobytes()
        for hull_class in HullClass
        for defense in (False, True)
    }
    assert len(outlines) == 16
