"""The ships in one system, listed under a map that is zoomed to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from campaigns.core.names import counted, listing
from campaigns.games.return_to_olympus.view import ShipView, View
from renderers.kit import theme
from renderers.kit.canvas import Align, Canvas
from renderers.kit.geometry import Box, Point
from renderers.kit.sprites import emblem
from renderers.kit.text import Style
from renderers.kit.theme import MARGIN, WIDTH
from renderers.return_to_olympus import ships
from renderers.return_to_olympus.scenery import side_of

_ROW = 132
_MOST_ROWS = 6
_MOST_CLASSES = 5
_SHIPS_FROM = 470
_SHIP_LENGTH = 104
_NOTE = Style(30, theme.MUTED)


class Roster:
    """One row for each nation at each place. It has no height without a focus, or without ships."""

    def __init__(self, view: View, focus: str | None) -> None:
        self._view = view
        groups: dict[tuple[str, str], list[ShipView]] = defaultdict(list)
        for ship in view.ships.values() if focus else ():
            if ship.at and focus and view.system_of(ship.at) == view.system_of(focus):
                groups[ship.at, ship.nation].append(ship)
        self._rows = sorted(groups.items(), key=lambda row: (row[0][0] != focus, -len(row[1])))
        self._unlisted = sum(len(group) for _, group in self._rows[_MOST_ROWS:])
        self.height = min(len(self._rows), _MOST_ROWS) * _ROW + (64 if self._unlisted else 0)

    def draw(self, canvas: Canvas, top: float) -> None:
        canvas.box(Box.at(0, top, WIDTH, self.height), theme.NIGHT)
        for (place, nation), group in self._rows[:_MOST_ROWS]:
            self._draw_row(canvas, Box.at(0, top, WIDTH, _ROW), place, nation, group)
            top += _ROW
        if self._unlisted:
            more = f"and {counted(self._unlisted, 'more ship')}"
            canvas.text(Point(MARGIN, top + 28), more, _NOTE)

    def sentences(self) -> Iterator[str]:
        for (place, nation), group in self._rows:
            classes = Counter(ship.label for ship in group)
            told = listing(counted(number, label) for label, number in classes.items())
            yield f"{self._where(place)}, {nation}: {told}."

    def _where(self, place: str) -> str:
        return f"At {place}" if place in self._view.planets else "At the Gate"

    def _draw_row(
        self, canvas: Canvas, row: Box, place: str, nation: str, group: list[ShipView]
    ) -> None:
        side, middle = side_of(self._view, nation), row.centre.y
        canvas.box(row._replace(bottom=row.top + 2), theme.RULE)
        canvas.stamp(emblem(side, 60), Point(MARGIN + 30, middle))
        left = MARGIN + 80
        room = _SHIPS_FROM - left - 12
        canvas.text(Point(left, middle - 21), self._where(place), Style(38, bold=True), within=room)
        canvas.text(Point(left, middle + 25), nation, Style(32, side.light), within=room)

        heaviest = sorted(group, key=lambda ship: -ship.max_hull)
        classes = Counter((ship.hull_class, ship.defense) for ship in heaviest)
        listed = [*classes.items()][: _MOST_CLASSES - (len(classes) > _MOST_CLASSES)]
        step = (WIDTH - MARGIN - _SHIPS_FROM) / _MOST_CLASSES
        for column, ((hull_class, defense), number) in enumerate(listed):
            x = _SHIPS_FROM + (column + 0.5) * step
            sprite = ships.ship(hull_class, defense, ships.Livery.of(side), _SHIP_LENGTH)
            canvas.stamp(sprite, Point(x - 34, middle - 17))
            canvas.text(Point(x + 28, middle - 17), f"×{number}", Style(36, bold=True))
            label = "Defense" if defense else hull_class.label
            canvas.text(Point(x, middle + 41), label, _NOTE, Align.CENTRE, step - 8)
        if rest := len(group) - sum(number for _, number in listed):
            canvas.text(Point(WIDTH - MARGIN, middle), f"and {rest} more", _NOTE, Align.RIGHT)
