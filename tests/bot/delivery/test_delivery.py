"""Whatever Discord or the process does, each post appears once and in order."""

from collections import Counter
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest

from bot import text
from bot.delivery.courier import Courier
from bot.delivery.sending import Sender
from campaigns.referee.gm import approval
from campaigns.referee.messages import HEADER, SKIRMISHES, thread_lane
from campaigns.store.outbox import LEASE, Lane, Outbox
from campaigns.store.tables import MAIN_LANE
from campaigns.store.values import Phase
from tests.bot.table import CampaignTable, public


class Crash(BaseException):
    """Not an Exception, so nothing in the bot can tidy up after it."""


async def approve_without_posting(game):
    await game.prepare_battle()
    await game.draft()
    await game.stage.referee.act(game.id, game.stage.actor(game.gm), approval.approve)


def assert_turn_was_posted_once(game):
    threads = game.stage.forum.threads
    assert [thread.name.split()[0] for thread in threads] == ["Aegean", "Battles"]
    contents = [message.content for thread in threads for message in public(thread)]
    assert max(Counter(contents).values()) == 1
    [digest], [opening] = game.posts("### Turn 1\n"), game.posts("Turn 2 is open")
    assert digest.id < min(public(threads[1])[-1].id, opening.id)
    assert "turn 2" in game.header.content


async def test_a_crash_between_committing_and_posting(game):
    await approve_without_posting(game)
    assert not game.posts("Turn 2")
    await game.stage.restart()
    await game.stage.restart()
    assert_turn_was_posted_once(game)


@pytest.mark.parametrize(
    "survived", range(5), ids=["digest", "opening", "thread", "battle", "header"]
)
async def test_a_crash_between_posting_and_recording_it(game, monkeypatch, survived):
    await approve_without_posting(game)
    record, calls = Outbox.record, iter(range(survived))

    async def record_or_crash(*args, **kwargs):
        if next(calls, None) is None:
            raise Crash
        await record(*args, **kwargs)

    async def send_lane_by_lane():
        for lane in (MAIN_LANE, thread_lane(SKIRMISHES), HEADER):
            await game.stage.bot.courier.main_crew.do(Lane(game.id, lane))

    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "record", record_or_crash)
        patch.setattr(Courier, "dispatch", AsyncMock())
        with pytest.raises(Crash):
            await send_lane_by_lane()
    # Far past the few minutes for which Discord remembers a nonce.
    await game.stage.restart(after=LEASE + timedelta(hours=2))
    assert_turn_was_posted_once(game)


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_passing_failure_is_retried_later(game, status):
    await approve_without_posting(game)
    game.stage.env.inject_error("POST", "/channels/*/messages", status=status)
    await game.stage.tick()
    await game.stage.tick()
    assert not game.posts("### Turn 1\n")
    await game.stage.wait(timedelta(seconds=10))
    assert_turn_was_posted_once(game)


@pytest.mark.parametrize(("code", "remedy"), [(50013, "permission"), (160005, "Unlock")])
async def test_a_lasting_failure_tells_the_gm_once_and_holds_up_no_other_game(game, code, remedy):
    other = await CampaignTable(game.stage).begin(name="Ionian")
    await approve_without_posting(game)
    path = f"/channels/{game.post.id}/messages"
    game.stage.env.inject_error("POST", path, status=403, code=code, times=2)
    await game.stage.tick()
    await game.stage.wait(timedelta(minutes=1))

    [warning] = game.gm.user.dm_channel.history()
    assert remedy in warning.content
    assert remedy in await game.says(game.gm, "game status")
    await other.finish_turn()
    assert other.posts("Turn 2 is open")
    await game.stage.wait(timedelta(minutes=1))
    assert len(game.posts("Turn 2 is open")) == 1


async def test_a_deleted_post_is_made_again(game):
    deleted = game.post.id
    await approve_without_posting(game)
    await (await game.stage.bot.fetch_channel(deleted)).delete()
    await game.stage.tick()
    assert game.post.id != deleted
    assert_turn_was_posted_once(game)


async def test_an_archived_post_is_reopened_to_edit_its_first_message(game):
    thread = await game.stage.bot.fetch_channel(game.post.id)
    await thread.edit(archived=True)
    game.stage.env.inject_error(
        "PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083
    )
    await game.gm.slash(game.stage.lounge, "gm pause")
    assert "paused" in game.header.content
    assert not (await game.stage.bot.fetch_channel(thread.id)).archived


async def test_reports_come_by_dm_only_on_request_and_closed_dms_break_nothing(game):
    await game.slash(game.ann, "game notify", by_dm=True)
    await game.finish_turn()
    [report] = game.ann.user.dm_channel.history()
    assert "Athenians, turn 1" in report.content
    assert not game.bob.user.dm_channel.history()

    path = f"/channels/{game.ann.user.dm_channel.id}/messages"
    game.stage.env.inject_error("POST", path, status=403, code=50007, times=None)
    await game.finish_turn()
    assert game.posts("Turn 3 is open")


async def test_a_player_who_leaves_the_server_stops_nothing(game):
    await game.slash(game.bob, "game notify", by_dm=True)
    game.stage.guild.remove_member(game.bob)
    await game.reach_deadline()
    await game.slash(game.gm, "gm approve")
    assert game.posts("Turn 2 is open")


async def test_no_deadline_falls_while_players_cannot_be_told_of_it(game):
    await approve_without_posting(game)
    game.stage.env.inject_error("POST", f"/channels/{game.post.id}/messages", status=403, times=4)
    await game.stage.tick()
    for _ in range(3):
        await game.stage.wait(timedelta(days=5))
    assert (await game.match()).phase is Phase.OPEN

    await game.stage.wait(timedelta(hours=1))
    match = await game.match()
    assert (match.turn, match.phase, match.pause) == (2, Phase.OPEN, None)
    assert match.deadline > game.stage.clock.now + timedelta(days=1)


async def test_a_battle_whose_post_cannot_be_made_goes_in_the_main_one(game):
    game.stage.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    await game.prepare_battle()
    await game.finish_turn()
    assert game.posts("fires on")
    assert game.posts("Turn 2 is open")


async def test_a_post_that_discord_will_never_take_goes_as_a_file(game):
    await approve_without_posting(game)
    path = f"/channels/{game.post.id}/messages"
    game.stage.env.inject_error("POST", path, status=400, code=200000, times=4)
    for _ in range(4):
        await game.stage.wait(timedelta(minutes=1))
    assert b"Battle of Delos" in await game.posts("refused a post")[0].attachments[0].read()
    assert game.posts("Turn 2 is open")


async def test_a_redirected_battle_is_told_once_though_its_sending_is_retried(game, monkeypatch):
    monkeypatch.setattr(text, "MESSAGE_LIMIT", 200)
    game.stage.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    await approve_without_posting(game)
    post, failures = Sender._post, [OSError()]

    async def fail_at_a_battles_second_part(self, channel, letter, *rest):
        if "fires on" in letter.post and letter.parts_sent and failures:
            raise failures.pop()
        return await post(self, channel, letter, *rest)

    monkeypatch.setattr(Sender, "_post", fail_at_a_battles_second_part)
    for _ in range(3):
        await game.stage.wait(timedelta(minutes=1))

    assert not failures
    assert game.posts("fires on")
    assert max(Counter(message.content for message in game.posts()).values()) == 1


async def test_a_direct_message_outlasts_an_outage(game):
    await game.slash(game.ann, "game notify", by_dm=True)
    await game.finish_turn()
    path = f"/channels/{game.ann.user.dm_channel.id}/messages"
    game.stage.env.inject_error("POST", path, status=503, times=5)
    await game.finish_turn()
    for _ in range(5):
        await game.stage.wait(timedelta(minutes=5))
    assert len(game.direct_messages(game.ann)) == 2


async def test_a_direct_message_tells_the_whole_turn(stage):
    game = await CampaignTable(stage).begin(options="battles=live")
    await game.slash(game.ann, "game notify", by_dm=True)
    await game.slash(game.ann, "upgrade", planet="Athens")
    await game.prepare_battle()
    await game.draft()
    await game.slash(game.gm, "gm amend", seat="Athenians", strike=1)
    for command in ("gm approve", "gm resolve", "gm approve"):
        await game.slash(game.gm, command)
    [report] = game.direct_messages(game.ann)
    assert 'The GM struck "upgrade Athens"' in report
    assert "Battle of Delos" in report
