"""The blueprint card and the chart."""

from dataclasses import replace

import pytest

from campaigns.core.rules import Result
from campaigns.games.return_to_olympus.model.designs import Design, Equipment, fit
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.view import KnownDesign
from renderers.return_to_olympus import blueprint, chart
from tests.renderers.checks import assert_legible, assert_postable, written
from tests.renderers.return_to_olympus.views import galaxy, odd_names

EVERYTHING = fit(dict.fromkeys(Equipment, 4))


def card(design):
    view = galaxy(2, names=odd_names)
    return view, KnownDesign(next(iter(view.nations)), design)


@pytest.mark.parametrize(
    "design",
    [Design("Bare", HullClass.CORVETTE), Design("W" * 40, HullClass.DREADNAUGHT, EVERYTHING, True)],
)
def test_the_barest_and_the_fullest_card_are_legible(design):
    assert_legible(blueprint.compose(*card(design)))
    assert_postable(blueprint.draw(*card(design)))


def test_a_card_prices_the_rulebooks_destroyer():
    """Rule 3a: Weapons 3 and Armor 9 cost 9 Metals, 3 Volatiles and 3 of either, for 3 turns."""
    ratings = {Equipment.LASERS: 3, Equipment.ABLATIVE: 5, Equipment.POINT_DEFENSE: 4}
    text = written(blueprint.compose(*card(Design("Lancer", HullClass.DESTROYER, fit(ratings)))))
    assert text[-10::2] == ["9", "3", "3", "3", "45"]
    assert {"Rating 12 of 12", "rolls 1d8+3", "Countered by Reflective Coating"} <= set(text)


def test_assault_pods_are_not_counted_in_every_shot():
    fittings = fit({Equipment.LASERS: 1, Equipment.ASSAULT_PODS: 4})
    text = written(blueprint.compose(*card(Design("Raider", HullClass.FRIGATE, fittings))))
    assert "rolls 1d6+1, once +4 more" in text


@pytest.mark.parametrize("nations", [2, 8, 80])
@pytest.mark.parametrize("turns", [0, 1, 12])
def test_a_chart_is_legible(nations, turns):
    view = galaxy(nations, names=odd_names)
    cut = {name: replace(it, history=it.history[:turns]) for name, it in view.nations.items()}
    view = replace(view, nations=cut)
    assert_legible(chart.compose(view))
    assert_postable(chart.draw(view))


def test_a_chart_names_its_reader_however_far_behind():
    view = galaxy(80)
    last = min(view.nations.values(), key=lambda nation: nation.history[-1].output).name
    assert last not in written(chart.compose(view))
    assert last in written(chart.compose(replace(view, seat=last)))


def test_stockpiles_are_charted_once_the_game_is_over():
    view = galaxy(2)
    rich = {name: replace(it, stock_history=(777,) * 12) for name, it in view.nations.items()}
    view = replace(view, nations=rich)
    assert "777" not in written(chart.compose(view))
    assert "777" in written(chart.compose(replace(view, result=Result(None, "A draw."))))
