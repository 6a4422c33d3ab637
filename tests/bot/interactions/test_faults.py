"""When the bot itself is in trouble, nothing is half done and the user is told the truth."""

import logging
from datetime import timedelta

from sqlalchemy import text

import renderers
from bot.client import MAX_REQUESTS_PER_MINUTE
from campaigns.store.values import Phase


async def limit_pages(game, pages):
    """SQLite reports a full disk when the file would have to grow past this."""
    async with game.stage.referee.database.writer.begin() as connection:
        await connection.execute(text(f"PRAGMA max_page_count = {pages}"))


async def fill_the_disk(game):
    async with game.stage.referee.database.writer.begin() as connection:
        await connection.execute(text("CREATE TABLE ballast (data BLOB)"))
        while await connection.scalar(text("PRAGMA freelist_count")):
            await connection.execute(text("INSERT INTO ballast VALUES (zeroblob(3000))"))
    await limit_pages(game, 1)


async def test_a_full_disk_changes_nothing_and_logs_no_secret(game, caplog):
    caplog.set_level(logging.INFO)
    await game.prepare_battle()
    await game.draft()
    form = await game.slash(game.gm, "gm narrate")
    await game.gm.submit_modal(form, {"text": "A long tale, which needs new pages. " * 100})
    await fill_the_disk(game)

    assert "nothing was changed" in await game.says(game.gm, "gm approve")
    match = await game.match()
    assert (match.phase, match.turn, match.position) == (Phase.DRAFT, 1, 1)
    assert not game.posts("### Turn 1\n")

    await limit_pages(game, 1_000_000)
    await game.slash(game.gm, "gm approve")
    assert len(game.posts("### Turn 1\n")) == 1
    async with game.stage.referee.reading(game.id) as s:
        secrets = [row.secret for row in await s.history.secrets()]
    assert "disk is full" in caplog.text
    assert not [secret for secret in [*secrets, "move Owl"] if secret in caplog.text]
    assert len(game.stage.take_faults()) == 1
    caplog.clear()


async def test_a_picture_that_fails_neither_undoes_an_order_nor_stops_a_post(
    game, monkeypatch, caplog
):
    monkeypatch.setattr(renderers, "draw", lambda *_: 1 / 0)
    answer = await game.says(game.ann, "design", name="Dart", hull="corvette", systems="lasers 1")
    assert "done and saved" in answer
    assert "design Dart" in await game.says(game.ann, "orders")
    await game.finish_turn()
    assert game.posts("Turn 2 is open")
    assert len(game.stage.take_faults()) == 1
    caplog.clear()


async def test_a_flood_of_commands_is_refused_for_that_user_and_minute(game):
    for _ in range(MAX_REQUESTS_PER_MINUTE):
        await game.slash(game.eve, "roll", dice="d6")
    assert "requests a minute" in await game.says(game.eve, "roll", dice="d6")
    assert "Saved" in await game.says(game.ann, "upgrade", planet="Athens")
    await game.stage.wait(timedelta(minutes=1))
    assert "rolls" in (await game.slash(game.eve, "roll", dice="d6")).response.content
