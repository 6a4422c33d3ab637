import math
from collections import deque
from itertools import pairwise, product

import pytest
from pydantic import TypeAdapter, ValidationError

from campaigns.core.errors import Unreadable
from campaigns.wargame.hexes import Direction, Hex, Hexside, labels

FIELD = [Hex(column, row) for column, row in product(range(1, 8), repeat=2)]


def test_odd_columns_lie_half_a_hex_further_south():
    assert labels(Hex(17, 17).neighbours()) == "1716 1817 1818 1718 1618 1617"
    assert labels(Hex(10, 10).neighbours()) == "1009 1109 1110 1011 0910 0909"
    assert Hex(21, 21).step(Direction.NORTH).step(Direction.NORTH_EAST) == Hex(22, 20)


@pytest.mark.parametrize("start", [Hex(3, 4), Hex(4, 4)])
def test_distance_and_rings_count_steps_between_neighbours(start):
    steps, waiting = {start: 0}, deque([start])
    while steps[here := waiting.popleft()] < 6:
        for there in here.neighbours():
            assert math.dist(here.centre, there.centre) == pytest.approx(1)
            if there not in steps:
                steps[there] = steps[here] + 1
                waiting.append(there)
    assert {hex: start.distance(hex) for hex in steps} == steps
    assert sorted(start.ring(3)) == sorted(hex for hex in steps if steps[hex] == 3)
    assert len(start.within(2)) == 19


def test_a_line_is_a_shortest_chain_and_the_same_either_way():
    for one, other in product(FIELD[::3], FIELD):
        line = one.line(other)
        assert (line[0], line[-1], len(line)) == (one, other, one.distance(other) + 1)
        assert all(a.distance(b) == 1 for a, b in pairwise(line))
        assert other.line(one) == line[::-1]
    assert labels(Hex(1, 1).line(Hex(5, 3))) == "0101 0202 0302 0403 0503"


def test_hexes_and_hexsides_are_stored_as_labels():
    adapter = TypeAdapter(dict[Hex, Hexside | Hex | int])
    value = {Hex(5, 2): Hexside.parse("0503/0502"), Hex(1, 1): Hex(12, 3), Hex(1, 2): 7}
    stored = adapter.dump_json(value)
    assert stored == b'{"0502":"0502-0503","0101":"1203","0102":7}'
    assert adapter.validate_json(stored) == value


@pytest.mark.parametrize("label", ["502", "05020", "05-2", "", "٠٥٠٢"])
def test_a_hex_has_four_digits(label):
    with pytest.raises(Unreadable, match='as in "0502"'):
        Hex.parse(label)


def test_a_number_is_no_hex():
    with pytest.raises(ValidationError, match="in quotes"):
        TypeAdapter(Hex).validate_python(1203)


def test_only_neighbours_share_a_hexside():
    with pytest.raises(Unreadable, match="not neighbours"):
        Hexside.parse("0502-0504")
