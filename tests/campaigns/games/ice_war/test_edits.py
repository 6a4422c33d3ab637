"""A GM's edits."""

import pytest

from campaigns.core.events import PUBLIC
from tests.campaigns.games.ice_war.positions import (
    FAR_RAIDER,
    asked_for_losses,
    position,
    stack,
)


def test_a_gm_places_moves_and_removes_units_and_changes_terrain():
    game = position(FAR_RAIDER, "esa A armored-sled 0505").play("esa: move A 0509")
    game.play("edit terrain 0101 tundra\nedit place us tank 0101\nedit refresh A\nesa: move A 0513")
    game.refuses("edit terrain 0101 ice", "Move or remove it first")
    game.refuses("edit move T1 0102", "rule 7.4")
    game.play("edit remove FAR\nedit move A to 0303")
    assert game.where(PUBLIC) == {"A": "0303", "T1": "0101"}


def test_edits_to_secrets_are_told_only_to_their_owner():
    game = position(*stack("0505", "M missile-sled"))
    game.play("edit move CS 0808\nedit missiles M 4\nedit place esa infantry 0808")
    assert (game.told("us"), game.where("us")) == ("", {})
    assert (set(game.where().values()), game.view("esa").units["M"].stock) == ({"0808"}, 4)


@pytest.mark.parametrize("edit", ["locate", "remove CS", "place us outpost 0506"])
def test_edits_that_locate_the_stack(edit):
    assert "M" in position(*stack("0505", "M missile-sled")).play(f"edit {edit}").where("us")


def test_locating_the_stack_does_not_let_a_secret_order_end_the_search():
    game = position(*stack("0505"), "us I infantry 0909", at="us search").play("edit locate")
    before = game.view(PUBLIC)
    assert game.play("esa: standing losses ask").view(PUBLIC) == before
    assert game.play("us: done").phase == ("us", "move")


def test_an_edit_waits_for_the_answer_to_a_question():
    asked_for_losses().refuses("edit remove T", "Wait until")


def test_only_a_unit_in_orbit_is_placed_without_a_hex():
    game = position(FAR_RAIDER).play("edit place us recon satellite")
    assert game.told("us") == "The GM places Recon Satellite SAT-a in orbit."
    game.refuses("edit place us infantry", "a hex should follow")
    game.refuses("edit place us recon-satellite 0505", "in orbit")
