"""However a database is put back, no game rolls dice that its players have seen."""

import sqlite3
from contextlib import closing

import pytest

from campaigns.store import maintenance
from tests.bot.cogs.test_wargame_play import begin, position


def copy(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


@pytest.fixture(params=["olympus backup", "a copy or a dump"])
def keep(request, stage, tmp_path):
    """Copies the database, and gives the function that puts the copy back."""
    live, kept = stage.referee.database, tmp_path / "kept.db"

    def keep():
        if request.param == "olympus backup":
            maintenance.back_up(live, kept)
        else:
            copy(live.url.database, kept)
        return lambda: copy(kept, live.url.database)

    return keep


async def secret_in_use(table):
    async with table.stage.referee.reading(table.id) as s:
        return (await s.history.secrets())[s.match.secret - 1].secret


@pytest.mark.parametrize("bot_is", ["restarted", "left running"])
async def test_a_campaign_gets_new_dice_and_keeps_the_gms_edits(game, keep, bot_is):
    assert "is made" in await game.says(game.gm, "gm edit", change="grant Athenians 5 metals")
    stock, seen, put_back = await game.stock("Athenians"), await secret_in_use(game), keep()
    await game.prepare_battle()
    await game.finish_turn()
    assert game.posts(seen)

    put_back()
    if bot_is == "restarted":
        await game.stage.restart()
    await game.slash(game.ann, "ready")

    assert await secret_in_use(game) != seen
    assert ((await game.match()).turn, await game.stock("Athenians")) == (1, stock)
    assert len(game.posts("restored from a backup")) == 1


async def test_a_waiting_draft_is_drawn_again(game, keep):
    await game.prepare_battle()
    await game.draft()
    seen, put_back = await secret_in_use(game), keep()
    await game.slash(game.gm, "gm approve")

    put_back()
    await game.stage.restart()
    await game.slash(game.gm, "gm approve")

    async with game.stage.referee.reading(game.id) as s:
        [fought] = [entry for entry in await s.history.entries() if entry.orders]
        assert (await s.history.secrets())[fought.secret - 1].secret != seen


async def test_a_roll_shown_only_by_an_edit_is_not_rolled_again_before_any_tick(stage, keep):
    board = await begin(stage, position("fire"))
    seen, put_back, posts = await secret_in_use(board), keep(), len(board.posts())
    await board.slash(board.ann, "play", order="attack W1 with T1")
    assert len(board.posts()) == posts

    put_back()
    await stage.replace_bot()
    await board.slash(board.ann, "play", order="attack W1 with T1")

    async with stage.referee.reading(board.id) as s:
        rolled = [entry for entry in await s.history.entries() if entry.rolls][-1]
        assert rolled.text.startswith("attack")
        assert (await s.history.secrets())[rolled.secret - 1].secret != seen


async def test_a_plain_restart_changes_no_dice(game):
    board = await begin(game.stage, position())
    await board.slash(board.ann, "move", what="H1", to="0204")
    await game.slash(game.ann, "roll", dice="2d6")
    before = [await secret_in_use(table) for table in (game, board)]

    await game.stage.restart()
    await board.slash(board.ann, "move", what="H2", to="0304")
    await game.slash(game.ann, "ready")

    assert [await secret_in_use(table) for table in (game, board)] == before
