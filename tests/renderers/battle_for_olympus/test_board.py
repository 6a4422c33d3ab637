from itertools import combinations

import pytest
from PIL import ImageChops, ImageStat

from campaigns.core.errors import Refusal
from campaigns.core.events import BOARD, PUBLIC, Subject
from campaigns.core.rules import Setup
from campaigns.games.battle_for_olympus.game import GAME
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.figures import Figure
from renderers import draw
from renderers.battle_for_olympus import board, counters, marks
from renderers.battle_for_olympus.grid import Grid
from tests.campaigns.games.battle_for_olympus.positions import Squares
from tests.campaigns.games.battle_for_olympus.rules.test_abilities import LEGAL, set_out
from tests.renderers.checks import assert_legible, assert_postable, opened, written


def picture(view, subject=BOARD):
    (only,) = draw(GAME.id, view, subject)
    return only


def filled(view, colour, subject=BOARD):
    """The squares whose ground, at the bottom left, has this colour in the finished picture."""
    image, grid = opened(picture(view, subject)).convert("RGB"), Grid(view.position.size)
    names = [f"{file}{rank + 1}" for file in "abcdefgh"[: grid.size] for rank in range(grid.size)]
    boxes = {name: grid.box(Square.read(name)) for name in names}
    return " ".join(
        name
        for name, box in boxes.items()
        if image.getpixel((box.left + 12, box.bottom - 12)) == colour
    )


def difference_on_a_phone(one, other):
    small = [image.convert("RGB").reduce(4) for image in (one, other)]
    return ImageStat.Stat(ImageChops.difference(*small).convert("L")).mean[0]


@pytest.mark.parametrize(("size", "tokens"), [(5, 9), (6, 14), (7, 20), (8, 27)])
def test_every_size_has_its_coordinates_and_supplies(size, tokens):
    view = GAME.view(GAME.start(Setup(GAME.scenarios["standard"], {"size": str(size)})), PUBLIC)
    canvas = board.paint(view)
    assert_legible(canvas)
    assert {*"abcdefgh"[:size], *"12345678"[:size], "Turn 1", "Heroes to move"} <= {
        *written(canvas)
    }
    assert written(canvas).count(str(tokens)) == 2
    assert_postable(picture(view))


def test_no_two_emblems_look_alike_on_a_phone():
    emblems = [counters.counter(it, 168, False).image.crop((40, 20, 128, 116)) for it in Figure]
    assert min(difference_on_a_phone(*pair) for pair in combinations(emblems, 2)) > 25


def test_ready_spent_and_frozen_look_different():
    square = Grid(6).box(Square.read("a1"))
    looks = [
        opened(picture(Squares(f"Medea a1 {state}, Hydra f6").view(PUBLIC))).crop(square)
        for state in ("", "spent", "frozen")
    ]
    assert min(difference_on_a_phone(*pair) for pair in combinations(looks, 2)) > 2


def test_the_last_move_is_marked_and_told():
    view = Squares("Medea a1, Hydra f6", black="a2").after("a1 a3").view(PUBLIC)
    assert filled(view, marks.TRODDEN) == "a1 a2 a3"
    assert "Medea moves a1–a3: lays 2, removes 1 black." in written(board.paint(view))
    assert "Heroes: Medea a3. Creatures: Hydra f6. White tokens: a1 and a2." in picture(view).alt


@pytest.mark.parametrize("order", LEGAL)
def test_every_ability_is_drawn_with_its_whole_description(order):
    played = set_out(order.split()[0], LEGAL[order][0], mirrored=True).after(order)
    canvas = board.paint(played.view(PUBLIC))
    assert_legible(canvas)
    assert played.told() in written(canvas)


@pytest.mark.parametrize("start", ["heroes", "creatures"])
def test_a_chosen_figure_shows_its_reach_whoever_is_to_move(start):
    view, subject = (
        Squares("Heracles a1, Hydra c1, Medusa a3, Sphinx a4", start=start).view(PUBLIC),
        Subject("board", "heracles"),
    )
    assert filled(view, marks.OPEN, subject) == "a2 b1"
    assert filled(view, marks.SPECIAL, subject) == "c1 d1 e1"
    assert (
        "It can move to a2 and b1. Its ability reaches c1, d1 and e1." in picture(view, subject).alt
    )


def test_the_waiting_sides_mirror_has_nothing_to_copy():
    view = Squares("Medea a1, Circe b1, Sphinx f6").after("fly a1 a3").view(PUBLIC)
    assert "Sphinx on f6. Fly:" in picture(view, Subject("board", "Sphinx")).alt
    assert "Circe on b1, Mirror ready." in picture(view, Subject("board", "Circe")).alt


def test_a_half_chosen_ability_shows_the_next_step():
    view = Squares("Jason a1, Hydra a3").view(PUBLIC)
    subject = GAME.menu(view, ["a1", "quest", "a2"]).picture
    assert (filled(view, marks.TRODDEN, subject), filled(view, marks.SPECIAL, subject)) == (
        "a1 a2",
        "b2",
    )


def test_a_finished_game_shows_the_score():
    won = Squares("Medea a1, Hydra e5", white="a4 a5 b4 b5 c4 c5 d4 d5", size=5).after("a1 a2")
    assert {"The heroes win by 9", "Game over"} <= {*written(board.paint(won.view(PUBLIC)))}


@pytest.mark.parametrize("name", ["Delos", "c3", "z9", "Sphinx"])
def test_only_a_figure_on_the_board_can_be_shown(name):
    with pytest.raises(Refusal):
        picture(Squares("Medea a1, Hydra f6").view(PUBLIC), Subject("board", name))
