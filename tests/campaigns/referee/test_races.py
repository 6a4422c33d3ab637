"""One writer per game: requests that really arrive at once."""

import asyncio
from datetime import timedelta

import pytest

from campaigns.core.errors import Refusal, Stale
from campaigns.referee.clock import timekeeper, unattended
from campaigns.referee.flows.secret_orders import resolution, sheets
from campaigns.referee.gm import approval, edits, running
from campaigns.referee.referee import Referee
from campaigns.store.values import Phase
from tests.campaigns.referee.campaign import (
    ANN,
    CO_GM,
    GAME,
    GM,
    begin_campaign,
    draft,
    resolutions,
    stored,
    tick_at,
)


async def all_at_once(*requests):
    outcomes = await asyncio.gather(*requests, return_exceptions=True)
    assert all(isinstance(one, Refusal) for one in outcomes if isinstance(one, Exception)), outcomes
    return [not isinstance(one, Exception) for one in outcomes]


def design(referee, match_id, number):
    return referee.act(match_id, ANN, sheets.give, f"design D{number} corvette lasers 1")


async def test_no_simultaneous_order_is_lost(referee, match_id):
    assert all(await all_at_once(*(design(referee, match_id, n) for n in range(30))))
    assert len(await referee.ask(match_id, ANN, sheets.pending, "Athenians")) == 30


async def test_a_sheet_kept_in_memory_has_another_process_s_orders_and_no_refused_one(
    referee, match_id
):
    async def give_and_refuse(s):
        await sheets.give(s, "design Refused corvette")
        raise Refusal("On second thoughts")

    await design(referee, match_id, 1)
    await design(Referee(referee.database, referee.clock), match_id, 2)
    await design(referee, match_id, 3)
    with pytest.raises(Refusal, match="second thoughts"):
        await referee.act(match_id, ANN, give_and_refuse)
    await design(referee, match_id, 4)

    written = await referee.ask(match_id, ANN, sheets.written, "Athenians")
    assert [order.split()[1] for order in written] == ["D1", "D2", "D3", "D4"]


async def test_an_order_that_races_the_deadline_counts_or_is_refused(referee, match_id):
    async def order_after(number):
        await asyncio.sleep(number * 0.004)
        return await design(referee, match_id, number)

    deadline = (await stored(referee, match_id)).deadline
    *saved, _ = await all_at_once(*map(order_after, range(30)), tick_at(referee, deadline))
    await referee.act(match_id, GM, approval.approve)

    [turn] = await resolutions(referee, match_id)
    counted = {order.split()[1] for order in turn.orders["Athenians"]}
    assert counted == {f"D{number}" for number, was_saved in enumerate(saved) if was_saved}


async def test_two_gms_approving_at_once_publish_one_turn(referee, match_id):
    await draft(referee, match_id)
    approvals = (referee.act(match_id, gm, approval.approve) for gm in (GM, CO_GM))
    assert sum(await all_at_once(*approvals)) == 1
    assert len(await resolutions(referee, match_id)) == 1


async def test_two_timekeepers_resolve_a_turn_once(referee, match_id):
    await referee.act(match_id, GM, running.change_settings, {"approve_after_hours": 0})
    deadline = (await stored(referee, match_id)).deadline
    rival = Referee(referee.database, referee.clock)
    await asyncio.gather(tick_at(referee, deadline), tick_at(rival, deadline))
    assert len(await resolutions(referee, match_id)) == 1


async def test_an_extension_just_before_the_lock_is_honoured(referee, match_id, monkeypatch):
    find_due = timekeeper.matches_due

    async def extend_once_found_due(*args):
        due = await find_due(*args)
        assert list(due) == [match_id]
        await referee.act(match_id, GM, running.extend, "1 day")
        return due

    monkeypatch.setattr(timekeeper, "matches_due", extend_once_found_due)
    deadline = (await stored(referee, match_id)).deadline
    await tick_at(referee, deadline)
    match = await stored(referee, match_id)
    assert (match.phase, match.deadline) == (Phase.OPEN, deadline + timedelta(days=1))


async def test_a_draft_made_from_an_outdated_position_is_not_kept(referee, match_id, monkeypatch):
    await referee.act(match_id, GM, running.resolve_now)
    resolve = resolution.resolve

    async def edit_meanwhile(s):
        work = await resolve(s)
        await referee.act(match_id, GM, edits.change_options, {"max_rounds": "5"})
        return work

    monkeypatch.setattr(resolution, "resolve", edit_meanwhile)
    with pytest.raises(Stale):
        await unattended.draft_turn(referee, match_id)
    assert (await stored(referee, match_id)).phase is Phase.LOCKED


@pytest.mark.usefixtures("workers_in_threads")
async def test_one_games_fault_holds_up_no_other_and_is_retried(referee, match_id, monkeypatch):
    other = await begin_campaign(referee)
    await referee.act(match_id, ANN, sheets.give, "upgrade Athens")
    resolve = type(GAME).resolve

    def fail_if_there_are_orders(self, state, given, dice):
        events = resolve(self, state, given, dice)
        assert not given["Athenians"], "a fault after the state has been changed"
        return events

    deadline = (await stored(referee, match_id)).deadline
    with monkeypatch.context() as patch:
        patch.setattr(type(GAME), "resolve", fail_if_there_are_orders)
        await tick_at(referee, deadline)
    broken = await stored(referee, match_id)
    assert (broken.phase, broken.position) == (Phase.LOCKED, 1)
    assert (await stored(referee, other)).phase is Phase.DRAFT
    async with referee.reading(match_id) as s:
        assert "hit a fault" in (await s.history.entries())[-1].events[0].text

    await tick_at(referee, deadline + timedelta(minutes=1))
    assert (await stored(referee, match_id)).phase is Phase.DRAFT


@pytest.mark.usefixtures("workers_in_threads")
async def test_a_turn_that_cannot_be_resolved_can_be_reopened(referee, match_id, monkeypatch):
    monkeypatch.setattr(type(GAME), "resolve", lambda *_: 1 / 0)
    await tick_at(referee, (await stored(referee, match_id)).deadline)
    await referee.act(match_id, GM, approval.reject)
    assert (await stored(referee, match_id)).phase is Phase.OPEN
