"""Which part of the galaxy a star map shows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from campaigns.games.return_to_olympus.view import View
from renderers.kit.alt import describe
from renderers.kit.canvas import Canvas
from renderers.kit.drawing import Drawing
from renderers.return_to_olympus import star_map
from renderers.return_to_olympus.layout import Layout, lay_out, neighbourhood
from renderers.return_to_olympus.names import place_names
from renderers.return_to_olympus.roster import Roster

_MOST_SYSTEMS_CLOSE_UP = 6
_SMALL_ENOUGH = 400 * 1024
"""A galaxy at war has more detail than a board, and packing it harder takes longer than drawing."""


class Framing(NamedTuple):
    filename: str
    title: str
    layout: Layout
    focus: str | None = None

    def compose(self, view: View) -> Canvas:
        return star_map.compose(view, self.layout, self.title, self.focus)

    def draw(self, view: View) -> Drawing:
        told = star_map.sentences(view, self.layout, self.title)
        alt = describe(chain([next(told)], Roster(view, self.focus).sentences(), told))
        return replace(self.compose(view).drawing(self.filename, alt), small_enough=_SMALL_ENOUGH)


def galaxy(view: View) -> Iterator[Framing]:
    """All of it and, if a phone cannot read that, a close-up of the action."""
    layout = lay_out(tuple(view.systems.values()))
    yield Framing("star-map.png", "Return to Olympus", layout)
    if not layout.readable or len(place_names(layout).planets) < len(view.planets):
        centre = _busiest_system(view)
        yield Framing("close-up.png", f"Close-up: {centre}", _around(view, centre))


def zoomed(view: View, place: str) -> Framing:
    system = view.system_of(place)
    title = f"{place} system" if place == system else f"{place}, {system} system"
    return Framing("zoom.png", title, _around(view, system), place)


def _around(view: View, centre: str) -> Layout:
    near = neighbourhood(view.systems, centre, _MOST_SYSTEMS_CLOSE_UP)
    beyond = {other for name in near for other in view.systems[name].gates} - near
    return lay_out(
        tuple(system for system in view.systems.values() if system.name in near),
        tuple(system for system in view.systems.values() if system.name in beyond),
        centre,
    )


def _busiest_system(view: View) -> str:
    """Where most happened. For a seat, only what concerns it counts."""
    interest: Counter[str] = Counter(dict.fromkeys(view.systems, 0))

    def note(place: str | None, weight: int, *nations: str | None) -> None:
        if place and (view.seat is None or view.seat in nations):
            interest[view.system_of(place)] += weight

    for battle in view.battles:
        ships = sum(len(side.ships) for side in battle.sides)
        note(battle.planet, 200 + 10 * ships, *(side.nation for side in battle.sides))
    for conquest in view.conquests:
        note(conquest.planet, 300, conquest.winner, conquest.loser)
    for planet in view.planets.values():
        note(planet.name, 150 if planet.besieged else 1, planet.owner, *planet.besiegers)
    for move in view.moves:
        note(move.end, 5 * len(move.ships), move.nation)
    for ship in view.ships.values():
        note(ship.at, 1, ship.nation)
        note(ship.route.destination if ship.route else None, 10, ship.nation)
    return interest.most_common(1)[0][0]
