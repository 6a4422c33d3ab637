"""The digest, a battle's post, a nation's report and the chronicle."""

import pytest

from tests.bot.table import last, on_screen, public, said

LION = "add ship Lion cruiser lasers 5 ablative 5 for Athenians at Sparta"


async def conquest(game):
    """The Spartans lose their only ship, and then their home."""
    await game.slash(game.gm, "gm edit", change=LION)
    await game.slash(game.ann, "play", order="war Spartans; siege Sparta; move Owl to Aegean")
    await game.finish_turn()


async def test_a_report_leads_with_what_happened_to_me(game):
    await conquest(game)
    told = await game.says(game.bob, "report")
    places = [
        told.index(it) for it in ("ends here", "conquered Sparta", "Battle of", "declared war")
    ]
    assert places == sorted(places)
    assert "Gate" not in told


async def test_the_digest_is_one_message_in_the_order_of_the_turn(game):
    await conquest(game)
    [digest] = game.posts("Standings")
    places = [digest.content.index(it) for it in ("Diplomacy", "Battles", "Sieges", "Standings")]
    assert places == sorted(places)
    assert len(digest.attachments) == 1
    assert "Gate" not in digest.content
    assert "reached the Aegean Gate" in said(await game.eve.click(digest, label="All the news"))


@pytest.mark.slow
async def test_a_busy_turn_s_digest_is_still_one_message(game):
    fights = (
        f"add planet P{n} in Aegean resources 1/1; add ship A{n} frigate for Athenians at P{n}; "
        f"add ship B{n} corvette for Spartans at P{n}"
        for n in range(22)
    )
    for first, second in zip(fights, fights, strict=True):
        await game.slash(game.gm, "gm edit", change=f"{first}; {second}")
    await game.slash(game.ann, "diplomacy", stance="war", nation="Spartans")
    await game.finish_turn()
    [digest] = game.posts("Standings")
    assert digest.content.startswith("### Turn 1")
    assert "more lines in all the news" in digest.content


async def test_skirmishes_share_a_post_until_someone_wants_one(game):
    await game.slash(game.gm, "gm edit", change="planet Kythera owner Spartans")
    await conquest(game)
    _, battles = game.stage.forum.threads
    report = public(battles)[-1]
    assert on_screen(report.content).endswith("**Sparta has fallen to Athenians.**")
    assert "Only a GM" in said(await game.eve.click(report, label="Role-play at Sparta"))

    await game.bob.click(report, label="Role-play at Sparta")
    await game.slash(game.gm, "gm edit", change="add ship Rebel corvette for Spartans at Sparta")
    await game.finish_turn()
    assert "Rebel" in public(game.stage.forum.threads[2])[-1].content
    assert public(battles)[-1].id == report.id


@pytest.mark.slow
async def test_the_chronicle_has_chapters_and_reaches_the_end(game):
    await game.slash(game.ann, "play", order="move Owl to Delos colonize")
    for _ in range(5):
        await game.finish_turn()
    await conquest(game)

    answer = await game.slash(game.eve, "game chronicle")
    story = said(answer)
    assert "**The settling of the stars** · turns 1 to 5" in story
    assert "**The end of Spartans** · turn 6" in story
    assert "Athenians took Sparta from Spartans." in story
    assert story.endswith("the last nation standing.")
    assert "annals.txt" in [file.filename for file in last(answer).attachments]
