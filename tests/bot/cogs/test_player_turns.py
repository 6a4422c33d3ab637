"""A board game's player-turn, where undo, approval, the clock and an import meet."""

import json
from datetime import timedelta

import pytest

from campaigns.store.values import Phase
from tests.bot.desks.test_board_desk import scenario
from tests.bot.table import GameTable, choose, last, said

pytestmark = pytest.mark.slow

TANKS = scenario(
    "ogre",
    "defender",
    "move",
    [
        "O1 mark-iii attacker 1020",
        "CP command-post defender 1001",
        "T1 heavy-tank defender 0104",
        "T3 heavy-tank defender 1018",
    ],
)


async def begun(stage, game, side, text=None, **settings):
    """ann plays `side`, and bob the other."""
    board = GameTable(stage)
    file = {"file": ("position.toml", text.encode())} if text else {}
    await board.create(board.ann, game=game, side=side, gm=board.gm, **file)
    await board.slash(board.bob, "game join")
    await board.slash(board.gm, "gm settings", **settings)
    return board


async def play(board, member, *orders):
    for order in orders:
        await board.slash(member, "play", order=order)


async def finish_player_turn(board, member):
    for _ in range(5):
        if (await board.match()).phase is Phase.LIVE:
            await play(board, member, "done")
    assert (await board.match()).phase is Phase.HELD


async def agree(board, member, request):
    return said(await member.click(board.posts(request)[-1], label="Agree"))


async def hexes(board, seat):
    return {id: unit["hex"] for id, unit in (await board.view(seat))["units"].items()}


async def at_the_first_drop(stage):
    """When the U.N. ends this phase with a drop aimed, the Web is asked whether to shift it."""
    board = await begun(stage, "olympica", "un")
    await play(board, board.bob, "suggest", "done")
    await play(board, board.ann, "done")
    await play(board, board.bob, "done")
    return board


async def test_a_question_ends_no_player_turn(stage):
    board = await at_the_first_drop(stage)
    start = (await board.match()).position
    await board.slash(board.gm, "gm settings", approval="gm")
    await play(board, board.ann, "suggest", "done")
    assert (await board.match()).acting == ("web",)
    await play(board, board.bob, "done")
    await finish_player_turn(board, board.ann)

    await board.slash(board.gm, "gm reject")

    assert len(board.posts("please review")) == 1
    assert (await board.match()).position == start


async def test_the_computer_covers_for_a_late_player_through_a_question(stage):
    board = await at_the_first_drop(stage)
    await board.slash(board.gm, "gm settings", on_timeout="computer")
    await stage.wait((await board.match()).deadline)
    await play(board, board.bob, "standing retreats auto", "done")
    await stage.tick()
    match = await board.match()
    assert (match.turn, [seat.missed for seat in match.seats]) == (2, [0, 1])


async def test_the_computer_sets_up_for_both_late_sides(stage):
    await begun(stage, "ice-war", "us", on_timeout="computer")
    await stage.wait(timedelta(days=7))
    async with stage.referee.reading(1) as s:
        assert s.match.turn == 1


async def test_an_extension_outlasts_the_other_side_s_set_up(stage):
    board = await begun(stage, "ice-war", "us")
    await board.slash(board.gm, "gm extend", by="14 days")
    deadline = (await board.match()).deadline
    await play(board, board.bob, "force swarm", "done")
    match = await board.match()
    assert (match.acting, match.deadline) == (("us",), deadline)


async def test_a_rejection_goes_back_past_an_edit_and_keeps_what_was_not_the_mover_s(stage):
    board = await begun(stage, "ogre", "defender", TANKS, approval="gm")
    await play(board, board.ann, "move T1 0105")
    await play(board, board.bob, "standing overrun auto")
    await board.slash(board.gm, "gm edit", change="move T3 to 1017")
    await finish_player_turn(board, board.ann)
    standing = (await board.view("attacker"))["reserves"]

    await board.slash(board.gm, "gm reject")

    units = await hexes(board, "defender")
    assert (units["T1"], units["T3"]) == ("0104", "1017")
    assert (await board.view("attacker"))["reserves"] == standing
    assert standing["attacker"]["policy"] == "auto"
    await board.imported()


async def test_a_rejection_is_not_misled_by_an_edit_that_ends_the_held_game(stage):
    board = await begun(stage, "ogre", "defender", TANKS, approval="gm")
    await play(board, board.ann, "move T1 0105")
    await finish_player_turn(board, board.ann)
    await board.slash(board.gm, "gm edit", change="remove O1")
    await board.slash(board.gm, "gm reject")
    assert (await hexes(board, "defender"))["T1"] == "0104"


async def test_undo_by_consent_and_then_freely_spoils_neither_archive_nor_rejection(stage):
    board = await begun(stage, "ogre", "defender", TANKS, approval="gm")
    await play(board, board.ann, "move T1 0105", "done", "attack O1.main with T3")
    await board.slash(board.ann, "undo")
    await agree(board, board.bob, "take back")
    for _ in range(2):
        await board.slash(board.ann, "undo")
    await board.imported()

    await finish_player_turn(board, board.ann)
    await board.slash(board.gm, "gm reject")

    assert (await hexes(board, "defender"))["T1"] == "0104"


async def test_a_private_undo_changes_neither_a_request_nor_a_record(stage):
    board = await begun(stage, "ice-war", "us")
    await play(board, board.bob, "force swarm")
    await play(board, board.ann, "buy 1 outpost")
    await play(board, board.bob, "done")
    await board.slash(board.bob, "undo")
    force, record = await hexes(board, "esa"), json.loads(await board.export(board.bob))

    assert "Took back" in await board.says(board.ann, "undo")

    assert json.loads(await board.export(board.bob)) == record
    await agree(board, board.ann, "take back")
    assert await hexes(board, "esa") == force
    assert (await board.match()).acting == ("esa", "us")


async def test_a_suggested_set_up_is_new_after_a_rollback(stage):
    board = await begun(stage, "olympica", "un")
    await play(board, board.bob, "suggest")
    first = await hexes(board, "web")
    await play(board, board.bob, "done")
    await board.roll_back(1)
    assert "no order to take back" in await board.says(board.bob, "undo")
    await play(board, board.bob, "suggest")
    assert await hexes(board, "web") != first
    await board.imported()


@pytest.mark.parametrize("ends_the_game", [False, True])
async def test_a_held_player_turn_is_imported_as_held(stage, ends_the_game):
    units = ["O1 mark-iii attacker 1002", "CP command-post defender 1001"]
    text = scenario("ogre", "attacker", "fire", units)
    board = await begun(stage, "ogre", "attacker", text, approval="gm")
    await play(board, board.ann, *["attack CP with O1.main"] * ends_the_game)
    await finish_player_turn(board, board.ann)

    moved = await (await board.imported()).imported()
    await moved.slash(moved.gm, "gm reject")

    match = await moved.match()
    assert (match.phase, match.position) == (Phase.LIVE, 1)


async def test_a_break_is_answered_once_and_outlasts_an_import(stage):
    board = await begun(stage, "battle-for-olympus", "heroes")
    await board.slash(board.bob, "game pause", length="60 days")
    await board.ann.click(board.posts("proposes a pause")[0], label="Refuse")
    assert "answered already" in await agree(board, board.ann, "proposes a pause")

    await board.slash(board.bob, "game pause", length="30 days")
    await agree(board, board.ann, "proposes a pause")
    moved = await board.imported()
    await moved.slash(moved.gm, "gm resume")

    assert (await moved.match()).deadline == stage.clock.now + timedelta(days=30 + 7)


async def test_a_draw_offer_outlasts_its_maker_s_undo_but_not_their_seat(stage):
    board = await begun(stage, "ogre", "defender", TANKS)
    await play(board, board.ann, "move T1 0105")
    await board.slash(board.ann, "game draw")
    await board.slash(board.ann, "undo")
    assert (await board.match()).offer

    await board.slash(board.gm, "gm replace", seat="defender", member=board.eve)

    assert "lapsed" in await agree(board, board.bob, "offers a draw")


async def test_a_rematch_has_the_same_terms(stage):
    board = await begun(stage, "olympica", "web", approval="gm", on_timeout="computer")
    settings = (await board.match()).settings
    await choose(board.ann, last(await board.slash(board.ann, "game resign")), "Resign")
    [end] = board.posts("is over")
    assert "Victory for the U.N.\n" in end.content
    await board.imported()

    await board.ann.click(end, label="Rematch")

    board.id += 2
    assert (await board.match()).settings == settings


async def test_a_rematch_without_a_gm_waits_for_no_approval(stage):
    board, staff = await begun(stage, "olympica", "web"), stage.guild.create_role("Staff")
    judge = stage.guild.add_member(stage.env.create_user("judge"), roles=[staff])
    await board.slash(board.gm, "gm team", add=staff, remove=board.gm)
    assert "by the GM" in await board.says(judge, "gm settings", approval="gm")
    await choose(board.ann, last(await board.slash(board.ann, "game resign")), "Resign")

    await board.ann.click(board.posts("is over")[-1], label="Rematch")

    board.id += 1
    assert (await board.match()).settings.approve_after_hours == 0
