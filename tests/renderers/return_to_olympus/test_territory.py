import pytest

from renderers.kit import theme
from renderers.return_to_olympus import board
from renderers.return_to_olympus.scenery import space
from renderers.return_to_olympus.territory import Territory
from tests.renderers.checks import written
from tests.renderers.return_to_olympus.views import chain


def territory(view):
    return Territory(view, next(board.galaxy(view)).layout)


def test_a_front_is_a_lane_between_nations_at_war():
    view = chain(["A", "B", "C", "-", "A"], wars=["AB", "AC"])
    assert territory(view).fronts == [("S0", "S1")]


@pytest.mark.parametrize(
    ("owners", "ships", "contested"),
    [
        ("AB", [], True),
        ("AC", [], False),
        ("A-", [("B", "P01")], True),
        ("A-", [("B", "S0")], False),
        ("C-", [("A", "P00"), ("B", "P01")], False),
        ("--", [("A", "P00"), ("B", "P01")], True),
        ("--", [("A", "P00"), ("C", "P01")], False),
    ],
)
def test_a_system_is_contested_by_enemies_who_are_not_just_passing(owners, ships, contested):
    assert territory(chain([owners], ["AB"], ships)).contested == ["S0"] * contested


def test_each_owner_of_a_shared_system_has_the_ground_at_its_planet():
    view = chain(["ABC", "A"])
    layout, canvas = next(board.galaxy(view)).layout, space(2000)
    Territory(view, layout).draw(canvas)
    ground = [canvas.image.getpixel(layout.places[f"P0{n}"]) for n in range(3)]
    assert ground == [theme.side(n).tint for n in range(3)]


def test_only_one_nations_systems_are_joined():
    view = chain(["A", "A", "B"])
    layout, canvas = next(board.galaxy(view)).layout, space(2000)
    Territory(view, layout).draw(canvas)
    own, foreign = (layout.places["S1"].between(layout.places[it]) for it in ("S0", "S2"))
    assert canvas.image.getpixel(own.moved(0, 30).rounded()) == theme.side(0).tint
    assert canvas.image.getpixel(foreign.moved(0, 30).rounded()) == theme.NIGHT


@pytest.mark.parametrize("wars", [[], ["AB"]])
def test_the_legend_and_the_alt_text_tell_of_war_only_if_there_is_one(wars):
    view = chain(["A", "AB"], wars)
    whole = next(board.galaxy(view))
    assert ({"Front", "Contested"} <= set(written(whole.compose(view)))) == bool(wars)
    assert ("Contested: S1. Fronts: S0–S1." in whole.draw(view).alt) == bool(wars)
