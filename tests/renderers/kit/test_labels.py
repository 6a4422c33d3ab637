from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from renderers.kit.geometry import Box, Point, Size
from renderers.kit.labels import Placer

BOUNDS = Box(0, 0, 500, 400)
MIDDLE = Point(250, 200)
anchors = st.builds(Point, st.floats(0, 500), st.floats(0, 400))
sizes = st.builds(Size, st.floats(1, 200), st.floats(1, 60))


@given(st.lists(st.tuples(anchors, sizes), max_size=25))
def test_labels_stay_in_bounds_and_cover_nothing(wanted):
    placer, counter = Placer(BOUNDS), Box(200, 150, 300, 250)
    placer.block(counter)
    boxes = [box for at, size in wanted if (box := placer.beside(at, 10, size, reach=60))]
    assert all(map(BOUNDS.encloses, boxes))
    assert not any(one.overlaps(other) for one, other in combinations([counter, *boxes], 2))


def test_a_label_keeps_off_a_line_if_it_can():
    placer = Placer(BOUNDS)
    assert placer.copy().beside(MIDDLE, 20, Size(80, 20), prefer=90).holds(Point(250, 235))
    placer.avoid([MIDDLE, Point(250, 400)], 4)
    box = placer.beside(MIDDLE, 20, Size(80, 20), prefer=90)
    assert not box.overlaps(Box(248, 200, 252, 400))


def test_a_label_with_no_room_gets_no_place():
    assert Placer(BOUNDS).beside(MIDDLE, 20, Size(600, 20)) is None
