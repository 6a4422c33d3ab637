"""What a GM does between drafting and approving, and to a game that needs mending."""

import json

from campaigns.store.values import Phase
from tests.bot.table import CampaignTable, choose, last, on_screen, said

GRANT = "grant Athenians 7 metals"


async def draft_rolls(game):
    async with game.stage.referee.reading(game.id) as s:
        return (await s.history.draft()).rolls


async def test_the_review_opens_with_what_needs_judgement(game):
    await game.prepare_battle()
    await game.slash(game.bob, "play", order="design Wall frigate ablative 5 reflective-coating 3")
    await game.slash(game.bob, "play", order="build Wall at Sparta; upgrade Sparta")
    await game.slash(game.ann, "request", text="I send a spy to Sparta")
    await game.reach_deadline()
    pressing = (await game.says(game.gm, "gm review")).split("Orders of")[0]
    assert "Private to Spartans" in pressing  # 10 Metals for the hull leave too few for the upgrade
    assert "Delos" in pressing
    assert "I send a spy" in pressing


async def test_amending_redrafts_with_the_same_dice_and_tells_only_that_player(game):
    await game.prepare_battle()
    await game.slash(game.ann, "upgrade", planet="Athens")
    await game.draft()
    rolls, stale = await draft_rolls(game), last(await game.slash(game.gm, "gm review"))
    order = "design Gift corvette lasers 1"
    await game.slash(game.gm, "gm amend", seat="Athenians", strike=2, order=order)

    assert rolls
    assert await draft_rolls(game) == rolls
    assert "dealt with" in said(await game.gm.click(stale, label="Approve"))
    await game.slash(game.gm, "gm approve")
    assert (await game.view("Athenians"))["planets"]["Athens"]["skydock"] == 3
    assert 'struck "upgrade Athens"' in await game.says(game.ann, "report")
    others_log = await game.says(game.bob, "game log")
    assert "amended the orders of Athenians" in others_log
    assert "upgrade" not in others_log


async def test_narration_opens_the_digest_and_outlasts_a_redraft(game):
    await game.draft()
    form = await game.slash(game.gm, "gm narrate")
    await game.gm.submit_modal(form, {"text": "A comet crosses the *Aegean*."})
    await game.slash(game.gm, "gm amend", seat="Spartans", order="upgrade Sparta")
    await game.slash(game.gm, "gm approve")
    [digest] = game.posts("### Turn 1\n")
    assert on_screen(digest.content).splitlines()[1] == "A comet crosses the *Aegean*."
    assert "comet" in await game.says(game.eve, "game chronicle")


async def test_a_request_is_answered_in_private_with_effects(game):
    await game.slash(game.ann, "request", text="I raid the treasury")
    assert await game.suggestions(game.gm, "gm answer", "request") == ["1"]
    await game.slash(game.gm, "gm answer", request="1", text="You find silver", effects=GRANT)

    assert await game.stock("Athenians") == (39 + 7, 19)
    assert "You find silver" in await game.says(game.ann, "report")
    assert not game.posts("made a change")
    assert "gm made a change.\n" in await game.says(game.bob, "game log")
    everything_bob_has = (
        await game.says(game.bob, "game log") + (await game.export(game.bob)).decode()
    )
    for secret in ("treasury", "silver", "answer"):
        assert secret not in everything_bob_has
        assert not game.posts(secret)
    assert "No request 1" in await game.says(game.gm, "gm answer", request="1", text="Again")


async def test_a_public_answer_keeps_the_request_private(game):
    await game.slash(game.ann, "request", text="I bribe the oracle")
    await game.slash(game.gm, "gm answer", request="1", text="The oracle speaks", public=True)
    assert game.posts("The oracle speaks")
    assert not game.posts("bribe")


async def test_edits_are_made_whole_or_not_at_all(game):
    refused = await game.says(game.gm, "gm edit", change=f"{GRANT}; nonsense", reason="prize")
    assert "Nothing was changed" in refused
    assert await game.stock("Athenians") == (39, 19)
    await game.slash(game.gm, "gm edit", change=GRANT, reason="best story")
    assert "best story" in await game.says(game.bob, "game log")
    assert not game.posts(GRANT)


async def test_an_edit_during_review_reaches_the_draft(game):
    await game.draft()
    await game.slash(game.gm, "gm edit", change=GRANT, reason="owed")
    await game.slash(game.gm, "gm approve")
    assert await game.stock("Athenians") == (39 + 7 + 9, 19 + 9)


async def test_a_seated_gms_edits_are_announced_in_full_and_tell_no_secret(stage):
    game = CampaignTable(stage)
    game.bob = game.gm
    await game.begin()
    answer = await game.says(game.gm, "gm edit", change=GRANT, reason="fair")
    assert game.posts(GRANT)
    assert "46" not in answer
    probe = "take Athenians 500 metals"
    assert "46" not in await game.says(game.gm, "gm edit", change=probe, reason="curious")
    assert game.posts(probe)


async def test_a_house_rule_is_announced_and_starts_next_turn(game):
    await game.slash(game.gm, "gm options", options="upgrade_cost=1")
    assert game.posts("house rule")
    await game.slash(game.bob, "upgrade", planet="Sparta")
    await game.finish_turn()
    assert await game.stock("Spartans") == (16 - 12 + 9, 16 - 12 + 9)
    await game.slash(game.bob, "upgrade", planet="Sparta")
    await game.finish_turn()
    assert await game.stock("Spartans") == (13 - 9 + 12, 13 - 9 + 12)
    explained = await game.says(game.ann, "rules", topic="upgrade")
    assert all(mark in explained for mark in ("Printed rule", "Our ruling", "upgrade_cost=1"))


async def test_a_rollback_asks_first_restores_the_turn_and_loses_no_history(game):
    await game.slash(game.ann, "move", what="Owl", to="Delos")
    opening = await game.view("Athenians")
    await game.finish_turn()
    await game.slash(game.ann, "colonize", planet="Delos", ship="Owl")
    await game.finish_turn()
    await game.slash(game.gm, "gm admit", member=game.eve, name="Thebans")

    question = await game.slash(game.gm, "gm rollback", turn=1, reason="wrong map, sorry")
    assert (await game.match()).turn == 3
    confirmation = last(question).message
    await choose(game.gm, confirmation, "Roll back")

    now = await game.view("Athenians")
    assert (now["turn"], now["ships"]["Owl"]) == (1, opening["ships"]["Owl"])
    assert "Thebans" in now["nations"]
    assert "move Owl to Delos" in await game.says(game.ann, "orders")
    assert game.posts("wrong map, sorry")
    await game.slash(game.eve, "ready")
    await game.finish_turn()
    assert "None yet" in await game.says(game.ann, "orders")
    log = json.loads(await game.export(game.gm))["log"]
    assert [entry["turn"] for entry in log if entry["deed"] == "resolve"] == [1, 2, 1]


async def test_a_pause_stops_the_clock_but_not_the_orders(game):
    await game.slash(game.gm, "gm pause", reason="holidays")
    assert "Saved" in await game.says(game.ann, "upgrade", planet="Athens")
    await game.reach_deadline()
    assert (await game.match()).phase is Phase.OPEN
    await game.slash(game.gm, "gm resume")
    assert (await game.match()).deadline > game.stage.clock.now
    await game.slash(game.gm, "gm resolve")
    assert (await game.match()).phase is Phase.DRAFT


async def test_resuming_never_takes_back_an_extension(game):
    await game.slash(game.gm, "gm extend", by="2 weeks")
    promised = (await game.match()).deadline
    await game.slash(game.gm, "gm pause")
    await game.slash(game.gm, "gm resume")
    assert (await game.match()).deadline == promised


async def test_a_paused_game_can_still_be_redrafted(game):
    await game.draft()
    await game.slash(game.gm, "gm pause")
    await game.slash(game.gm, "gm amend", seat="Spartans", order="upgrade Sparta")
    assert "upgrade Sparta" in await game.says(game.gm, "gm review")


async def test_a_role_can_be_co_gm_and_a_game_can_be_handed_over(game):
    staff = game.stage.guild.create_role("Staff")
    helper = game.stage.guild.add_member(game.stage.env.create_user("helper"), roles=[staff])
    await game.slash(game.gm, "gm team", add=staff)
    assert "no draft yet" in await game.says(helper, "gm review")

    assert "needs a member" in await game.says(game.gm, "gm team", remove=game.gm)
    await game.slash(game.gm, "gm team", add=game.eve, remove=game.gm)
    assert "Only a GM" in await game.says(game.gm, "gm review")
    await game.slash(game.stage.manager, "gm team", add=game.gm)
    assert len(game.posts("a GM")) == 4


async def test_a_late_joiner_asks_and_the_gm_admits(game):
    await game.finish_turn()
    await game.slash(game.eve, "game join", name="Thebans, Ltd")
    await choose(game.gm, game.posts("asks to join")[0], "Admit")
    planets = (await game.view("Thebans, Ltd"))["planets"].values()
    assert any(planet["owner"] == "Thebans, Ltd" for planet in planets)
    assert "no war until turn 5" in await game.says(
        game.bob, "diplomacy", stance="war", nation="Thebans, Ltd"
    )


async def test_pirates_are_played_by_the_computer(game):
    await game.slash(
        game.gm, "gm edit", change="add pirates Corsairs at Delos", reason="a new threat"
    )
    assert "The computer for Corsairs" in on_screen(game.header.content)
    await game.draft()
    assert "Orders of Corsairs**\n1." in await game.says(game.gm, "gm review")


async def test_ending_the_game_reveals_the_dice_and_opens_the_archive(game):
    await choose(game.gm, last(await game.slash(game.gm, "gm end", winner="spartans")), "End")
    assert game.posts("awards it to Spartans")
    export = json.loads(await game.export(game.eve))
    assert export["kind"] == "archive"
    assert all(seal["secret"] for seal in export["dice"])
    assert "is over" in await game.says(game.ann, "upgrade", planet="Athens")


async def test_an_archive_moves_a_campaign(game):
    await game.finish_turn()
    archive = await game.export(game.gm)
    answer = said(await game.eve.slash(game.stage.lounge, "game import", file=("a.json", archive)))
    assert "game 2" in answer
    stock, game.id = await game.stock("Spartans"), 2
    await game.slash(game.eve, "gm resume")
    assert await game.stock("Spartans") == stock
    assert "Saved" in await game.says(game.bob, "upgrade", planet="Sparta")


async def test_whoever_could_see_every_secret_cannot_take_a_seat(stage):
    game = CampaignTable(stage)
    game.ann = game.gm
    await game.begin()
    await game.slash(game.gm, "gm replace", seat="Athenians")
    await game.slash(game.gm, "gm team", add=game.eve, remove=game.gm)
    for member in (game.gm, game.eve):
        assert "every secret" in await game.says(
            game.eve, "gm replace", seat="Athenians", member=member
        )
        assert "every secret" in await game.says(game.eve, "gm admit", member=member, name="Troy")


async def test_a_lobby_that_was_called_off_has_nothing_to_show(stage):
    game = CampaignTable(stage)
    await game.create(game.gm)
    await choose(game.gm, last(await game.slash(game.gm, "gm end")), "End")
    for command in ("panel", "map", "game chronicle", "game export"):
        assert "has not started" in await game.says(game.gm, command)


async def test_reopening_a_finished_game_warns_that_its_secrets_are_out(game):
    await choose(game.gm, last(await game.slash(game.gm, "gm end")), "End")
    await choose(
        game.gm, last(await game.slash(game.gm, "gm rollback", turn=1, reason="x")), "Roll"
    )
    assert game.posts("read all its secrets")
    assert "ends the game" not in await game.says(game.ann, "game chronicle")
