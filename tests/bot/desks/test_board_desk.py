"""The hex games by thumb. A button counts as one tap, and a menu's item as two."""

import json
from random import Random

import pytest

from tests.bot.table import GameTable, choose, controls, last, on_screen, public, said
from tests.bot.thumb import Thumb


def scenario(game, side, phase, units, size=20):
    """Each unit is an id, a type, a side and a hex, and perhaps the word hidden."""
    keys = ("id", "type", "side", "hex")
    rows = (
        "{"
        + ", ".join(f'{key} = "{it}"' for key, it in zip(keys, unit.split(), strict=False))
        + ", hidden = true" * unit.endswith("hidden")
        + "}"
        for unit in units
    )
    return "\n".join(
        [
            f'game = "{game}"',
            f'start = {{ turn = 1, side = "{side}", phase = "{phase}" }}',
            f'map = {{ columns = {size}, rows = {size}, fill = "clear" }}',
            f"units = [{', '.join(rows)}]",
        ]
    )


async def begin(stage, game, side, text=None, **options):
    board = GameTable(stage)
    file = {"file": ("position.toml", text.encode())} if text else {}
    await board.create(board.ann, game=game, side=side, **file, **options)
    if not options.get("computer"):
        await board.slash(board.bob, "game join")
    return board


async def at_the_desk(board, member=None):
    member = member or board.ann
    return Thumb(member, await member.click(board.posts()[-1], label="Play"))


async def given(board):
    log = json.loads(await board.export(board.ann))["log"]
    return [entry["text"] for entry in log if entry["deed"] == "order" and entry["text"]]


async def rolls(board):
    async with board.stage.referee.reading(board.id) as s:
        return sum(len(it.rolls) for it in await s.history.entries() if it.deed == "order")


COLUMNS = range(2, 20, 3)
LINE = [
    *(f"H{n} heavy-infantry un {column:02}05" for n, column in enumerate(COLUMNS, 1)),
    *(f"H{n} heavy-infantry un {column:02}02" for n, column in enumerate(COLUMNS[:4], 7)),
    *(f"L{n} light-infantry un {column:02}02" for n, column in enumerate(COLUMNS[4:], 1)),
    *(f"W{n} infantry web {column:02}07" for n, column in enumerate(COLUMNS, 1)),
    "G generator web 1019",
]


@pytest.fixture
async def olympica(stage):
    return await begin(stage, "olympica", "un", scenario("olympica", "un", "move", LINE))


@pytest.mark.slow
async def test_twelve_moves_six_attacks_and_two_second_moves_take_at_most_fifty_taps(olympica):
    await olympica.slash(olympica.ann, "play", order="standing retreats auto")
    desk = await at_the_desk(olympica)
    for column, row in [*((it, 6) for it in COLUMNS), *((it, 3) for it in COLUMNS)]:
        await desk.pick(f"{column:02}{row:02}")
    await desk.tap("End the phase")
    for number in range(1, 7):
        await desk.pick(f"W{number}")
        assert "%" in desk.text
        await desk.tap("Attack")
        assert " must " not in desk.text
    await desk.tap("End the phase")
    for column in COLUMNS[4:]:
        await desk.pick(f"{column:02}04")
    await desk.tap("End the phase")

    verbs = [order.split()[0] for order in await given(olympica)]
    assert (verbs.count("move"), verbs.count("attack")) == (14, 6)
    assert (await olympica.match()).acting == ("web",)
    assert desk.taps <= 50


DEFENCE = [
    "O1 mark-iii attacker 1020",
    "CP command-post defender 1001",
    *(f"T{n} heavy-tank defender {n:02}04" for n in range(1, 15)),
    *(f"G{n} gev defender {n + 8:02}06" for n in range(1, 4)),
]


@pytest.fixture
async def ogre(stage):
    return await begin(stage, "ogre", "defender", scenario("ogre", "defender", "move", DEFENCE))


@pytest.mark.slow
async def test_seventeen_moves_and_three_second_moves_take_at_most_thirty_five_taps(ogre):
    """Eleven tanks go forward together. The other nine moves are each chosen by hand."""
    desk = await at_the_desk(ogre)
    await desk.tap("Move several")
    await desk.fill("Choose the units", units=[f"T{n}" for n in range(4, 15)], hex="1020")
    # The form's menu is opened, ticked eleven times and closed; its text is tapped; it is sent.
    await desk.tap("Accept")
    desk.taps += 15
    for _ in range(6):
        await desk.tap(desk.buttons[0])
    await desk.tap("End the")
    for _ in range(3):
        await desk.tap(desk.buttons[0])
    await desk.tap("End the")

    assert [order.split()[0] for order in await given(ogre)].count("move") == 20
    assert (await ogre.match()).acting == ("attacker",)
    assert desk.taps <= 35


async def test_a_drop_aimed_by_hand_takes_at_most_six_taps(stage):
    board = await begin(stage, "olympica", "un")
    await board.slash(board.bob, "play", order="suggest; done")
    desk = await at_the_desk(board)
    desk.taps = 0
    await desk.tap("Aim a drop")
    await desk.pick("Column 05")
    await desk.pick("0505")
    await desk.tap("0505 0506 0606")
    assert [order.split()[2::2] for order in await given(board)] == [["0505", "0506", "0606"]]
    assert desk.taps <= 6


async def test_a_draft_is_changed_unit_by_unit_and_gives_nothing_until_accepted(ogre):
    desk, before = await at_the_desk(ogre), len(ogre.stage.env.http_requests)
    await desk.tap("Move several", "1020", "move T1 ", "Strike it", "move T2 ")
    await desk.pick("0203")
    assert "A draft of 16 orders" in desk.text
    assert not [
        it for it in ogre.stage.env.http_requests[before:] if it.path.startswith("/channels")
    ]
    assert await given(ogre) == []
    await desk.tap("Accept")
    units = (await ogre.view("defender"))["units"]
    assert [units[it]["hex"] for it in ("T1", "T2", "T10")] == ["0104", "0203", "1007"]
    assert "T1" in desk.text


async def test_a_drafted_move_that_a_change_shuts_out_is_named(olympica):
    desk = await (await at_the_desk(olympica)).tap("Move several")
    await desk.fill("Choose the units", hex="1001")
    await desk.tap("move H9 ")
    await desk.pick("0501")
    assert "No longer possible:** move H7" in desk.text


async def test_a_ram_shows_its_odds_before_it_rolls(stage):
    units = ["O1 mark-iii attacker 1010", "T1 heavy-tank defender 1009"]
    board = await begin(stage, "ogre", "attacker", scenario("ogre", "attacker", "move", units))
    desk = await (await at_the_desk(board)).tap("Ram T1")
    assert ("tread" in desk.text, await rolls(board)) == (True, 0)
    await desk.tap("Ram T1")
    assert await rolls(board) == 1


async def test_suggested_attacks_show_their_odds_and_roll_only_once_accepted(stage):
    near = ["T1 laser-tank un 0505", "W1 infantry web 0507", "G generator web 1019"]
    board = await begin(stage, "olympica", "un", scenario("olympica", "un", "fire", near))
    desk = await (await at_the_desk(board)).tap("Suggest my moves")
    assert "attack W1 with T1" in desk.text
    assert "-1" in desk.text
    await desk.tap("Drop the draft", "Suggest my moves")
    assert await rolls(board) == 0
    await desk.tap("Accept, and roll")
    assert await rolls(board) > 0


async def test_a_close_assault_stands_apart_and_shows_its_odds_first(olympica):
    desk = await at_the_desk(olympica)
    menus = [it for it in controls(desk.message) if hasattr(it, "options")]
    [apart] = [it for it in menus if "0207…" in [option.label for option in it.options]]
    assert apart.placeholder.startswith("Assault")
    await desk.tap("0207…")
    assert "assaults W1" in desk.text
    assert "kills" in desk.text
    assert await rolls(olympica) == 0
    await desk.tap("Go to 0207")
    assert await rolls(olympica) > 0


async def test_a_phase_with_moves_left_ends_last_and_only_once_confirmed(ogre):
    desk = await at_the_desk(ogre)
    assert desk.buttons[-3].startswith("End the")
    await desk.tap("End the")
    assert "yet to move" in desk.text
    assert await given(ogre) == []


async def test_undo_says_what_it_took_back_and_leads_on(ogre):
    desk = await at_the_desk(ogre)
    await desk.pick("0105")
    assert "0105" not in desk.items() or "T2" in desk.text
    await desk.tap("Undo")
    assert "Took back `move T1 0105`" in desk.text
    await desk.pick("0106")
    assert (await ogre.view("defender"))["units"]["T1"]["hex"] == "0106"


async def test_undoing_the_computers_turn_asks_first(stage):
    text = scenario("ogre", "defender", "second-move", DEFENCE)
    board = await begin(stage, "ogre", "defender", text, computer=True)
    await board.slash(board.ann, "done")
    asked = await board.slash(board.ann, "undo")
    assert "and the computer's" in said(asked)
    assert (await board.view("defender"))["units"]["O1"]["hex"] != "1020"
    await choose(board.ann, last(asked), "Take it all back")
    assert (await board.view("defender"))["units"]["O1"]["hex"] == "1020"


async def test_a_secret_purchase_is_undone_in_private_and_the_other_side_stays_ready(stage):
    board = await begin(stage, "ice-war", "us")
    await board.slash(board.ann, "play", order="buy 1 outpost")
    desk = await at_the_desk(board, board.bob)
    async with stage.referee.reading(board.id) as s:
        force = s.game.computer_order(await s.view("esa"), Random(0))
    await board.slash(board.bob, "play", order=f"{force}; done")
    posts = [(it.content, it.edited_at) for it in public(board.post)]
    assert "Took back" in await board.says(board.ann, "undo")
    assert [(it.content, it.edited_at) for it in public(board.post)] == posts
    assert ((await board.match()).acting, (await board.view("us"))["units"]) == (("us",), {})
    assert "taken back" not in await board.says(desk.member, "game log")


async def test_an_old_board_keeps_its_story_and_loses_its_call_and_its_controls(ogre):
    for order in ("move T1 0105", "done", "done"):
        await ogre.slash(ogre.ann, "play", order=order)
    *_, old, new = [it for it in ogre.posts() if it.attachments]
    assert ("your move" in old.content, controls(old)) == (False, [])
    assert "0105" in on_screen(old.content)
    assert "your move" in new.content


async def test_their_last_turn_is_stepped_through(ogre):
    await ogre.slash(ogre.ann, "play", order="move T1 0105; move T2 0205; done; done")
    desk = await (await at_the_desk(ogre, ogre.bob)).tap("More…", "Their last turn")
    assert ("1 of 4" in desk.text, "T1" in desk.text) == (True, True)
    assert "T2" in (await desk.tap("Next")).text
    assert "T1" in (await desk.tap("Before")).text


async def test_notes_and_drafts_are_for_their_writer_alone(ogre):
    async def seen_by_others():
        shown = [await ogre.slash(member, "map") for member in (ogre.bob, ogre.eve)]
        return (
            [await last(it).attachments[0].read() for it in shown],
            [await ogre.export(member) for member in (ogre.bob, ogre.eve)],
            await ogre.says(ogre.bob, "play"),
            [(it.content, it.edited_at) for it in public(ogre.post)],
        )

    before = await seen_by_others()
    desk = await (await at_the_desk(ogre)).tap("Suggest my moves", "More…", "Notes")
    await desk.fill("Mark a hex", hex="1010", words="**trap** here")
    assert "**A, 1010:** **trap** here" in desk.text
    assert "not on the map" in await ogre.says(ogre.ann, "note", hex="9999", words="x")
    assert await seen_by_others() == before
    assert "trap" not in (await desk.tap("A: **trap**")).text


async def test_a_note_shows_on_its_writers_map_and_view(ogre):
    async def pictures():
        shown = [
            await ogre.slash(ogre.ann, "map", place="1010"),
            await ogre.slash(ogre.ann, "panel"),
        ]
        return [await last(it).attachments[0].read() for it in shown]

    before = await pictures()
    await ogre.slash(ogre.ann, "note", hex="1010", words="trap")
    assert not set(await pictures()) & set(before)
    await ogre.slash(ogre.ann, "note", hex="1010")
    assert await pictures() == before


async def test_a_full_hex_is_no_quick_choice_and_the_desk_says_who_must_move_on(stage):
    units = ["T1 heavy-tank defender 1008", "T2 heavy-tank defender 1010"]
    text = scenario("ogre", "defender", "move", [*units, "O ogre-mark-iii attacker 1011"])
    board = await begin(stage, "ogre", "defender", text, options="stacking=1")
    desk = await at_the_desk(board)
    assert "T1" in desk.text
    assert {"0910", "0911", "1110", "1111"} & set(desk.buttons)
    assert "1010" not in desk.buttons
    await board.slash(board.ann, "play", order="move T1 to 1010")
    assert "1010 is overfull" in (await at_the_desk(board)).text
