"""The GM's desk, help, and creating a campaign, by taps."""

from datetime import timedelta

from tests.bot.table import CampaignTable, labels, last, said
from tests.bot.thumb import Thumb


async def reviewing(game):
    await game.draft()
    return Thumb(game.gm, await game.gm.click(game.post.last_message, label="Review"))


async def test_strike_amend_narrate_and_approve(game):
    await game.slash(game.ann, "play", order="move Owl to Delos; upgrade Athens")
    desk = await reviewing(game)
    await desk.tap("Athenians", "2. upgrade")
    await desk.tap("Athenians")
    await desk.fill("Add an order", text="move Owl to Kythera")
    await desk.fill("Narrate", text="**Storms** over *Delos* @everyone `x` **open")
    await desk.tap("Approve")

    view = await game.view("Athenians")
    assert (view["planets"]["Athens"]["skydock"], view["ships"]["Owl"]["at"]) == (3, "Laconia")
    digest = game.posts("Storms")[0].content
    assert "**Storms** over *Delos* @\u200beveryone \\`x\\` \\*\\*open" in digest


async def test_a_request_is_asked_and_answered(game):
    player = await Thumb.at_the_desk(game, game.ann)
    await (await player.tap("More")).fill("Ask the GM", text="May I spy?")
    desk = await (await Thumb.at_the_desk(game, game.gm)).tap("Requests")
    assert "May I spy?" in desk.text
    await desk.fill("Answer 1", text="You may.", effects="grant Athenians 1 metals")
    assert "You may." in (await player.tap("Desk", "My report")).text
    assert await game.stock("Athenians") == (40, 19)


async def test_everyday_edits_and_the_clock(game):
    desk = await (await Thumb.at_the_desk(game, game.gm)).tap("Edits")
    await desk.fill("Resources", nation="Spartans", amounts="4/0")
    await desk.fill("A planet", planet="Delos", owner="Spartans", skydock="2")
    assert await game.stock("Spartans") == (20, 16)
    assert (await game.view("Spartans"))["planets"]["Delos"]["skydock"] == 2
    await desk.tap("Back", "Time and approval", "Resolve now")
    assert "Approve" in desk.buttons


async def test_one_more_day_tapped_twice_is_one_day(game):
    deadline = (await game.match()).deadline
    desks = [await (await Thumb.at_the_desk(game, game.gm)).tap("Time and approval") for _ in "12"]
    for desk in desks:
        await desk.tap("One more day")
    assert (await game.match()).deadline == deadline + timedelta(days=1)


async def test_a_seated_gm_approves_blind(stage):
    game = CampaignTable(stage)
    game.gm = game.ann
    await game.begin()
    await game.slash(game.bob, "move", what="Spear", to="Kythera")
    desk = await reviewing(game)
    assert "blind" in desk.text
    assert "Approve" in desk.buttons
    assert not desk.items()


async def test_a_player_cannot_open_the_gm_s_desk(game):
    await game.draft()
    assert "Only a GM" in said(await game.ann.click(game.post.last_message, label="Review"))


async def test_help_leads_to_a_new_campaign_and_its_desk_starts_it(stage):
    game = CampaignTable(stage)
    helped = await game.gm.slash(stage.lounge, "help")
    form = await game.gm.click(last(helped), label="New campaign")
    answers = {"name": "Aegean", "schedule": "manual", "options": ["computer=hard"]}
    created = await game.gm.submit_modal(form, answers)
    game.id = 1
    await game.slash(game.ann, "game join", name="Hellas")
    desk = Thumb(game.gm, await game.gm.click(last(created), label="Open my desk"))
    await desk.tap("Start with 2 computers")
    view = await game.view("Hellas")
    assert (len(view["nations"]), view["options"]["computer"]) == (3, "hard")


async def test_help_says_what_to_do_next_in_a_few_lines(game):
    helped = await game.slash(game.ann, "help")
    assert "You play Athenians" in said(helped)
    assert len(said(helped).splitlines()) <= 4
    assert labels(last(helped)) == ["My desk", "Commands and notation"]
    assert "colonize PLANET" in said(
        await game.ann.click(last(helped), label="Commands and notation")
    )
    await game.draft()
    assert "waits for your approval" in await game.says(game.gm, "help")
