"""Ogre's pictures: the map, with each Ogre's record sheet beside it."""

from collections.abc import Iterator

from campaigns.core.events import Subject
from campaigns.core.names import find
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex, is_hex
from renderers import hexboard
from renderers.ogre.scene import scene
from renderers.picture import Picture


def draw(view: View, subject: Subject) -> Iterator[Picture]:
    is_zoomed = subject.kind == "board" and subject.name
    return hexboard.pictures(
        scene(view, subject), _place(view, subject.name) if is_zoomed else None
    )


def _place(view: View, name: str) -> Hex:
    if is_hex(name):
        return view.ground.map.require(Hex.parse(name))
    places = {site.name: site.hex for site in view.ground.map.sites}
    places |= {unit.id: unit.hex for unit in view.units.values() if unit.hex}
    return places[find(name, places, "place")]
