"""The tags that stand beside places on the star map: fleets, Defenses and turns of arrival."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from campaigns.games.return_to_olympus.model.records import Jump
from campaigns.games.return_to_olympus.view import View
from renderers.kit import theme
from renderers.kit.canvas import Canvas
from renderers.kit.geometry import Box, Point, Size
from renderers.kit.labels import Placer
from renderers.kit.sprites import Sprite
from renderers.kit.theme import Colour
from renderers.return_to_olympus import symbols
from renderers.return_to_olympus.layout import Layout
from renderers.return_to_olympus.scenery import side_of
from renderers.return_to_olympus.traffic import TRANSIT_SHARE, Traffic


class Spot(NamedTuple):
    """A place on the map, and how far its symbol reaches."""

    at: Point
    radius: float


class Tag(NamedTuple):
    """A symbol that stands beside a spot."""

    sprite: Sprite
    box: Box
    spot: Spot
    colour: Colour


def _spot(layout: Layout, where: str | Jump) -> Spot | None:
    """None if it is outside the picture."""
    if isinstance(where, Jump):
        start, end = (layout.places.get(system) for system in where)
        if start and end:
            return Spot(start.between(end, TRANSIT_SHARE), layout.sized(8))
        cut = layout.exits.get(where) or layout.exits.get((where.destination, where.origin))
        return Spot(cut, layout.sized(8)) if cut else None
    if where not in layout.places:
        return None
    if where in layout.orbits:
        return Spot(layout.places[where], layout.gate_radius)
    return Spot(layout.places[where], layout.clearance)


def place_tags(view: View, layout: Layout, moving: Traffic, placer: Placer) -> list[Tag]:
    """Arrival turns, then fleets and Defenses, of which the largest choose first."""
    height = layout.tag_height
    wanted: list[tuple[Sprite, Spot, Colour]] = []
    goals = ((it.nation, it.route) for it in view.ships.values() if it.route)
    for nation, goal, turn in dict.fromkeys((who, it.destination, it.arrival) for who, it in goals):
        if spot := _spot(layout, goal):
            colour = side_of(view, nation).light
            wanted.append((symbols.arrival(turn, colour, height), spot, colour))
    groups = Counter((it.jump or it.at or "", it.nation, it.defense) for it in view.ships.values())
    for (where, nation, defense), ships in groups.most_common():
        if spot := _spot(layout, where):
            side = side_of(view, nation)
            if defense:
                sprite = symbols.defenses(side, ships, height)
            else:
                sprite = symbols.fleet(side, ships, height, where in view.planets)
            wanted.append((sprite, spot, side.colour))
    alarms = [it.planet for it in view.battles] + [
        n for n, it in view.planets.items() if it.besieged
    ]
    for at in filter(None, map(layout.places.get, alarms)):
        placer.block_disc(at, symbols.ALARM_REACH * layout.planet_radius)
    for tip in moving.tips:
        placer.block(Box.around(tip, height / 2, height / 2))
    for path in moving.plans:
        placer.avoid(path, 4)
    tags = []
    # Each tag starts looking as far out as the last one at its spot had to go.
    filled: dict[Spot, float] = {}
    for sprite, spot, colour in wanted:
        size = Size(sprite.width - 4, sprite.height - 4)
        radius = filled.get(spot, spot.radius)
        if box := placer.beside(spot.at, radius, size, prefer=-90, reach=layout.sized(220)):
            tags.append(Tag(sprite, box, spot, colour))
            filled[spot] = max(radius, math.dist(spot.at, box.nearest(spot.at)) - height / 2)
    return tags


def draw_tethers(canvas: Canvas, layout: Layout, tags: Sequence[Tag]) -> None:
    """A line from each tag to its place. A fleet in transit has no symbol there, so gets a dot."""
    for _, box, (at, radius), colour in tags:
        # What lies under the symbol at its place is left out.
        start = at.towards(box.centre, radius / 2)
        canvas.rule(start, box.centre, colour, layout.sized(3, least=2))
        if radius < layout.gate_radius:
            canvas.disc(at, radius + 3, theme.NIGHT)
            canvas.disc(at, radius, colour)
