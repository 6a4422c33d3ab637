import asyncio

from campaigns.referee.workers.crew import Crew


async def test_a_stuck_or_failing_match_holds_up_no_later_one():
    started, last_done = [], asyncio.Event()

    async def job(match_id):
        started.append(match_id)
        if match_id == 1:
            await asyncio.Event().wait()
        if match_id == 2:
            raise RuntimeError
        last_done.set()

    crew = Crew(job, size=2)
    crew.queue([1])
    await asyncio.sleep(0)
    crew.queue([1, 2, 3])
    await asyncio.wait_for(last_done.wait(), timeout=30)
    assert started == [1, 2, 3]
    await crew.dismiss()
