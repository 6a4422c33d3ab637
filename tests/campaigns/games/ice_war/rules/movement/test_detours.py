"""A path in plain sight tells nothing of the hidden stack (13.2) or a face-down type (20.2)."""

from random import Random

import pytest

from campaigns.core.desk import Buttons, Jottings, Pick
from campaigns.games.ice_war.game import GAME
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.ice_war.positions import FAR_RAIDER, position, stack


def raid(hideout):
    return position("esa H armored-hovercraft 0503", *stack(hideout), "us T infantry 1212")


def face_down(type, **terrain):
    unit = f"us U {type} 0503 hidden"
    return position(FAR_RAIDER, unit, at="us move", options="us_secrecy", fill="tundra", **terrain)


def seen(game, script, viewer):
    return game.play(script).told(viewer), game.view(viewer)


def answers(game, script, rule):
    game.refuses(script, rule)
    with pytest.raises(Dilemma) as asked:
        game.order(*script.split(": "))
    return {it.label: it.order for it in asked.value.options}


def tapped(game, seat, *path):
    return [choice.order for choice in GAME.menu(game.view(seat), path).choices]


@pytest.mark.parametrize("hideout", ["0504", "0604", "0405"])
def test_a_located_unit_goes_the_same_way_wherever_the_stack_is(hideout):
    for hex in Hex.parse("0503").within(3)[7:]:
        if hex.row > 2:
            usual = raid("1201").play(f"esa: move H {hex}")
            if Hex.parse(hideout) in usual.view("us").traces[-1].hexes:
                raid(hideout).refuses(f"esa: move H {hex}", r"rule 13\.2 D")
            else:
                result = seen(raid(hideout), f"esa: move H {hex}", "us")
                assert result == (usual.told("us"), usual.view("us"))


def test_the_esa_chooses_between_a_detour_and_giving_its_stack_away():
    game = raid("0504")
    ways = answers(game, "esa: move H 0505", r"rule 13\.2 D")
    assert ways["Go through"] == "move H 0504 0505"
    assert ways["Go round"] in ("move H 0404 0405 0505", "move H 0604 0605 0505")
    assert tapped(game, "esa", "H", "0505") == list(ways.values())
    offered = {choice.value for choice in GAME.choices(game.view("esa"), ["move", "H"])}
    assert "0505" not in offered
    assert {it.removeprefix("move H ") for it in ways.values()} <= offered
    assert game.play(f"esa: {ways['Go round']}").hidden
    assert not raid("0504").play(f"esa: {ways['Go through']}").hidden


def test_with_no_way_round_the_esa_may_still_go_through():
    ways = answers(raid("0504"), "esa: move H 0507", r"rule 13\.2 D")
    assert ways == {"Go through": "move H 0504 0505 0506 0507"}


@pytest.mark.parametrize("terrain", ["ice", "mud", "water"])
@pytest.mark.parametrize("hex", ["0504", "0604"])
def test_face_down_types_go_the_same_way_where_one_is_open_to_all(terrain, hex):
    tank, sled, hovercraft = (
        seen(face_down(type, **{terrain: hex}), "us: move U 0605", "esa")
        for type in ("tank", "recon-sled", "hovercraft")
    )
    assert tank == sled == hovercraft


def test_a_face_down_unit_is_asked_before_a_detour_that_hints_at_its_type():
    game = face_down("tank", ice="0504")
    (order,) = answers(game, "us: move U 0505", r"rule 20\.2").values()
    assert order in ("move U 0404 0405 0505", "move U 0604 0605 0505")
    assert tapped(game, "us", "U", "0505") == [order]
    assert game.play(f"us: {order}").where()["U"] == "0505"


@pytest.mark.parametrize("hideout", ["0504", "0604", "0605", "0704"])
def test_the_computer_takes_no_detour_round_its_stack(hideout):
    game = position("esa H armored-hovercraft 0503", *stack(hideout), oilfield="0608")
    while (order := str(GAME.computer_order(game.view("esa"), Random(0)))) != "done":
        game.play(f"esa: {order}")
    paths = [it.hexes for it in game.view("us").traces if it.hexes[0] == Hex.parse("0503")]
    usual = raid("1201").play(f"esa: move H {paths[0][-1]}")
    assert paths[0] == usual.view("us").traces[-1].hexes


def test_a_drafted_move_is_changed_only_to_one_that_can_be_given():
    def offered(path):
        page = GAME.board_desk(raid("0504").view("esa"), Jottings(("move H 0502",)), path)
        for part in (it for it in page.parts if isinstance(it, Pick | Buttons)):
            for tap in part.taps:
                yield from tap.orders[3:] if tap.orders else offered(tap.to)

    moves = list(offered(("change", "0")))
    assert "move H 0502" in moves
    for move in moves:
        raid("0504").play(f"esa: {move}")
