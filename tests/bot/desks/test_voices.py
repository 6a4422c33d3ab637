"""Letters, proclamations, faces and marked posts."""

import pytest

from campaigns.core.events import PUBLIC
from tests.bot.table import CampaignTable, choose, last, said
from tests.bot.thumb import Thumb, fields_of

MARK = "Mark for the chronicle"


async def test_a_conversation_by_taps(game):
    ann = await (await Thumb.at_the_desk(game, game.ann)).tap("Letters", "Write a letter")
    assert "A GM without a seat can read" in ann.text
    to = [it["value"] for it in fields_of(ann.result)[0]["options"] if it["label"] == "Spartans"]
    await game.ann.submit_modal(ann.result, {"to": to, "text": "**Peace?**\n# <@1>"})
    bob = await (await Thumb.at_the_desk(game, game.bob)).tap("Letters (1 new)", "Athenians")
    assert "**Peace?**\n# <@1>" in bob.text
    await bob.fill("Reply", text="Never.")
    assert "Letters" in (await bob.tap("Desk")).buttons
    assert "Never." in (await ann.tap("Desk", "Letters (1 new)", "Spartans")).text


async def test_a_long_conversation_is_read_page_by_page(game):
    for word in ("First", "Second"):
        await game.slash(game.ann, "letter", to="spartans", text=word + "_" * 1490)
    bob = await Thumb(game.bob, await game.slash(game.bob, "letter")).tap("Athenians")
    assert "Second" + "_" * 1490 in bob.text
    assert "First" + "_" * 1490 in (await bob.tap("Earlier")).text


async def test_a_letter_comes_by_dm_if_asked_and_outlasts_a_rollback(game):
    await game.slash(game.bob, "game notify", by_dm=True)
    await game.finish_turn()
    await game.draft()
    await game.slash(game.ann, "letter", to="Spartans", text="While the GM reads.")
    assert "While the GM reads." in game.bob.user.dm_channel.history()[-1].content
    await game.roll_back(1)
    assert "While the GM reads." in await game.says(game.bob, "letter")
    assert "While the GM reads." not in await game.says(game.bob, "report")


@pytest.mark.parametrize("to", ["Spartans and the GM", "spartans & gm", "Spartans, GM"])
async def test_a_letter_goes_to_a_list_as_people_write_one(game, to):
    sent = await game.says(game.ann, "letter", to=to, text="Hello")
    assert "Your letter to Spartans and the GM is sent" in sent


@pytest.mark.parametrize("name", ["GM", "the gm"])
async def test_nobody_can_join_as_the_gm(stage, name):
    game = CampaignTable(stage)
    await game.create(game.gm)
    assert "would be taken for the GM" in await game.says(game.ann, "game join", name=name)


async def test_a_letter_to_the_gm_never_reaches_a_nation_of_that_name(game):
    async with game.stage.referee.writing(game.id) as s:
        s.seat("Athenians").name = "GM"
    assert "letter to the GM is sent" in await game.says(game.bob, "letter", to="GM", text="Psst")
    assert (await game.match()).unread.get("GM", ()) == ()


async def test_what_was_typed_in_a_refused_form_comes_back(game):
    desk = await (await Thumb.at_the_desk(game, game.ann)).tap("Nations", "Spartans", "Treaties")
    words = "No raids."
    await desk.fill("Offer a treaty", text=words, until="soon")
    assert "is a number" in desk.text
    assert words in said(desk.result)


async def test_a_face_is_set_by_taps_and_outlasts_a_rollback(game):
    await game.finish_turn()
    desk = await (await Thumb.at_the_desk(game, game.ann)).tap("Nations", "My nation")
    await desk.fill("Change it", colour="pink", motto="Owls; always # wise", factbook="We *think*.")
    await game.slash(game.ann, "planet", planet="Athens", name="Acropolis", description="Marble.")
    await game.finish_turn()
    card = await game.slash(game.bob, "nation", name="athenians")
    assert "We *think*." in said(card)
    assert "Owls; always # wise" in last(card).attachments[0].description
    await game.roll_back(1)
    view = await game.view(PUBLIC)
    assert view["nations"]["Athenians"]["face"]["colour"] == "pink"
    assert view["planets"]["Athens"]["description"] == "Marble."


async def test_a_proclamation_is_posted_with_the_card_and_chronicled(game):
    await game.slash(game.ann, "proclaim", text="Hear us, @everyone")
    [post] = game.posts("A proclamation of Athenians")
    assert (len(post.attachments), post.mention_everyone) == (1, False)
    assert 'Athenians proclaimed: "Hear us, @everyone"' in await game.says(
        game.eve, "game chronicle"
    )


async def test_a_post_is_marked_for_the_chronicle_and_taken_out_again(game):
    speech = await game.bob.send(game.post, "With your shield, or on it.")
    assert "Only a GM" in said(await game.eve.context_menu(game.post, MARK, speech))
    await game.ann.context_menu(game.post, MARK, speech)
    chronicle = await game.says(game.eve, "game chronicle")
    assert 'bob wrote: "With your shield, or on it."' in chronicle
    assert f"/{game.post.id}/{speech.id}" in chronicle
    await game.bob.context_menu(game.post, MARK, speech)
    assert "shield" not in await game.says(game.eve, "game chronicle")


async def test_nothing_from_outside_the_game_is_marked(game):
    chat = await game.bob.send(game.stage.lounge, "Private gossip")
    assert "Only what is written" in said(
        await game.ann.context_menu(game.stage.lounge, MARK, chat)
    )


async def test_the_chronicle_and_the_log_show_no_raw_markup(game):
    await game.slash(game.gm, "story prepare", turn=1, words="A **comet** falls.")
    await game.draft()
    assert "A comet falls." in await game.says(game.gm, "gm review")
    await game.slash(game.gm, "gm approve")
    assert "A comet falls." in await game.says(game.eve, "game log")
    speech = await game.bob.send(game.post, "Look up <:smile:123456789012345678>")
    await game.ann.context_menu(game.post, MARK, speech)
    assert '"Look up :smile:"' in await game.says(game.eve, "game chronicle")


async def test_a_report_on_the_desk_ends_each_list_before_the_next_heading(game):
    await game.slash(game.ann, "upgrade", planet="Athens")
    await game.finish_turn()
    desk = await (await Thumb.at_the_desk(game, game.ann)).tap("My report")
    assert "\n\n**Your ledger**" in desk.text


async def test_anyone_reads_the_letters_once_the_game_is_over(game):
    await game.slash(game.ann, "letter", to="GM", text="My confession")
    for reader in (game.bob, game.eve):
        assert "My confession" not in await game.says(reader, "letter")

    await choose(game.gm, last(await game.slash(game.gm, "gm end")), "End the game")

    for reader in (game.bob, game.eve):
        desk = await (await Thumb.at_the_desk(game, reader)).tap("Letters", "Athenians")
        assert "My confession" in desk.text
