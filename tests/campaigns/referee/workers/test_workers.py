import asyncio
import os
import threading
from typing import NamedTuple

import loky
import pytest

from campaigns.core.errors import Illegal
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import running
from campaigns.referee.queries import replays
from campaigns.referee.workers import jobs, pools
from tests.campaigns.referee.campaign import ANN, GM, begin_campaign


class Film(NamedTuple):
    filename: str
    data: bytes
    alt: str


@pytest.mark.usefixtures("workers_in_threads")
async def test_six_requests_for_a_replay_make_one(referee, match_id):
    await referee.act(match_id, GM, running.end, "")
    made = []

    def camera(game_id, _views):
        made.append(game_id)
        return Film("replay.webp", b"frames", "A replay")

    films = await asyncio.gather(
        *(replays.replay(referee, match_id, ANN, camera) for _ in range(6))
    )

    assert [film.data for film in films] == [b"frames"] * 6
    assert made == ["return-to-olympus"]


@pytest.mark.usefixtures("workers_in_threads")
async def test_a_long_paste_holds_up_no_other_game(referee, match_id, monkeypatch):
    other, give_each = await begin_campaign(referee), jobs.give_each
    begun, may_end = threading.Event(), threading.Event()

    def slowly(*job):
        begun.set()
        assert may_end.wait(60)
        return give_each(*job)

    monkeypatch.setattr(jobs, "give_each", slowly)
    paste = ";".join(f"design D{n} corvette lasers 1" for n in range(9))
    pasting = asyncio.create_task(referee.act(match_id, ANN, sheets.write, paste, replacing=True))
    await asyncio.to_thread(begun.wait)

    saved = await referee.act(other, ANN, sheets.give, "upgrade Athens")

    assert ("Saved" in str(saved.lines), pasting.done()) == (True, False)
    may_end.set()
    await pasting


async def test_a_pool_works_in_other_processes_and_outlives_their_death():
    pool = pools.Pool(1, niceness=0)
    with pytest.raises(loky.BrokenProcessPool):
        await pool.run(os._exit, 1)

    assert await pool.run(os.getpid) != os.getpid()
    pool.dismiss()


async def test_a_full_queue_refuses_at_once():
    pool = pools.Pool(1, niceness=0, most_waiting=2)

    answers = await asyncio.gather(*(pool.run(abs, -1) for _ in range(3)), return_exceptions=True)

    assert [*answers[:2], type(answers[2])] == [1, 1, Illegal]
    pool.dismiss()
