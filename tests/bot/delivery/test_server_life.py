"""Finding a game, being able to see it, and the bot's own comings and goings."""

from datetime import timedelta

import discord
import pytest

from campaigns.store import maintenance
from campaigns.store.values import Pause, Phase
from tests.bot.table import GameTable, choose, last, said

HIDDEN = discord.PermissionOverwrite(view_channel=False)


def requests(stage, method, ending=""):
    return [r for r in stage.env.http_requests if r.method == method and r.path.endswith(ending)]


@pytest.fixture
async def board(stage):
    board = GameTable(stage)
    board.created = await board.create(board.ann, game="battle-for-olympus", opponent=board.bob)
    await board.bob.click(board.posts("challenges you")[0], label="Accept")
    return board


async def test_a_new_game_the_list_and_a_rematch_link_to_the_post(board):
    link = f"<#{board.post.id}>"
    assert link in board.created
    assert link in said(await board.eve.slash(board.stage.lounge, "game list"))

    await choose(board.ann, last(await board.slash(board.ann, "game resign")), "Resign")
    rematch = said(await board.bob.click(board.posts("is over")[0], label="Rematch"))

    link = f"<#{board.stage.post(2).id}>"
    assert link in rematch
    assert board.posts(link)


async def test_players_are_added_to_their_thread(game):
    added = {int(request.path.rpartition("/")[2]) for request in requests(game.stage, "PUT")[1:]}

    assert added == {game.gm.id, game.ann.id, game.bob.id}


async def test_a_name_is_printed_where_a_mention_would_not_ping(game):
    assert "ann for Athenians" in game.header.content
    assert "<@" not in game.header.content
    assert game.ann.mention in game.posts("give your orders")[0].content


async def test_setup_refuses_a_channel_that_players_cannot_see(stage):
    hidden = stage.guild.create_text_channel("staff")
    channel = await stage.bot.fetch_channel(hidden.id)
    me = channel.guild.me
    await channel.set_permissions(me, view_channel=True)
    admins = stage.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    admin = stage.guild.add_member(stage.env.create_user("admin"), roles=[admins])
    await channel.set_permissions(channel.guild.default_role, overwrite=HIDDEN)
    await stage.env.settle()

    told = said(await admin.slash(stage.lounge, "setup", channel=hidden))

    assert "Players cannot see #staff" in told


async def shut_out(stage, member):
    forum = await stage.bot.fetch_channel(stage.forum.id)
    await forum.set_permissions(await forum.guild.fetch_member(member.id), overwrite=HIDDEN)
    await stage.env.settle()


async def test_a_member_who_cannot_see_the_forum_cannot_be_challenged(stage):
    ann, bob = stage.member("ann"), stage.member("bob")
    await shut_out(stage, bob)

    told = said(await ann.slash(stage.lounge, "game new", game="ogre", opponent=bob))

    assert "bob cannot see #games" in told
    assert not stage.forum.threads


async def test_a_player_who_is_shut_out_does_not_lose_on_time(board):
    await shut_out(board.stage, board.ann)

    await board.stage.wait(timedelta(days=8))

    match = await board.match()
    assert (match.phase, match.pause) == (Phase.LIVE, Pause.SHUT_OUT)


async def test_locking_a_post_stops_the_clock_and_unlocking_it_starts_it_afresh(board):
    thread = await board.stage.bot.fetch_channel(board.post.id)
    await thread.edit(locked=True)
    await board.stage.env.settle()
    await board.stage.wait(timedelta(days=8))
    assert (await board.match()).pause is Pause.SHUT_OUT
    assert "locked" in board.ann.user.dm_channel.history()[0].content

    await thread.edit(locked=False)
    await board.stage.env.settle()

    match = await board.match()
    assert (match.pause, match.deadline) == (None, board.stage.clock.now + timedelta(days=7))


async def test_commands_are_synced_only_when_they_differ(stage):
    await stage.restart()

    assert len(requests(stage, "PUT", "/commands")) == 1


async def test_a_failed_sync_stops_nothing_and_is_tried_again(game):
    game.stage.env.inject_error("GET", "/applications/*/commands", status=403)
    await game.stage.restart()
    await game.finish_turn()
    asked = len(requests(game.stage, "GET", "/commands"))

    for _ in range(2):
        await game.stage.wait(timedelta(minutes=30))

    assert game.posts("Turn 2 is open")
    assert len(requests(game.stage, "GET", "/commands")) == asked + 1


async def test_a_server_that_removes_the_bot_costs_nothing_and_loses_nothing(game):
    stage, guild = game.stage, game.stage.bot.get_guild(game.stage.guild.id)
    await stage.bot.on_guild_remove(guild)
    before = len(stage.env.http_requests)

    await stage.wait(timedelta(days=30))
    assert len(stage.env.http_requests) == before
    assert not (await maintenance.health(stage.referee.database)).troubles

    await stage.bot.on_guild_join(guild)
    await stage.tick()
    match = await game.match()
    assert (match.turn, match.phase) == (1, Phase.OPEN)
    assert match.deadline > stage.clock.now
