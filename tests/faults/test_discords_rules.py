"""Rate limits and closed threads, through discord.py's own HTTP client."""

import asyncio
from datetime import timedelta

import pytest

from bot.client import OlympusBot
from bot.delivery import sending
from campaigns.core.rules import Setup
from campaigns.games import find_game
from campaigns.referee.flows import submissions
from campaigns.referee.gm import running
from campaigns.referee.seats import lobby
from campaigns.store.values import Pause, Phase
from tests.campaigns.referee.campaign import (
    ANN,
    BOB,
    GM,
    begin_campaign,
    fight_at_delos,
    stored,
    tick_at,
)
from tests.faults.loopback_discord import EDIT, FORUM, NEW_THREAD, Bucket, log_in

LONGER_THAN_ANY_TEST = 300


@pytest.fixture
async def bot(referee, discord):
    async with OlympusBot(referee) as bot:
        await log_in(bot, discord.address)
        yield bot
        await bot.courier.dismiss()


def posts(discord):
    return [message["content"] for message in discord.messages[discord.threads[0]["id"]]]


async def arrives(discord, words):
    for _ in range(3000):
        if any(words in post for post in posts(discord)[1:]):
            return True
        await asyncio.sleep(0.02)
    return False


async def test_a_flood_of_requests_stays_under_the_overall_limit(bot, discord):
    discord.has_usual_limits = True
    channels = await asyncio.gather(*map(bot.fetch_channel, range(1, 71)))

    assert (len(channels), discord.times_limited) == (70, 0)


async def test_a_second_thread_does_not_wait_while_its_bucket_has_room(bot, discord):
    discord.buckets[NEW_THREAD] = Bucket(50, LONGER_THAN_ANY_TEST)
    for _ in range(3):
        await begin_campaign(bot.referee)
        await asyncio.wait_for(bot.tick(), 60)

    assert len(discord.threads) == 3


@pytest.mark.parametrize("route", [NEW_THREAD, EDIT], ids=["a battle's post", "the header"])
async def test_nothing_decorative_holds_up_the_turn(bot, discord, match_id, route):
    await bot.tick()
    discord.buckets[route] = Bucket(0, LONGER_THAN_ANY_TEST)
    await bot.referee.act(match_id, GM, running.extend, "1 day")
    await bot.courier.dispatch()

    await fight_at_delos(bot.referee, match_id)
    await bot.courier.deliver(match_id)

    assert await arrives(discord, "### Turn 1\n")
    assert await arrives(discord, "Turn 2 is open")


async def test_a_board_that_cannot_be_edited_yet_is_posted_anew(bot, discord, monkeypatch):
    game = find_game("ogre")
    scenario = """game = "ogre"
        start = { side = "attacker", phase = "move" }
        map = { columns = 8, rows = 8 }
        units = [{ id = "A", type = "heavy-tank", side = "attacker", hex = "0202" },
                 { id = "D", type = "heavy-tank", side = "defender", hex = "0808" }]"""
    new = lobby.NewMatch(game, Setup(scenario), FORUM)
    match_id, _ = await lobby.create(bot.referee, ANN, new)
    await bot.referee.act(match_id, BOB, lobby.join, None)
    await bot.tick()
    monkeypatch.setattr(sending, "EDIT_PATIENCE_SECONDS", 0.05)
    discord.buckets[EDIT] = Bucket(0, LONGER_THAN_ANY_TEST)

    await bot.referee.act(match_id, ANN, submissions.submit, "move A 0203")
    await bot.courier.deliver(match_id)

    assert "0203" in posts(discord)[-1]


async def test_nobody_loses_a_turn_while_the_post_is_locked(bot, discord, match_id, clock):
    await bot.tick()
    flags = discord.threads[0]["thread_metadata"]
    flags["locked"] = True
    for wait in (timedelta(days=2), timedelta(days=9)):
        await tick_at(bot.referee, clock.now + wait)
    match = await stored(bot.referee, match_id)
    assert (match.turn, match.phase, match.pause) == (1, Phase.OPEN, Pause.SHUT_OUT)

    flags["locked"] = False
    await tick_at(bot.referee, clock.now + timedelta(hours=1))

    match = await stored(bot.referee, match_id)
    assert (match.pause, match.deadline) == (None, clock.now + timedelta(days=2))


async def test_an_archived_post_is_reopened_and_its_deadline_moved(bot, discord, match_id, clock):
    await bot.tick()
    discord.threads[0]["thread_metadata"]["archived"] = True
    clock.now += timedelta(days=2)
    await bot.timekeeper.beat()

    await bot.tick()

    match = await stored(bot.referee, match_id)
    assert (match.phase, match.deadline) == (Phase.OPEN, clock.now + timedelta(days=2))
    assert not discord.threads[0]["thread_metadata"]["archived"]
    assert await arrives(discord, "was closed")
