"""More time, agreed pauses, and being away."""

from datetime import timedelta
from random import Random

import pytest

from campaigns.store.values import Phase
from tests.bot.table import GameTable, choose, said
from tests.bot.thumb import Thumb


@pytest.fixture
async def board(stage):
    """It is ann's move, with seven days for it."""
    table = GameTable(stage)
    await table.create(table.ann, game="battle-for-olympus", opponent=table.bob)
    await table.slash(table.bob, "game join")
    return table


async def test_only_the_waiting_player_gives_time(board):
    before = (await board.match()).deadline
    assert "Your own clock" in await board.says(board.ann, "game extend", by="3 days")
    await board.slash(board.bob, "game extend", by="3 days")
    assert (await board.match()).deadline == before + timedelta(days=3)


async def test_an_agreed_pause_holds_for_both_clocks(board, clock):
    start = clock()
    await board.slash(board.bob, "game pause", length="20 days")
    [proposal] = board.posts("proposes a pause")
    assert "for your opponent" in said(await choose(board.bob, proposal, "Agree"))
    await choose(board.ann, proposal, "Agree")
    await board.stage.wait(start + timedelta(days=10))
    await board.slash(board.ann, "play", order=await first_move(board))
    assert (await board.match()).acting == ("creatures",)
    await board.stage.wait(start + timedelta(days=26))
    assert (await board.match()).phase is Phase.LIVE
    await board.stage.wait(start + timedelta(days=27, minutes=1))
    assert (await board.match()).result.winner == "heroes"


async def first_move(board):
    async with board.stage.referee.reading(board.id) as s:
        return str(s.game.computer_order(await s.view("heroes"), Random(0)))


async def test_a_refused_pause_changes_nothing(board):
    before = (await board.match()).deadline
    await board.slash(board.ann, "game pause", length="20 days")
    await choose(board.bob, board.posts("proposes a pause")[0], "Refuse")
    assert (await board.match()).deadline == before


async def test_a_player_asks_and_the_gm_grants_once(game):
    before = (await game.match()).deadline
    desk = await (await Thumb.at_the_desk(game, game.ann)).tap("More…")
    await desk.fill("Ask for more time", length="2 days")
    [asked] = game.posts("asks for the turn to last")
    assert "Only a GM" in said(await choose(game.ann, asked, "Grant"))
    for _ in range(2):
        await choose(game.gm, asked, "Grant")
    assert (await game.match()).deadline == before + timedelta(days=2)


async def test_nobody_waits_for_a_player_who_has_left_the_caretaker_in_charge(game):
    await game.slash(game.bob, "ready")
    await (await (await Thumb.at_the_desk(game, game.ann)).tap("More…")).fill("I will be away")
    assert "Orders of Athenians**\n1." in await game.says(game.gm, "gm review")
    await game.slash(game.ann, "game away", back=True)
    assert not (await game.match()).seats[0].computer


async def test_a_friend_plays_until_the_player_is_back(game):
    ann, eve = game.ann, game.eve
    assert "two seats" in await game.says(ann, "game away", friend=game.bob)
    assert "may know every secret" in await game.says(ann, "game away", friend=game.gm)
    await (await (await Thumb.at_the_desk(game, ann)).tap("More…")).fill(
        "I will be away", friend=[eve]
    )
    assert "Saved for Athenians" in await game.says(eve, "move", what="Owl", to="Delos")
    assert "cannot pass it on" in await game.says(eve, "game away")
    resigning = await game.slash(eve, "game resign")
    assert "only look after" in said(await choose(eve, resigning.response, "Resign"))
    assert "move Owl to Delos" in await game.says(ann, "orders")
    await game.slash(ann, "game away", back=True)
    assert "You have no seat" in await game.says(eve, "orders")
    assert (await game.match()).seats[0].person.name == "ann"
