"""Board play in a post, shown on the simplest board game."""

import json
from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from campaigns.store.values import Phase
from tests.bot.table import GameTable, choose, controls, labels, last, said

BASIC = {"game": "battle-for-olympus", "options": "size=5 abilities=false"}


@pytest.fixture
async def board(stage):
    """5x5: ann's heroes stand on row 2, bob's creatures on row 4, and each side has 9 tokens."""
    board = GameTable(stage)
    await board.create(board.ann, opponent=board.bob, gm=board.gm, **BASIC)
    await board.bob.click(board.posts("challenges you")[0], label="Accept")
    return board


async def to_move(board):
    return (await board.match()).acting


async def test_a_challenge_is_for_its_member_alone(stage):
    board = GameTable(stage)
    await board.create(board.ann, opponent=board.bob, **BASIC)
    [challenge] = board.posts("challenges you")
    assert "taken" in said(await board.eve.click(challenge, label="Accept"))
    assert "not yours" in said(await board.ann.click(challenge, label="Decline"))
    await board.bob.click(challenge, label="Decline")
    await board.eve.click(board.header, label="Join")
    assert await to_move(board) == ("heroes",)


async def test_each_move_posts_a_new_picture_and_calls_the_next_player(board):
    before = board.posts("your move")[-1]
    await board.slash(board.ann, "move", what="a2", to="a3")
    after = board.posts("your move")[-1]
    assert board.bob.mention in after.content
    assert await after.attachments[0].read() != await before.attachments[0].read()
    assert await board.header.attachments[0].read() == await after.attachments[0].read()


async def test_autocomplete_offers_the_legal_moves(board):
    assert sorted(await board.suggestions(board.ann, "move", "to", what="c2")) == ["c1", "c3"]
    assert await board.suggestions(board.bob, "move", "what") == []


async def test_a_move_by_menus_needs_no_typing(board):
    under_the_board = board.posts("your move")[-1]
    assert "not yours" in said(await choose(board.bob, under_the_board, "c2"))
    redrawn = board.posts("your move")[-1]
    assert controls(redrawn)[0].options[0].value != controls(under_the_board)[0].options[0].value
    selected = await choose(board.ann, redrawn, "c2")
    assert last(selected).ephemeral
    assert last(selected).attachments
    await choose(board.ann, last(selected), "c3")
    assert await to_move(board) == ("creatures",)


async def test_a_click_on_an_old_board_makes_no_move(board):
    old_menu = last(await choose(board.ann, board.posts("your move")[-1], "c2"))
    old_board = board.posts("your move")[-1]
    await board.slash(board.ann, "move", what="a2", to="a3")
    await board.slash(board.bob, "move", what="a4", to="a5")
    position = (await board.match()).position
    assert not controls(next(it for it in board.posts() if it.id == old_board.id))
    assert "out of date" in said(await choose(board.ann, old_menu, "c3"))
    assert (await board.match()).position == position


@pytest.mark.parametrize(
    ("who", "order"), [("ann", "move a2 b3"), ("ann", "move a4 a5"), ("bob", "move a4 a5")]
)
async def test_an_illegal_move_changes_nothing(board, who, order):
    posts = len(board.posts())
    assert await board.says(getattr(board, who), "play", order=order)
    assert ((await board.match()).position, len(board.posts())) == (1, posts)


async def test_undo_after_the_turn_has_passed_needs_consent_and_is_logged(board):
    opening = await board.view("heroes")
    await board.slash(board.ann, "move", what="a2", to="a3")
    assert "consent" in await board.says(board.ann, "undo")
    [request] = board.posts("take back")
    assert "your opponent" in said(await board.ann.click(request, label="Agree"))
    assert await to_move(board) == ("creatures",)

    await board.bob.click(request, label="Agree")
    assert await board.view("heroes") == opening
    assert "with the consent of bob" in await board.says(board.eve, "game log")
    assert "lapsed" in said(await board.bob.click(request, label="Agree"))
    assert "no order to take back" in await board.says(board.ann, "undo")


async def test_a_request_to_undo_lapses_when_the_opponent_moves(board):
    await board.slash(board.ann, "move", what="a2", to="a3")
    await board.slash(board.ann, "undo")
    await board.slash(board.bob, "move", what="a4", to="a5")
    assert "lapsed" in said(await board.bob.click(board.posts("take back")[0], label="Agree"))


async def test_a_draw_offer_outlasts_its_makers_move(board):
    await board.slash(board.ann, "game draw")
    await board.slash(board.ann, "move", what="a2", to="a3")
    await board.bob.click(board.posts("offers a draw")[0], label="Agree")
    assert (await board.match()).result.winner is None


async def test_resigning_ends_the_game_with_a_replay_and_a_rematch(board):
    await board.slash(board.ann, "move", what="a2", to="a3")
    await board.slash(board.bob, "move", what="b4", to="b5")
    await choose(board.ann, last(await board.slash(board.ann, "game resign")), "Resign")
    assert (await board.match()).result.winner == "creatures"
    assert all(seal["secret"] for seal in json.loads(await board.export(board.eve))["dice"])

    [ending] = board.posts("is over")
    film = last(await board.eve.click(ending, label="Watch the replay")).attachments[0]
    assert Image.open(BytesIO(await film.read())).n_frames == 3
    assert "you play the heroes" in said(await board.bob.click(ending, label="Rematch"))
    assert "already been offered" in said(await board.ann.click(ending, label="Rematch"))
    board.id = 2
    assert board.ann.mention in board.posts("challenges you")[0].content


async def test_an_earlier_position_can_be_shown(board):
    first = await board.posts("your move")[-1].attachments[0].read()
    await board.slash(board.ann, "move", what="a2", to="a3")
    await board.slash(board.bob, "move", what="a4", to="a5")
    assert await last(await board.slash(board.eve, "map", turn=1)).attachments[0].read() == first
    assert "Choose a turn" in await board.says(board.eve, "map", turn=9)


async def test_time_runs_out_after_a_reminder_with_the_stated_result(board):
    assert "7 days. A player who runs out loses" in board.header.content
    assert "Your move" in await board.says(board.ann, "game list")
    assert "Your move" not in await board.says(board.bob, "game list")
    await board.stage.wait(timedelta(days=6))
    assert board.posts(": your move.")
    await board.stage.wait(timedelta(days=1))
    assert (await board.match()).result.winner == "creatures"


async def test_the_computer_can_cover_for_a_late_player_twice(board):
    await board.slash(board.gm, "gm settings", on_timeout="computer")
    for move in ("a4 a5", "b4 b5"):
        await board.stage.wait(timedelta(days=7))
        assert await to_move(board) == ("creatures",)
        await board.slash(board.bob, "play", order=f"move {move}")
    await board.stage.wait(timedelta(days=7))
    assert "Time has run out" in (await board.match()).result.reason


async def test_the_computer_answers_at_once_and_allows_an_undo(stage):
    board = GameTable(stage)
    await board.create(board.ann, computer=True, side="creatures", **BASIC)
    assert await to_move(board) == ("creatures",)
    before = await board.view("creatures")
    piece = (await board.suggestions(board.ann, "move", "what"))[0]
    to = (await board.suggestions(board.ann, "move", "to", what=piece))[0]
    await board.slash(board.ann, "move", what=piece, to=to)
    assert (await board.match()).position == 4
    await choose(board.ann, last(await board.slash(board.ann, "undo")), "Take it all back")
    assert await board.view("creatures") == before


async def test_a_gm_can_require_approval_of_each_player_turn(board):
    await board.slash(board.gm, "gm settings", approval="gm")
    opening = await board.view("heroes")
    await board.slash(board.ann, "move", what="a2", to="a3")
    assert "approval" in await board.says(board.bob, "move", what="a4", to="a5")
    review = last(await board.gm.click(board.posts("please review")[0], label="Review"))
    assert labels(review) == ["Approve", "Reject"]
    question = last(await board.gm.click(review, label="Reject"))
    assert await board.view("heroes") != opening
    await board.gm.click(question, label="Reject the turn")
    assert await board.view("heroes") == opening

    await board.slash(board.ann, "move", what="b2", to="b3")
    await board.slash(board.gm, "gm approve")
    assert ((await board.match()).phase, await to_move(board)) == (Phase.LIVE, ("creatures",))


async def test_a_gm_can_edit_roll_back_and_adjudicate(board):
    opening = await board.view("heroes")
    await board.slash(board.ann, "move", what="a2", to="a3")
    assert "is made" in await board.says(board.gm, "gm edit", change="remove e4", reason="handicap")
    assert board.posts("handicap")[0].attachments
    assert "GM has changed" in await board.says(board.ann, "undo")
    await choose(
        board.gm, last(await board.slash(board.gm, "gm rollback", turn=1, reason="x")), "Roll"
    )
    assert await board.view("heroes") == opening
    await choose(board.gm, last(await board.slash(board.gm, "gm end", winner="heroes")), "End")
    assert (await board.match()).result.winner == "heroes"


async def test_campaign_commands_are_refused_plainly(board):
    for command, options in [
        ("ready", {}),
        ("upgrade", {"planet": "a1"}),
        ("request", {"text": "x"}),
    ]:
        assert "for campaigns" in await board.says(board.ann, command, **options)
    assert "no ships" in await board.says(board.ann, "design")
