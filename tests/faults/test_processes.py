"""Processes that are killed, and processes that race."""

import asyncio
import os
import re
from collections import Counter
from datetime import timedelta
from itertools import takewhile
from random import Random

import pytest

from campaigns.referee.gm import running
from campaigns.store import directory, maintenance
from campaigns.store.outbox import LEASE
from tests.campaigns.referee.campaign import GM, GUILD, begin_campaign, resolutions, stored
from tests.faults import workers

KILLS = int(os.environ.get("OLYMPUS_TEST_KILLS", "8"))


async def finished(*processes):
    for process in processes:
        await asyncio.to_thread(process.join)
    return [process.exitcode for process in processes]


async def assert_each_turn_resolved_and_posted_once(referee, discord):
    assert (await maintenance.health(referee.database)).posts_waiting == 0
    async with referee.database.reading() as session:
        matches = await directory.matches_in_server(session, GUILD, limit=1000)
    for match in matches:
        turns = list(range(1, match.turn))
        assert [entry.turn for entry in await resolutions(referee, match.id)] == turns
        [thread] = [one for one in discord.threads if one["name"].endswith(f"(game {match.id})")]
        header, *posts = (message["content"] for message in discord.messages[thread["id"]])
        assert f"game {match.id}" in header
        assert not [post for post in posts if "restored" in post or "restarted" in post]
        assert max(Counter(posts).values(), default=1) == 1
        titles = re.findall(r"^### Turn (\d+(?: is open)?)$", "\n".join(posts), re.MULTILINE)
        each_turn = [title for turn in turns for title in (f"{turn} is open", f"{turn}")]
        assert titles == ([*each_turn, f"{match.turn} is open"] if match.turn else [])


@pytest.mark.slow
async def test_sigkill_at_any_moment_loses_nothing(referee, match_id, discord, database_url):
    chance, now = Random(0), referee.clock()
    acknowledged, killed_during = [], Counter()
    for life in range(KILLS):
        now += LEASE
        journal, writer = workers.processes.Pipe(duplex=False)
        arguments = (database_url, discord.address, now, match_id, life, writer)
        process = workers.start(workers.play_for_ever, *arguments)
        writer.close()
        # Counting steps spreads the kills over the phases, however long each of them takes.
        entries = [await asyncio.to_thread(journal.recv) for _ in range(chance.randint(1, 12))]
        await asyncio.sleep(chance.expovariate(1 / 0.015))
        process.kill()
        assert await finished(process) == [-9]
        entries += drained(journal)
        acknowledged += [detail for kind, detail in entries if kind == "acknowledged"]
        match_id = max([match_id, *(detail for kind, detail in entries if kind == "match")])
        killed_during[[detail for kind, detail in entries if kind == "doing"][-1]] += 1

    assert await finished(
        workers.start(workers.tick, database_url, discord.address, now + LEASE)
    ) == [0]
    print(f"{len(acknowledged)} orders acknowledged; killed during {dict(killed_during)}")
    assert acknowledged
    for match_id, order in acknowledged:
        async with referee.reading(match_id) as s:
            pending = (await s.history.sheet(s.match.turn, "Athenians")).orders
        resolved = [
            o for turn in await resolutions(referee, match_id) for o in turn.orders["Athenians"]
        ]
        assert [*resolved, *pending].count(order) == 1
    await assert_each_turn_resolved_and_posted_once(referee, discord)


def drained(journal):
    with journal:
        try:
            while True:
                yield journal.recv()
        except EOFError:
            return


@pytest.mark.slow
async def test_two_processes_race_for_the_same_deadlines(referee, discord, database_url):
    matches = [await begin_campaign(referee) for _ in range(8)]
    for match_id in matches:
        await referee.act(match_id, GM, running.change_settings, {"approve_after_hours": 0})
    arguments = (database_url, discord.address, referee.clock() + timedelta(days=2))
    starting_line = workers.processes.Barrier(2)
    rivals = [workers.start(workers.tick, *arguments, starting_line) for _ in range(2)]
    assert await finished(*rivals) == [0, 0]

    assert [(await stored(referee, match_id)).turn for match_id in matches] == [2] * 8
    assert not (await maintenance.health(referee.database)).failing
    await assert_each_turn_resolved_and_posted_once(referee, discord)


async def test_run_prints_the_invite_link_and_stops_cleanly_on_sigterm(discord, database_url):
    output, writer = workers.processes.Pipe(duplex=False)
    bot = workers.processes.Process(
        target=workers.run_command, args=(database_url, discord.address, writer)
    )
    bot.start()
    writer.close()
    with os.fdopen(output.fileno(), closefd=False) as lines:
        printed = await asyncio.to_thread(lambda: [*takewhile(lambda x: x != "connected\n", lines)])
        bot.terminate()
        assert await finished(bot) == [0]
        printed += lines
    assert any("oauth2/authorize?client_id=2" in line for line in printed)
    assert not [line for line in printed if "a.b.c" in line or "Traceback" in line]
