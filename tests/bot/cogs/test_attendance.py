"""Absence, reminders, outages and substitutes: where other referees lose their games."""

from datetime import UTC, datetime, timedelta

from campaigns.store.values import Pause, Phase
from tests.bot.table import choose, last


def pinged(game):
    """The users whom the bot's latest post was allowed to notify."""
    sent = [
        r
        for r in game.stage.env.http_requests
        if r.method == "POST" and r.path.endswith("/messages")
    ]
    mentions = sent[-1].json["allowed_mentions"]
    assert mentions["parse"] == []
    return {int(user) for user in mentions["users"]}


async def miss_a_turn(game, *present):
    for player in present:
        await game.slash(player, "ready")
    if (await game.match()).phase is Phase.OPEN:
        await game.reach_deadline()
    await game.slash(game.gm, "gm approve")


async def test_a_reminder_reaches_only_those_who_are_not_ready(game):
    await game.slash(game.ann, "ready")
    await game.stage.wait((await game.match()).deadline - timedelta(hours=12))
    assert pinged(game) == {game.bob.id}
    await game.stage.wait(timedelta(hours=1))
    [reminder] = game.posts("not ready yet")
    assert game.ann.mention not in reminder.content


async def test_an_empty_ready_and_saved_orders_are_both_submissions(game):
    await game.slash(game.ann, "ready")
    await game.slash(game.bob, "upgrade", planet="Sparta")
    await game.reach_deadline()
    assert "sent no orders" not in await game.says(game.gm, "gm review")
    await game.slash(game.gm, "gm approve")
    assert (await game.view("Spartans"))["planets"]["Sparta"]["skydock"] == 3
    await game.reach_deadline()
    assert "Spartans sent no orders" in await game.says(game.gm, "gm review")


async def test_a_caretaker_steps_in_after_two_missed_turns_until_the_player_returns(game):
    await miss_a_turn(game, game.ann)
    assert not game.posts("looks after")
    await miss_a_turn(game, game.ann)
    assert game.posts("Spartans has missed 2 turns")

    await game.slash(game.ann, "ready")
    assert "Orders of Spartans**\n1." in await game.says(game.gm, "gm review")
    await game.slash(game.gm, "gm approve")
    await game.slash(game.bob, "ready")
    assert game.posts("is back")
    await game.slash(game.ann, "ready")
    assert "Orders of Spartans**: none" in await game.says(game.gm, "gm review")


async def test_an_abandoned_game_pauses_until_somebody_returns(game):
    await game.slash(game.gm, "gm settings", approval="automatic")
    for _ in range(10):
        await game.stage.wait(timedelta(days=4))
    match = await game.match()
    assert (match.turn, match.pause) == (3, Pause.IDLE)
    await game.slash(game.ann, "upgrade", planet="Athens")
    match = await game.match()
    assert match.pause is None
    assert match.deadline > game.stage.clock.now + timedelta(days=1)


async def test_an_outage_moves_the_deadline_and_runs_no_turn(game):
    await game.slash(game.gm, "gm settings", approval="automatic")
    await game.stage.restart(after=timedelta(days=8))
    match = await game.match()
    assert (match.turn, match.phase) == (1, Phase.OPEN)
    assert match.deadline == datetime(2027, 3, 11, 18, tzinfo=UTC)
    assert len(game.posts("was offline")) == 1


async def test_an_outage_that_ends_just_before_the_deadline_moves_it_too(game):
    deadline = (await game.match()).deadline
    await game.stage.restart(after=deadline - game.stage.clock.now - timedelta(minutes=5))
    assert (await game.match()).deadline == datetime(2027, 3, 8, 18, tzinfo=UTC)


async def test_a_quick_restart_moves_nothing(game):
    deadline = (await game.match()).deadline
    await game.stage.wait(deadline - timedelta(minutes=1))
    await game.stage.restart(after=timedelta(minutes=2))
    assert (await game.match()).phase is Phase.DRAFT


async def test_a_substitute_is_offered_a_full_turn(game):
    await game.stage.wait((await game.match()).deadline - timedelta(minutes=10))
    await choose(game.bob, last(await game.slash(game.bob, "game resign")), "Resign")
    offer = await game.slash(game.gm, "gm replace", seat="Spartans", member=game.eve)
    await choose(game.gm, last(offer), "full turn")

    assert (await game.match()).deadline == datetime(2027, 3, 8, 18, tzinfo=UTC)
    assert "Saved" in await game.says(game.eve, "upgrade", planet="Sparta")
    assert "no seat" in await game.says(game.bob, "orders")
    assert "two seats" in await game.says(game.gm, "gm replace", seat="Spartans", member=game.ann)


async def test_a_gm_who_leaves_a_draft_waiting_is_reminded_daily(game):
    await game.draft()
    for _ in range(4):
        await game.stage.wait(timedelta(hours=12))
    assert len(game.posts("still waiting")) == 2
    assert pinged(game) == {game.gm.id}
    assert "Your move" in await game.says(game.gm, "game list")
    assert "Your move" not in await game.says(game.ann, "game list")


async def test_everyone_who_is_to_be_notified_is_mentioned(game):
    await game.slash(game.gm, "gm pause")
    await game.slash(game.gm, "gm resume")
    assert all(player.mention in game.posts()[-1].content for player in (game.ann, game.bob))
    await game.slash(game.eve, "game join", name="Troy")
    assert game.gm.mention in game.posts()[-1].content


async def test_missing_a_turn_again_after_a_rollback_is_still_one_turn(game):
    await miss_a_turn(game, game.ann)
    await choose(
        game.gm, last(await game.slash(game.gm, "gm rollback", turn=1, reason="x")), "Roll"
    )
    await miss_a_turn(game, game.ann)
    assert not game.posts("has missed")


async def test_an_outage_in_the_grace_period_calls_the_gm_and_no_player(game):
    await game.slash(game.gm, "gm settings", approval="grace", grace_hours=5)
    await game.draft()
    await game.stage.restart(timedelta(hours=6))
    [notice] = game.posts("was offline")
    assert [user.id for user in notice.mentions] == [game.gm.id]
