"""Player-turns of many orders, with dice and hidden units, shown mostly on Olympica."""

import json

import pytest

from tests.bot.table import GameTable, choose, controls, last, on_screen, public, said
from tests.campaigns.games.ice_war.positions import scenario as raid_scenario
from tests.campaigns.games.ice_war.positions import stack


def position(phase="move"):
    units = [
        ("T1", "laser-tank", "un", "0502", False),
        ("H1", "heavy-infantry", "un", "0202", False),
        ("H2", "heavy-infantry", "un", "0302", False),
        ("W1", "infantry", "web", "0506", False),
        ("W2", "infantry", "web", "1009", True),
        ("G", "generator", "web", "1111", False),
    ]
    tables = (
        f'[[units]]\nid = "{id_}"\ntype = "{kind}"\nside = "{side}"\nhex = "{at}"\n'
        f"hidden = {json.dumps(hidden)}"
        for id_, kind, side, at, hidden in units
    )
    start = f'start = {{ turn = 1, side = "un", phase = "{phase}" }}'
    return "\n".join(
        ['game = "olympica"', start, '[map]\ncolumns = 12\nrows = 12\nfill = "clear"', *tables]
    )


async def begin(stage, scenario):
    """ann plays the U.N., and is to act; bob plays the Web."""
    board = GameTable(stage)
    await board.create(
        board.ann, game="olympica", side="un", file=("position.toml", scenario.encode())
    )
    await board.slash(board.bob, "game join")
    return board


@pytest.fixture
async def board(stage):
    return await begin(stage, position())


async def place_of(board, unit):
    return (await board.view("un"))["units"][unit]["hex"]


def everything_public(board):
    return [
        (post.content, post.edited_at, [c.custom_id for c in controls(post)])
        for post in public(board.post)
    ]


async def test_within_a_player_turn_the_board_is_edited_in_place(board):
    posts, before = len(board.posts()), await board.posts()[-1].attachments[0].read()
    await board.slash(board.ann, "move", what="H1", to="0204")
    await board.slash(board.ann, "move", what="H2", to="0303 0304")
    assert len(board.posts()) == posts
    shown = board.posts()[-1]
    assert "0204" in shown.content
    assert "0304" in shown.content
    assert await shown.attachments[0].read() != before

    while (await board.match()).acting == ("un",):
        await board.slash(board.ann, "done")
    assert board.posts()[-1].id != shown.id
    assert board.bob.mention in board.posts()[-1].content


async def test_undo_is_free_before_any_roll_and_spares_the_opponents_standing_orders(board):
    await board.slash(board.ann, "move", what="H1", to="0204")
    await board.slash(board.bob, "play", order="standing retreats ask")
    web_before = await board.view("web")
    assert "Took back" in said(await board.ann.click(board.posts()[-1], label="Undo"))
    assert await place_of(board, "H1") == "0202"
    assert (await board.view("web"))["standing"] == web_before["standing"]
    assert "taken back" in await board.says(board.bob, "game log")


async def test_a_secret_order_leaves_no_public_trace_and_spoils_no_menu(board):
    menu = last(await board.slash(board.ann, "play"))
    before, record = everything_public(board), await board.export(board.ann)
    requests = len(board.stage.env.http_requests)
    await board.slash(board.bob, "play", order="standing retreats ask")
    await board.slash(board.bob, "undo")

    assert everything_public(board) == before
    assert not [
        r for r in board.stage.env.http_requests[requests:] if r.path.startswith("/channels")
    ]
    assert await board.export(board.ann) == record
    assert "moved on" not in said(await choose(board.ann, menu, "H1"))


async def test_undo_across_a_roll_needs_consent_and_seals_new_dice(stage):
    board = await begin(stage, position("fire"))
    await board.slash(board.ann, "attack", target="W1", **{"with": "T1"})
    assert "3-1" in on_screen(board.posts()[-1].content)
    assert "consent" in await board.says(board.ann, "undo")
    await board.bob.click(board.posts("Dice were rolled")[0], label="Agree")

    assert await place_of(board, "W1") == "0506"
    assert len(board.posts("are sealed")) == 2
    assert [seal["secret"] for seal in json.loads(await board.export(board.ann))["dice"]] == [
        None,
        None,
    ]


async def test_a_batch_stops_at_a_roll_and_keeps_the_rest_to_hand(board):
    form = await board.slash(board.ann, "orders", write=True)
    batch = "move H1 0204\ndone\nattack W1 with T1\nmove H2 0304"
    stopped = await board.ann.submit_modal(form, {"text": batch})
    assert "situation has changed" in said(stopped)
    assert await place_of(board, "H1") == "0204"
    form = await board.ann.click(last(stopped), label="Edit and send again")
    assert form.modal["components"][0]["component"]["value"] == "move H2 0304"


async def test_a_batch_stops_at_an_illegal_order_and_an_unreadable_one_plays_nothing(board):
    assert "Nothing was played" in await board.says(
        board.ann, "play", order="move H1 0204; mvoe H2 0304"
    )
    assert await place_of(board, "H1") == "0202"
    stopped = await board.says(board.ann, "play", order="move H1 0204; move H2 0311; move T1 0503")
    assert "Stopped at" in stopped
    assert [await place_of(board, unit) for unit in ("H1", "T1")] == ["0204", "0502"]
    assert "move T1 0503" in await board.says(board.ann, "orders")


async def test_the_odds_come_before_the_attack(stage):
    board = await begin(stage, position("fire"))
    answer = await board.ann.click(board.posts()[-1], label="Play")
    for tap in ("T1", "W1"):
        answer = await choose(board.ann, last(answer), tap)
    assert "3-1" in said(answer)
    assert (await board.match()).position == 1


async def test_each_side_has_its_own_picture_and_spectators_get_the_public_one(board):
    async def picture(member):
        return await last(await board.slash(member, "map")).attachments[0].read()

    posted = await board.posts()[-1].attachments[0].read()
    assert await picture(board.eve) == posted
    assert await picture(board.bob) != posted
    assert "W2" in await board.says(board.bob, "panel")
    assert "W2" not in await board.says(board.ann, "panel")
    assert b"W2" not in await board.export(board.ann)


async def test_consent_takes_back_the_order_that_was_asked_about(stage):
    board = await begin(stage, position("fire"))
    await board.slash(board.ann, "play", order="attack W1 with T1")
    await board.slash(board.ann, "undo")
    await board.slash(board.ann, "play", order="standing retreats ask")
    await board.bob.click(board.posts("Dice were rolled")[0], label="Agree")
    assert await place_of(board, "W1") == "0506"
    assert len(board.posts("are sealed")) == 2


async def test_any_earlier_position_can_be_shown_without_counting_secret_orders(board):
    await board.slash(board.ann, "move", what="H1", to="0204")
    between = await board.posts()[-1].attachments[0].read()
    await board.slash(board.bob, "play", order="standing retreats ask")
    await board.slash(board.ann, "move", what="H2", to="0304")
    assert await last(await board.slash(board.eve, "map", back=1)).attachments[0].read() == between
    assert "2 steps" in await board.says(board.eve, "map", back=3)


async def test_the_header_is_left_alone_within_a_game_turn(board):
    before = len(board.stage.env.http_requests)
    await board.slash(board.ann, "move", what="H1", to="0204")
    await board.slash(board.ann, "done")

    paths = [request.path for request in board.stage.env.http_requests[before:]]
    assert not [path for path in paths if path.endswith(f"/messages/{board.header.id}")]


async def test_an_order_that_is_allowed_out_of_turn_shows_and_leaves_the_turn_where_it_was(stage):
    raid = raid_scenario(*stack("0503"), "us O outpost 0507 hidden")
    board = GameTable(stage)
    await board.create(board.ann, game="ice-war", side="esa", file=("raid.toml", raid.encode()))
    await board.slash(board.bob, "game join")
    await board.slash(board.bob, "play", order="reveal O")
    assert "Outpost O" in board.posts()[-1].content
    assert (await board.match()).acting == ("esa",)
    await board.slash(board.ann, "move", what="stack", to="0505")
    assert "located at 0505" in board.posts()[-1].content
