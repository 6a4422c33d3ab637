"""Written treaties, and what allies share."""

from random import Random

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.return_to_olympus.game import GAME
from campaigns.games.return_to_olympus.model.records import Stance
from tests.campaigns.games.return_to_olympus.positions import ship, table
from tests.campaigns.games.secrecy import assert_secret

TEXT = "Delos is yours, Naxos ours."


def signed(terms="", **galaxy):
    game = table(**galaxy).give("A", f"treaty B {terms} text {TEXT}").resolve()
    return game.give("B", "sign A").resolve()


def stance(game):
    return game.view().nations["A"].stance("B")


def test_an_offer_is_private_and_a_public_treaty_is_read_by_all():
    game = table().give("A", f"treaty B until 9 text {TEXT}").resolve()
    assert TEXT in game.told("B")
    assert TEXT not in game.told("C")
    assert not game.view("C").treaties
    game.give("B", "sign A").resolve()
    assert f'A and B signed a treaty, until turn 9: "{TEXT}"' in game.told(PUBLIC)


def test_an_offer_stands_for_one_turn():
    game = table().give("A", f"treaty B text {TEXT}").resolve(turns=2)
    assert "B let pass your treaty" in game.told("A")
    assert "offered you no treaty" in game.refusal("B", "sign A")


def test_a_secret_treaty_shows_to_nobody_else():
    game, sleeping = signed("secret until 4"), table().resolve(turns=2)
    assert TEXT in game.told("A")
    assert game.told("C") == sleeping.told("C")
    probes = ["sign A", "renounce A secret", "decline B", "treaty A secret text x"]
    assert_secret(GAME, game.state, sleeping.state, ["C", PUBLIC], orders=probes)
    assert "has run its course" in game.resolve(turns=2).told("B")
    assert game.told("C") == sleeping.resolve(turns=2).told("C")


@pytest.mark.parametrize("breach", ["war A", "renounce A"])
def test_a_broken_secret_treaty_is_read_by_all(breach):
    game = signed("secret").give("B", breach).resolve()
    assert f'B broke a secret treaty with A, reading: "{TEXT}"' in game.told(PUBLIC)
    assert not game.view().treaties


def test_a_treaty_of_peace_ends_a_war():
    assert stance(signed("peace", wars=["AB"])) is Stance.NEUTRAL


def test_an_alliance_lasts_to_the_end_of_its_last_turn():
    game = signed("alliance until 4").resolve()
    assert (game.view().turn, stance(game)) == (4, Stance.ALLIED)
    assert stance(game.resolve()) is Stance.NEUTRAL
    assert "broke" not in game.told()


def test_leaving_an_alliance_early_breaks_its_treaty():
    assert "A broke a treaty of alliance with B" in signed("alliance").give(
        "A", "peace B"
    ).resolve().told("C")


def test_no_treaty_is_signed_as_war_is_declared():
    game = table().give("A", f"treaty B alliance text {TEXT}").resolve()
    game.give("B", "sign A").give("A", "war B").resolve()
    assert (stance(game), game.view().treaties) == (Stance.WAR, ())


def test_a_public_treaty_can_have_a_secret_one_beside_it():
    game = signed().give("B", "treaty A secret text And Thebes.").resolve().give("A", "sign B")
    game.resolve().give("A", "renounce B").resolve()
    assert [it.text for it in game.view().treaties] == ["And Thebes."]
    assert "Thebes." not in game.told(PUBLIC)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ("alliance secret", "are public"),
        ("peace", "already at peace"),
        ("until 1", "cannot end before"),
    ],
)
def test_impossible_terms_are_refused(terms, cause):
    assert cause in table().refusal("A", f"treaty B {terms} text x")


def test_the_computer_declines_a_text_that_it_cannot_read():
    game = table().give("A", f"treaty B text {TEXT}").resolve()
    assert "decline A" in map(str, GAME.computer_orders(game.view("B"), Random(0)))


@pytest.fixture
def allies():
    return table(ship("Owl", "A", "Athens", "cruiser", lasers=4), allies=["AB", "AC"])


def test_an_ally_sees_shared_designs_until_the_alliance_ends(allies):
    allies.give("A", "design Secret frigate", "share designs with B").resolve()
    assert allies.view("B").ships["Owl"].design.loadout == "Lasers 4"
    assert "Secret (A)" in allies.view("B").designs()
    assert allies.view("B").ships["Owl"].hull is allies.view("C").ships["Owl"].design is None
    allies.give("B", "peace A").resolve().edit("ally A with B")
    assert allies.view("B").ships["Owl"].design is None


def test_an_ally_sees_routes_as_they_are_ordered_and_nothing_else(allies):
    def seen_by_b():
        return GAME.confided(allies.view("B"), allies.sheet("A"))

    allies.give("A", "share routes with B").resolve()
    assert [GAME.confiding(allies.view(seat)) for seat in "ABC"] == [[], ["A"], []]
    assert (allies.give("A", "design X frigate", "upgrade Athens"), seen_by_b()) == (
        allies,
        allies.view("B"),
    )
    allies.give("A", "move Owl to Thebes")
    assert seen_by_b().ships["Owl"].route.destination == "Thebes"
    allies.give("A", "war B")
    assert seen_by_b().ships["Owl"].route is None


def test_only_allies_share():
    assert "Only allies" in table().refusal("A", "share routes with B")
