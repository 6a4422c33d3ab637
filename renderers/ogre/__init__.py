"""Ogre's pictures: the map, with each Ogre's record sheet under it."""

from collections.abc import Iterator
from functools import partial

from campaigns.core.events import Subject
from campaigns.core.names import find
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.screens.markup import WHOLE_MAP
from renderers import hexboard
from renderers.kit.drawing import Drawing
from renderers.ogre.scene import scene

OVERVIEW = WHOLE_MAP


def draw(view: View, subject: Subject) -> Iterator[Drawing]:
    yield hexboard.picture(subject, partial(scene, view), partial(_place, view))


def _place(view: View, name: str) -> Hex:
    if is_hex(name):
        return view.ground.map.require(Hex.parse(name))
    places = {site.name: site.hex for site in view.ground.map.sites}
    places |= {unit.id: unit.hex for unit in view.units.values() if unit.hex}
    return places[find(name, places, "place")]
