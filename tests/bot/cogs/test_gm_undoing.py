"""A rejection and a rollback give back what they promise, and the bot says how things stand."""

import pytest

from tests.bot.table import last, said


@pytest.mark.parametrize("how", ["reject", "rollback"])
async def test_players_get_back_what_they_wrote(game, how):
    await game.slash(game.ann, "move", what="Owl", to="Delos")
    await game.draft()
    await game.slash(game.gm, "gm amend", seat="Athenians", strike=1, order="upgrade Athens")

    if how == "reject":
        await game.slash(game.gm, "gm reject")
    else:
        await game.slash(game.gm, "gm approve")
        await game.roll_back()

    orders = await game.says(game.ann, "orders")
    assert ("move Owl to Delos" in orders, "upgrade" in orders) == (True, False)
    await game.draft()
    assert "upgrade Athens" not in await game.says(game.gm, "gm review")


async def test_reject_asks_first_and_keeps_the_narration(game):
    await game.draft()
    await game.gm.submit_modal(await game.slash(game.gm, "gm narrate"), {"text": "A comet"})
    review = last(await game.slash(game.gm, "gm review"))

    question = last(await game.gm.click(review, label="Reject"))
    assert not game.posts("rejected")
    await game.gm.click(question, label="Reject the turn")
    await game.finish_turn()

    assert game.posts("rejected")
    assert "A comet" in game.posts("### Turn 1\n")[0].content


async def test_a_rollback_reopens_the_request_whose_reward_it_removes(game):
    stock = await game.stock("Athenians")
    await game.slash(game.ann, "request", text="A gift")
    await game.slash(
        game.gm, "gm answer", request="1", text="Yes", effects="grant Athenians 9 metals"
    )
    await game.finish_turn()

    await game.roll_back()

    assert await game.stock("Athenians") == stock
    assert "Request 1 from Athenians: A gift" in await game.says(game.gm, "gm review")
    assert "is undone" in await game.says(game.ann, "report")


async def test_an_amendment_replaces_the_ships_earlier_move(game):
    await game.slash(game.ann, "move", what="Owl", to="Delos")
    await game.draft()

    told = await game.says(game.gm, "gm amend", seat="Athenians", order="move Owl to Sparta")

    assert 'struck "move Owl to Delos" and added "move Owl to Sparta"' in told
    review = await game.says(game.gm, "gm review")
    assert ("Owl to Sparta" in review, "move Owl to Delos" in review) == (True, False)


@pytest.mark.parametrize("command", ["panel", "map"])
async def test_locked_orders_are_not_called_open(game, command):
    await game.draft()

    shown = said(await game.slash(game.ann, command))

    assert ("orders are locked" in shown, "are open" in shown) == (True, False)


async def test_a_receipt_says_whose_news_each_line_is(game):
    change = "grant Athenians 1 metals; grant Spartans 2 metals"

    receipt = await game.says(game.gm, "gm edit", change=change)

    assert "Private to Athenians" in receipt
    assert "Private to Spartans" in receipt


async def test_the_log_parts_reasons_from_events_and_marks_what_was_undone(game):
    await game.slash(game.gm, "gm edit", change="grant Athenians 1 metals", reason="a windfall")
    await game.finish_turn()
    await game.roll_back()
    await game.slash(game.gm, "gm edit", change="grant Athenians 2 metals", reason="a harvest")

    log = (await game.says(game.ann, "game log")).splitlines()

    [windfall], [harvest] = ([x for x in log if why in x] for why in ("windfall", "harvest"))
    assert ("undone" in windfall, "undone" in harvest) == (True, False)
    assert harvest.endswith("a harvest")


async def test_an_import_takes_an_amendment_out_of_the_report_with_its_draft(game):
    await game.slash(game.ann, "play", order="move Owl to Delos")
    await game.draft()
    await game.slash(game.gm, "gm amend", seat="Athenians", strike=1)
    game = await game.imported()
    await game.slash(game.gm, "gm resume")
    await game.finish_turn()

    assert (await game.view("Athenians"))["ships"]["Owl"]["at"] == "Delos"
    assert "The GM struck" not in await game.says(game.ann, "report", turn=1)
    assert game.posts("Reports by direct message are off")
    await game.imported()
