"""What the referee or the computer chooses in plain sight tells nothing of face-down counters."""

from random import Random

import pytest

from campaigns.games.olympica.game import GAME
from tests.campaigns.games.olympica.positions import position

HIDEOUTS = ("1312", "1513", "1414")


def defences(start, others, **keys):
    """The same table to the U.N., with the Generator under each of three guards in turn."""
    for turn in range(len(HIDEOUTS)):
        hexes = HIDEOUTS[turn:] + HIDEOUTS[:turn]
        decoys = [f"{id} {hex} hidden" for id, hex in zip(("G", "D1", "D2"), hexes, strict=True)]
        guards = [f"W{n} {hex} hidden" for n, hex in enumerate(HIDEOUTS, start=1)]
        yield position(start, ", ".join([*decoys, *guards, others]), **keys)


def computers_phase(match):
    told = []
    while (order := str(GAME.computer_order(match.view("web"), Random(0)))) != "done":
        told.append(match.do(order))
    assert told
    return told, match.view("un")


@pytest.mark.parametrize("phase", ["compulsion", "tunnel", "reinforcement", "move"])
def test_the_computer_does_not_point_at_its_generator(phase):
    ground = {"mouth": "1111", "incline": "1111", "spare": 4, "victory": "advanced"}
    first, *others = map(
        computers_phase, defences(f"web {phase}", "W4 1710, W5, H1 1416", **ground)
    )
    assert others == [first, first]


def test_the_computers_tunnel_does_not_bend_round_a_face_down_strongpoint():
    ground = {"mouth": "1410", "incline": "1410", "spare": 4, "victory": "advanced"}
    gun, infantry = (
        computers_phase(next(defences("web tunnel", f"{id} 1311 hidden, H1 0101", **ground)))
        for id in ("S1", "W4")
    )
    assert gun == infantry


@pytest.mark.parametrize("goal", ["1411", "1313", "1512", "1214"])
def test_a_compelled_unit_goes_the_same_way_whatever_lies_face_down(goal):
    matches = list(defences("web compulsion", "H1 1412"))
    first, *others = [(it.do(f"compel H1 {goal}"), it.view("un")) for it in matches]
    assert others == [first, first]
