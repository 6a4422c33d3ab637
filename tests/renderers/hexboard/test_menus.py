"""The pictures of real menus and maps, in games that the computer plays."""

from itertools import islice
from random import Random

import pytest

import renderers
from campaigns.core.dice import LoadedDice
from campaigns.core.events import PUBLIC
from campaigns.core.rules import Setup
from campaigns.games import find_game
from campaigns.sandbox.simulation import play_out
from campaigns.sandbox.table import Table
from campaigns.wargame.screens.markup import Markup
from renderers.hexboard import board
from tests.renderers.checks import assert_legible, assert_postable
from tests.renderers.hexboard.drawing import labels_in


def menus_with_offers(game):
    table, chance = (
        Table(game, Setup(game.scenarios[game.default_scenario]), LoadedDice()),
        Random(1),
    )
    for _ in islice(play_out(table, Random(0)), 0, 60, 3):
        for side in game.sides:
            view, path = table.view(side.value), []
            for _ in range(4):
                menu = game.menu(view, path)
                if isinstance(menu.picture, Markup) and menu.picture.hexes:
                    yield view, menu
                if not (onward := [it for it in menu.choices if not it.order]):
                    break
                path.append(chance.choice(onward).value)


@pytest.mark.parametrize("game_id", ["olympica", "ice-war", "ogre"])
def test_a_menu_has_one_picture_in_which_its_hexes_can_be_read(game_id, monkeypatch):
    compose, composed = board.compose, []

    def watched(scene, grid):
        composed.append((compose(scene, grid), grid))
        return composed[-1][0]

    monkeypatch.setattr(board, "compose", watched)
    for view, menu in islice(menus_with_offers(find_game(game_id)), 10):
        (picture,) = renderers.draw(game_id, view, menu.picture)
        canvas, grid = composed[-1]
        assert_postable(picture)
        assert_legible(canvas)
        for hex in menu.picture.hexes:
            sizes = labels_in(canvas, grid, hex)
            assert max(sizes.get(str(hex), 0), sizes.get(f"{hex.row:02}", 0)) >= 8
    assert len(composed) >= 3


@pytest.mark.parametrize(
    ("game_id", "columns", "rows"), [("olympica", 26, 23), ("ice-war", 24, 22), ("ogre", 15, 22)]
)
def test_the_overview_has_every_column_and_row(game_id, columns, rows):
    game = find_game(game_id)
    view = Table(game, Setup(game.scenarios[game.default_scenario]), LoadedDice()).view(PUBLIC)
    assert f"Columns 01 to {columns}, rows 01 to {rows}." in renderers.overview(game_id, view).alt
