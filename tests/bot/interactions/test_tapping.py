"""Every board game can be played by tapping alone, within Discord's limits on controls."""

import os
from datetime import timedelta
from random import Random

import pytest

from campaigns.games import DEFAULT_GAME, GAME_IDS
from campaigns.store.values import Phase
from tests.bot.table import GameTable, choose, controls, last, said, text_of

TAPS = int(os.environ.get("OLYMPUS_TEST_TAPS", "40"))
ASIDES = ("More…", "Desk", "Back")


@pytest.mark.slow
@pytest.mark.parametrize("game", [game for game in GAME_IDS if game != DEFAULT_GAME])
async def test_random_taps_make_moves(stage, game):
    board, chance, desks = GameTable(stage), Random(1), {}
    await board.create(board.ann, game=game)
    await board.slash(board.bob, "game join")
    players = {player.id: player for player in (board.ann, board.bob)}

    for _ in range(TAPS):
        match = await board.match()
        if match.phase is Phase.OVER:
            break
        player = next(players[it.user_id] for it in match.seats if it.name in match.acting)
        if player not in desks:
            desks = {player: (await board.slash(player, "play")).response}
        taps = [it for it in controls(desks[player]) if it.custom_id.startswith("desk")]
        control = chance.choice(
            [it for it in taps if getattr(it, "label", "") not in ASIDES] or taps
        )
        if options := getattr(control, "options", None):
            await player.select(
                desks[player], [chance.choice(options).value], custom_id=control.custom_id
            )
        else:
            await player.click(desks[player], custom_id=control.custom_id)
        assert "out of date" not in text_of(desks[player])
        stage.clock.now += timedelta(seconds=1)
    assert (await board.match()).position > 3


async def test_a_campaigns_plain_menus_are_tapped_and_a_name_comes_from_a_form(game):
    answer = await game.slash(game.ann, "play")
    for tap in ("Rename", "Owl", "Write it"):
        answer = await choose(game.ann, last(answer), tap)

    saved = said(await game.ann.submit_modal(answer, {"text": 'The "Owl"; at war'}))

    assert 'rename Owl to "The ""Owl""; at war"' in saved


@pytest.mark.parametrize(("verb", "limit"), [("Motto", 100), ("Factbook", 600)])
async def test_a_plain_menus_form_takes_as_long_a_text_as_its_order_does(game, verb, limit):
    answer = await game.slash(game.ann, "play")
    for tap in (verb, "Write it"):
        answer = await choose(game.ann, last(answer), tap)

    assert answer.modal["components"][0]["component"]["max_length"] == limit
    await game.ann.submit_modal(answer, {"text": "w" * limit})
    assert f'{verb.lower()} "{"w" * limit}"' in await game.says(game.ann, "orders")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("move Owl", "move Owl to Delos"),
        ("move Owl to", "move Owl to Delos"),
        ("move Owl to De", "move Owl to Delos"),
        ("design Picket corvette", "design Picket corvette lasers 1"),
    ],
)
async def test_play_suggests_whole_notation(game, typed, offered):
    assert offered in await game.suggestions(game.ann, "play", "order", typed)
