from random import Random

import pytest
from PIL import Image

import renderers
from campaigns.core.dice import LoadedDice
from campaigns.core.events import PUBLIC
from campaigns.core.rules import Setup
from campaigns.games import GAME_IDS, find_game
from campaigns.sandbox.simulation import play_out
from campaigns.sandbox.table import Table
from renderers.kit import collage, theme
from renderers.kit.cache import Budget
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.palette import PALETTE, Palette, themed
from renderers.kit.sprites import Sprite, emblem


def drawn(x=50, side=0, colour=theme.GOLD, ground=theme.NIGHT, width=200, end=90, under=False):
    canvas = Canvas(width, 400, ground)
    steps = [
        lambda: canvas.box(Box(20, 80, 120, 120), colour),
        lambda: canvas.stamp(emblem(theme.side(side), 60), Point(x, 96)),
    ]
    for step in steps[:: -1 if under else 1]:
        step()
    canvas.pie(Point(100, 290), 60, 0, end, theme.GOOD)
    return canvas


@pytest.mark.parametrize(
    "change",
    [
        {"x": 51},
        {"side": 1},
        {"colour": theme.DANGER},
        {"ground": theme.PANEL},
        {"width": 220},
        {"end": 80},
        {"under": True},
    ],
)
def test_any_difference_from_the_last_picture_is_painted(change):
    before, canvas = drawn().indexed(PALETTE), drawn(**change)
    assert before != canvas.indexed(PALETTE) == PALETTE.indexed(canvas.image)


def test_bands_are_not_shared_between_palettes():
    drawn().indexed(PALETTE)
    other = themed(1).extended(grounds=[theme.PENCIL])
    assert drawn().indexed(other) == other.indexed(drawn().image)


def test_a_sprite_is_not_mistaken_for_one_that_has_been_freed():
    for colour in theme.SIDE_COLOURS:
        canvas = Canvas(10, 10)
        canvas.stamp(Sprite(Image.new("RGB", (10, 10), colour)), Point(0, 0))
        assert canvas.indexed(PALETTE).convert("RGB").getpixel((5, 5)) == colour


def test_only_the_bands_that_change_are_painted_again(monkeypatch):
    drawn(x=60).indexed(PALETTE)
    indexed, painted = Palette.indexed, []
    monkeypatch.setattr(Palette, "indexed", lambda *it: painted.append(it) or indexed(*it))
    drawn(x=61).indexed(PALETTE)
    assert len(painted) == 2


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_picture_owes_nothing_to_other_viewers_or_earlier_turns(game_id, monkeypatch):
    game, views = find_game(game_id), []
    table = Table(game, Setup(game.scenarios[game.default_scenario]), LoadedDice())
    for _ in zip(range(3), play_out(table, Random(0)), strict=False):
        views += map(table.view, (*table.seats[:2], PUBLIC))
    in_turn = [renderers.overview(game_id, view) for view in views]
    monkeypatch.setattr(collage, "RECENT_BANDS", Budget(megabytes=0))
    assert [renderers.overview(game_id, view) for view in reversed(views)] == in_turn[::-1]
