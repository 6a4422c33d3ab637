"""Positions that differ only in one side's secrets look the same to everyone else."""

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.ice_war.game import GAME
from renderers.ice_war import scene
from tests.campaigns.games.ice_war.positions import new_game, position, stack
from tests.campaigns.games.secrecy import assert_secret

DEFENCE = (
    "us T tank 0913",
    "us R recon-sled 0912",
    "us V vertol 1012",
    "us I infantry aboard=V",
    "us S recon-satellite",
    "us P orbital-platform missiles=2",
)


def alike(one, other, viewer, **details):
    """Scenes stand in for pictures, which are drawn from them alone, except where `draw=None`."""
    details = {"draw": scene, "sample": 8} | details
    assert_secret(GAME, one.state, other.state, [viewer, PUBLIC], **details)


def uncovering(*verbs):
    return lambda order: order.split()[0] in verbs


def test_the_esas_purchases():
    one, other = (new_game().play(f"esa: force {name}") for name in ("barrage", "spearhead"))
    alike(one, other, "us", orders=["sell MS-a", "place CS-a 0519", "buy missile for MS-a"])


def test_the_uss_purchases_and_set_up():
    one, other = (new_game().play(f"us: force {name}") for name in ("garrison", "pickets"))
    alike(one, other, "esa", orders=["sell T-a", "load I-a on H-a"])


@pytest.mark.parametrize(
    "at", ["esa missile", "esa move", "esa fire", "us missile", "us search", "us move", "us fire"]
)
def test_the_stacks_place_contents_and_standing_orders(at):
    scout = "esa X sled-transport 1203"
    one = position(*stack("0303", "A armored-sled"), scout, *DEFENCE, at=at, fill="tundra")
    others = *stack("0909", "M missile-sled missiles=3"), scout, "esa Z tank aboard=X"
    other = position(*others, *DEFENCE, at=at, fill="tundra")
    other.play("esa: standing losses ask; standing vertols always")
    orders = ["move R 0909", "move V 0909", "search 0909", "launch P at 0909", "attack M with T"]
    reveals = uncovering("move", "search", "unload", "attack")
    alike(one, other, "us", orders=[*orders, "attack 0909 with R", "done"], reveals=reveals)


@pytest.mark.parametrize("at", ["esa missile", "esa move", "esa fire", "us missile", "us search"])
def test_the_uss_orbit_reserve_cargo_and_face_down_types(at):
    common = *stack("0505", "M missile-sled missiles=1"), "us H hovercraft 1010"
    details = {"at": at, "fill": "tundra", "deadhorse": "1212", "options": "us_secrecy"}
    one = position(*common, "us T tank 0509 hidden", **details)
    secrets = "us I infantry aboard=H", "us G tank reinforcement", *DEFENCE[-2:]
    other = position(*common, "us O outpost 0509 hidden", *secrets, **details)
    orders = ["move stack 0507", "move stack 0508", "attack O with M", "shoot O", "done"]
    alike(one, other, "esa", orders=orders, reveals=uncovering("move"))


def test_two_whole_openings_give_the_us_the_same_messages_and_picture_bytes():
    games = []
    for force, first, second in (("barrage", "0304", "0507"), ("spearhead", "2002", "1805")):
        game = new_game().play(
            f"esa: force {force}; done\nus: force garrison; done\n"
            f"esa: move stack {first}; done; done\nus: done; search 1203; done; done; done\n"
            f"esa: done; move stack {second}"
        )
        games.append(game)
    assert games[0].told("us") == games[1].told("us")
    alike(*games, "us", draw=None, sample=2)


def test_a_us_force_with_nothing_in_orbit_passes_the_same_phases_in_the_same_words():
    heard = []
    for extra in ("", "; buy orbital-platform; buy missile; buy tank as reinforcement"):
        game = new_game().play(f"us: buy tank; place T-a 0519{extra}; done")
        game.play("esa: force barrage; done; move stack 0101; done; done")
        heard.append([(game.play("us: done").view("esa"), game.told("esa")) for _ in range(4)])
    assert heard[0] == heard[1]


@pytest.mark.parametrize("reserve", [["us T tank reinforcement"], []])
def test_a_blocked_deadhorse_is_no_probe_that_the_us_could_undo(reserve):
    seen = [f"esa A{n} armored-sled 0101" for n in range(3)]
    one, other = (
        position(*stack(hex), *seen, *reserve, at="us search", fill="tundra", deadhorse="0909")
        for hex in ("0908", "0404")
    )
    alike(one, other, "us", orders=["done"], reveals=lambda order: bool(reserve))


def test_the_esa_cannot_undo_its_way_past_the_uss_standing_order_for_outposts():
    units = *stack("0505"), "us O outpost 0909 hidden"
    one, other = (position(*units, at="esa missile", options="us_secrecy") for _ in range(2))
    other.play("us: standing outposts up")
    # In a placed position a move ends the Missile Phase too.
    alike(one, other, "esa", orders=["done", "move stack 0603"], reveals=uncovering("done", "move"))
