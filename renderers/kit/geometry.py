"""Points and boxes in pixels, with y pointing down and angles in degrees clockwise from east."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, dx: float, dy: float) -> "Point":
        return Point(self.x + dx, self.y + dy)

    def polar(self, distance: float, angle: float) -> "Point":
        turn = math.radians(angle)
        return Point(self.x + distance * math.cos(turn), self.y + distance * math.sin(turn))

    def bearing(self, other: "Point") -> float:
        return math.degrees(math.atan2(other.y - self.y, other.x - self.x))

    def between(self, other: "Point", share: float = 0.5) -> "Point":
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)

    def towards(self, other: "Point", distance: float) -> "Point":
        return self.polar(distance, self.bearing(other))

    def rounded(self) -> "Point":
        return Point(round(self.x), round(self.y))


ORIGIN = Point(0, 0)


class Size(NamedTuple):
    width: float
    height: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, left: float, top: float, width: float, height: float) -> "Box":
        return cls(left, top, left + width, top + height)

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def holding(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlaps(self, other: "Box") -> bool:
        """Boxes that only touch do not overlap."""
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def encloses(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )

    def holds(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def nearest(self, point: Point) -> Point:
        """The point of the box that is closest to `point`."""
        return Point(
            min(max(point.x, self.left), self.right), min(max(point.y, self.top), self.bottom)
        )


def regular(centre: Point, radius: float, corners: int, first: float = -90) -> list[Point]:
    """A regular polygon. `regular(centre, radius, 6, first=0)` is a flat-topped hex."""
    return [centre.polar(radius, first + 360 * step / corners) for step in range(corners)]


def star(centre: Point, outer: float, inner: float, spikes: int) -> list[Point]:
    return [
        centre.polar(inner if step % 2 else outer, -90 + 180 * step / spikes)
        for step in range(2 * spikes)
    ]


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    steps = max(2, math.ceil(abs(end - start) / 5))
    return [centre.polar(radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def curve(start: Point, end: Point, bulge: float, steps: int = 16) -> list[Point]:
    """A bow whose middle lies `bulge` to the right of the straight way."""
    (x, y), across, down = start, end.x - start.x, end.y - start.y
    out_x, out_y = ORIGIN.polar(4 * bulge, start.bearing(end) + 90)
    shares = (step / steps for step in range(steps + 1))
    return [
        Point(x + t * (across + (1 - t) * out_x), y + t * (down + (1 - t) * out_y)) for t in shares
    ]


def length(path: Sequence[Point]) -> float:
    return sum(map(math.dist, path, path[1:]))


def stretch(path: Sequence[Point], start: float, end: float) -> list[Point]:
    """The part of a path between two distances along it.

    >>> stretch([Point(0, 0), Point(10, 0), Point(10, 10)], 5, 12)
    [Point(x=5.0, y=0.0), Point(x=10, y=0), Point(x=10.0, y=2.0)]
    """
    points: list[Point] = []
    gone = 0.0
    for here, there in pairwise(path):
        leg = math.dist(here, there)
        if leg and gone + leg > start and gone < end:
            if not points:
                points.append(here.between(there, max(0, start - gone) / leg))
            points.append(there if gone + leg <= end else here.between(there, (end - gone) / leg))
        gone += leg
    return points


def dots(path: Sequence[Point], gap: float) -> Iterator[Point]:
    """Points along a path, `gap` apart.

    >>> [dot.x for dot in dots([Point(0, 0), Point(16, 0)], 6)]
    [0.0, 6.0, 12.0]
    """
    ahead = 0.0
    for here, there in pairwise(path):
        leg = math.dist(here, there)
        while ahead < leg:
            yield here.between(there, ahead / leg)
            ahead += gap
        ahead -= leg
