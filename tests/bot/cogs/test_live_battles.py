"""Battles fought shot by shot in the planet's post."""

import json

import pytest

from campaigns.store.values import Phase
from tests.bot.table import CampaignTable, choose, controls, last, on_screen, public, said
from tests.bot.thumb import Thumb


@pytest.fixture
async def battle(game):
    """Owl and Spear face each other at Delos. The Spartans declared war, so they fire first."""
    for player in (game.ann, game.bob):
        await game.slash(player, "play", order="battles live")
    await game.prepare_battle()
    await game.finish_turn()
    return next(thread for thread in game.stage.forum.threads if thread.name.startswith("Delos"))


async def fire(player, battle):
    answer = await player.click(public(battle)[-1], label="Fight")
    while "fires on" not in said(answer):
        message = last(answer)
        first = controls(message)[0]
        answer = await choose(
            player, message, getattr(first, "label", None) or first.options[0].label
        )
    return answer


async def test_a_live_battle_is_fought_between_two_approvals(game, battle):
    assert (await game.match()).phase is Phase.BATTLES
    assert game.bob.mention in public(battle)[-1].content
    assert "locked" in await game.says(game.ann, "upgrade", planet="Athens")

    while (match := await game.match()).phase is Phase.BATTLES:
        await fire(game.ann if match.acting == ("Athenians",) else game.bob, battle)
        assert "rolls" in public(battle)[-1].content
        assert public(battle)[-1].attachments

    assert (match.phase, match.turn) == (Phase.DRAFT, 1)
    assert "first draft" in await game.says(game.gm, "gm amend", seat="Spartans", strike=1)
    await game.slash(game.gm, "gm approve")
    assert (await game.match()).turn == 2
    assert len((await game.view("Athenians"))["ships"]) == 1


async def test_a_battle_is_fought_on_the_desk_and_ends_at_its_front_page(game, battle):
    bob = await Thumb(game.bob, await game.slash(game.bob, "play")).tap("Delos")
    ann = await (await Thumb.at_the_desk(game, game.ann)).tap("More…", "Every order", "Delos")
    assert "Fire at Owl" in bob.items()
    assert not any("Fire at" in label for label in ann.items())

    await ann.tap("doctrine")
    await bob.tap("doctrine")

    assert (await game.match()).phase is Phase.DRAFT
    assert "My report" in bob.buttons


async def test_a_shot_that_is_tapped_on_two_desks_is_fired_once(game, battle):
    desks = [Thumb(game.bob, await game.bob.click(public(battle)[-1], label="Fight")) for _ in "12"]
    await desks[0].tap("Fire at")
    position = (await game.match()).position

    await desks[1].tap("Fire at")

    assert desks[1].text.startswith("⚠️")
    assert (await game.match()).position == position


async def test_doctrine_finishes_a_battle_at_the_deadline(game, battle):
    await game.reach_deadline()
    assert "destroyed" in on_screen(public(battle)[-1].content)
    assert (await game.match()).phase is Phase.DRAFT
    assert "is over" in said(await game.bob.click(public(battle)[1], label="Fight"))


async def test_either_side_can_hand_over_to_doctrine_at_any_time(game, battle):
    await choose(
        game.ann, last(await game.ann.click(public(battle)[-1], label="Fight")), "doctrine"
    )
    assert (await game.match()).acting == ("Spartans",)
    await game.slash(game.bob, "play", order="handover Delos")
    assert (await game.match()).phase is Phase.DRAFT


async def test_a_side_that_resigns_does_not_stall_the_battle(game, battle):
    await game.slash(game.ann, "play", order="handover Delos")
    await choose(game.bob, last(await game.slash(game.bob, "game resign")), "Resign")
    assert (await game.match()).phase is Phase.DRAFT


async def test_rejecting_the_second_draft_reopens_the_turn_with_new_dice(game, battle):
    await game.slash(game.gm, "gm resolve")
    await game.slash(game.gm, "gm reject")
    match = await game.match()
    assert (match.phase, match.turn) == (Phase.OPEN, 1)
    assert (await game.view("Athenians"))["ships"]["Owl"]["at"] == "Athens"
    assert "move Owl to Delos" in await game.says(game.ann, "orders")
    assert len(json.loads(await game.export(game.gm))["dice"]) == 2


async def test_orders_and_edits_outlast_a_live_battle_and_its_rejection(game, battle):
    assert "move Owl to Delos" in await game.says(game.ann, "orders")
    await game.slash(game.gm, "gm edit", change="grant Athenians 50 metals", reason="owed")
    await game.slash(game.gm, "gm resolve")
    await game.slash(game.gm, "gm reject")
    assert await game.stock("Athenians") == (39 + 50, 19)
    assert "Saved" in await game.says(game.ann, "upgrade", planet="Athens")


async def test_a_battle_between_computers_ends_in_the_post_where_it_began(stage):
    game = await CampaignTable(stage).begin(scenario="border-war", options="battles=live")
    await game.slash(game.ann, "play", order="move Athena and Trident to Melos siege")
    await game.finish_turn()
    posts = [it for it in stage.forum.threads if "·" in it.name]
    assert len(posts) > 1
    assert not [it.name for it in posts if ": the computer" in public(it)[-1].content]
