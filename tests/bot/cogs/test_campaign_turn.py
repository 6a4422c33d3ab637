"""A turn from orders to publication, through the real bot."""

import hashlib
import json
import re
from datetime import UTC, datetime, timedelta

from campaigns.store.values import Phase
from tests.bot.table import CampaignTable, labels, last, on_screen, public, said


async def test_the_first_colony_example_by_slash_commands(game):
    ann, bob = game.ann, game.bob
    assert await game.stock("Athenians") == (39, 19)
    systems = "kinetics 3 ablative 5 point-defense 4"
    await game.slash(ann, "design", name="Lancer", hull="destroyer", systems=systems)
    await game.slash(
        ann, "build", blueprint="lancer", planet="ATHENS", name="Swift Justice", pay="metals"
    )
    await game.slash(ann, "move", what="Owl", to="Delos")
    await game.slash(bob, "upgrade", planet="Sparta")
    await game.finish_turn()
    assert [await game.stock("Athenians"), await game.stock("Spartans")] == [(36, 25), (13, 13)]

    await game.slash(ann, "colonize", planet="Delos", ship="Owl")
    await game.finish_turn()
    assert [await game.stock("Athenians"), await game.stock("Spartans")] == [(32, 29), (22, 22)]

    await game.finish_turn()
    assert await game.stock("Athenians") == (30, 37)
    assert "Swift Justice" in await game.says(ann, "panel")


async def test_nothing_is_public_before_approval(game):
    await game.prepare_battle()
    before = len(game.posts())
    await game.reach_deadline()

    [notice] = game.posts()[before:]
    assert "draft is ready" in notice.content
    assert "Delos" not in notice.content
    assert len(game.stage.forum.threads) == 1
    assert "Only a GM" in said(await game.ann.click(notice, label="Review"))

    review = await game.gm.click(notice, label="Review")
    assert "move Spear to Delos" in said(await game.gm.click(last(review), label="The whole draft"))
    await game.gm.click(last(review), label="Approve")

    [digest] = game.posts("### Turn 1\n")
    assert digest.attachments[0].description
    battle = next(t for t in game.stage.forum.threads if t.name.startswith("Battles"))
    assert "Bombers" in "".join(message.content for message in public(battle))
    assert public(battle)[-1].attachments
    assert game.posts("Turn 2 is open")
    assert "turn 2" in game.header.content


async def test_the_deadline_is_in_the_gms_time_zone_and_shown_as_a_timestamp(game):
    # Monday noon is too close to Monday 19:00; Thursday 19:00 in Berlin is 18:00 UTC in winter.
    due = datetime(2027, 3, 4, 18, tzinfo=UTC)
    assert f"<t:{int(due.timestamp())}:R>" in game.header.content
    await game.stage.wait(due - timedelta(seconds=1))
    assert (await game.match()).phase is Phase.OPEN
    await game.stage.wait(due)
    assert (await game.match()).phase is Phase.DRAFT


async def test_each_player_gets_their_own_report_from_the_digest(game):
    await game.slash(game.ann, "design", name="Gadfly", hull="frigate", systems="lasers 2")
    await game.slash(game.ann, "build", blueprint="Gadfly", planet="Athens", name="Hidden Sting")
    await game.finish_turn()
    [digest] = game.posts("### Turn 1\n")
    assert "Hidden Sting" in said(await game.ann.click(digest, label="My report"))
    assert "Hidden Sting" not in said(await game.bob.click(digest, label="My report"))
    assert "no seat" in said(await game.eve.click(digest, label="My report"))
    assert not game.posts("Hidden Sting")


async def test_the_seal_posted_at_the_opening_is_the_hash_of_the_secret_revealed_after(game):
    seal = re.search("[0-9a-f]{64}", game.posts("Turn 1 is open")[0].content)[0]
    assert json.loads(await game.export(game.gm))["dice"][0]["secret"] is None
    await game.finish_turn()
    secret = re.search("was `([0-9a-f]{64})", game.posts("Turn 2 is open")[0].content)[1]
    assert hashlib.sha256(secret.encode()).hexdigest() == seal


async def test_rejecting_reopens_the_turn_with_its_orders_a_new_deadline_and_new_dice(game):
    await game.prepare_battle()
    await game.reach_deadline()
    review = last(await game.slash(game.gm, "gm review"))
    await game.slash(game.gm, "gm reject", reason="Ann was ill")

    assert game.posts("Ann was ill")
    assert len({re.search("[0-9a-f]{64}", p.content)[0] for p in game.posts("are sealed")}) == 2
    assert (await game.match()).deadline == datetime(2027, 3, 8, 18, tzinfo=UTC)
    assert "move Owl to Delos" in await game.says(game.ann, "orders")
    await game.draft()
    assert "dealt with" in said(await game.gm.click(review, label="Approve"))

    await game.slash(game.gm, "gm approve")
    retired = json.loads(await game.export(game.eve))["dice"][0]
    assert [roll["label"] for roll in retired["rolls"]] == ["setup:1"]


async def test_an_order_after_the_lock_is_refused(game):
    await game.reach_deadline()
    assert "locked" in await game.says(game.ann, "move", what="Owl", to="Delos")
    assert "move Owl" not in await game.says(game.gm, "gm review")


async def test_a_gm_who_plays_approves_blind(stage):
    game = CampaignTable(stage)
    game.ann = game.gm
    await game.begin()
    await game.slash(game.bob, "upgrade", planet="Sparta")
    await game.reach_deadline()

    review = await game.slash(game.gm, "gm review")
    assert "Not ready: Athenians and Spartans" in said(review)
    assert "upgrade" not in said(review).lower()
    assert not review.response.attachments
    assert labels(review.response) == ["Approve", "Reject"]
    assert "without a seat" in await game.says(game.gm, "gm amend", seat="Spartans", strike=1)
    assert "without a seat" in await game.says(game.gm, "game export", kind="archive")
    assert (
        json.loads(await game.export(game.gm))["view"]["nations"]["Spartans"].get("metals") is None
    )


async def test_approval_can_be_automatic(game):
    await game.slash(game.gm, "gm settings", approval="automatic")
    await game.draft()
    assert (await game.match()).turn == 2
    assert not game.posts("draft is ready")


async def test_approval_can_follow_a_grace_period(game):
    await game.slash(game.gm, "gm settings", grace_hours=6)
    await game.draft()
    await game.stage.wait(timedelta(hours=5, minutes=59))
    assert (await game.match()).turn == 1
    await game.stage.wait(timedelta(minutes=1))
    assert (await game.match()).turn == 2


async def test_battles_can_stay_in_the_main_post(game):
    await game.slash(game.gm, "gm settings", battle_posts=False)
    await game.prepare_battle()
    await game.finish_turn()
    assert len(game.stage.forum.threads) == 1
    assert "Bombers" in on_screen(game.posts("Round 1")[0].content)


async def test_old_buttons_work_after_a_restart_and_refuse_once_stale(game):
    await game.slash(game.ann, "move", what="Owl", to="Delos")
    opening = last(await game.slash(game.ann, "orders"))
    await game.stage.restart()
    assert "with 1 order" in said(await game.ann.click(opening, label="Ready"))
    await game.slash(game.bob, "ready")
    review = last(await game.slash(game.gm, "gm review"))
    await game.stage.restart()
    await game.gm.click(review, label="Approve")

    assert (await game.view("Athenians"))["ships"]["Owl"]["at"] == "Delos"
    assert "was for turn 1" in said(await game.ann.click(opening, label="Ready"))
    assert "dealt with" in said(await game.gm.click(review, label="Approve"))
