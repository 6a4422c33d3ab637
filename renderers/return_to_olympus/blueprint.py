"""A design as a card: its silhouette, hull figures, weapons, armour and cost."""

from collections.abc import Iterator, Sequence

from campaigns.core.names import counted, listing
from campaigns.games.return_to_olympus.model.designs import (
    COUNTERED_BY,
    MAX_SYSTEM_RATING,
    Design,
    Equipment,
    Fitting,
)
from campaigns.games.return_to_olympus.view import KnownDesign, View
from renderers.kit import theme
from renderers.kit.alt import describe
from renderers.kit.canvas import Align, Canvas
from renderers.kit.drawing import Drawing
from renderers.kit.frame import TITLE_HEIGHT, title_bar
from renderers.kit.geometry import Box, Point
from renderers.kit.sprites import emblem
from renderers.kit.text import Style
from renderers.kit.theme import MARGIN, WIDTH, Colour, Side
from renderers.return_to_olympus import ships
from renderers.return_to_olympus.scenery import side_of

_DRAWING = Box(MARGIN, TITLE_HEIGHT + 36, 1020, TITLE_HEIGHT + 636)
_GRID = 54
_ROW = 100
_FOOTER = 190
_WEAPON, _ARMOR = theme.GOLD, theme.GOOD
_CAPTION = Style(34, theme.MUTED)


def draw(view: View, known: KnownDesign) -> Drawing:
    return compose(view, known).drawing("blueprint.png", describe(_sentences(known)))


def compose(view: View, known: KnownDesign) -> Canvas:
    nation, design = known
    side = side_of(view, nation)
    rows = max(len(design.weapons), len(design.armors), 1)
    top = _DRAWING.bottom + 132
    canvas = _sheet(round(top + 88 + rows * _ROW + _FOOTER), side)
    title_bar(canvas, design.name, f"{design.label} · {nation}", f"Turn {view.turn}")

    length = round(800 * (0.6 + 0.4 * ships.relative_length(design.hull_class)))
    livery = ships.Livery.of(side)
    canvas.stamp(ships.ship(design.hull_class, design.defense, livery, length), _DRAWING.centre)
    canvas.stamp(emblem(side, 76), Point(_DRAWING.right - 62, _DRAWING.top + 62))
    corner = Point(_DRAWING.left + 28, _DRAWING.top + 50)
    canvas.text(corner, design.stats.code, Style(48, side.shade, bold=True))
    _draw_figures(canvas, design, Box(1052, _DRAWING.top, WIDTH - MARGIN, _DRAWING.bottom))
    _draw_rating(canvas, design, _DRAWING.bottom + 62)
    column = Box(MARGIN, top, WIDTH / 2 - 32, top + 60)
    _draw_heading(canvas, column, "Weapons", _firepower(design), _WEAPON)
    _draw_fittings(canvas, column, design.weapons, _WEAPON)
    column = Box(WIDTH / 2 + 32, top, WIDTH - MARGIN, top + 60)
    protection = f"stops {design.armor_points} damage" if design.armors else ""
    _draw_heading(canvas, column, "Armour", protection, _ARMOR)
    _draw_fittings(canvas, column, design.armors, _ARMOR)
    _draw_cost(canvas, design)
    return canvas


def _sheet(height: int, side: Side) -> Canvas:
    """The card, with squared paper for the drawing."""
    canvas = Canvas(WIDTH, height)
    canvas.panel(_DRAWING, theme.PANEL, side.shade, 24)
    left, top, right, bottom = map(round, _DRAWING.grown(-3))
    for x in range(left + _GRID - 4, right - 20, _GRID):
        canvas.box(Box(x, top, x + 2, bottom), theme.RAISED)
    for y in range(top + _GRID // 2 - 1, bottom - 20, _GRID):
        canvas.box(Box(left, y, right, y + 2), theme.RAISED)
    return canvas


def _figures(design: Design) -> dict[str, str]:
    stats = design.stats
    return {
        "Die Step": str(stats.die),
        "Hull": str(stats.integrity),
        "Speed": "fixed" if design.defense else f"{stats.speed:g}",
        "Logistics": "none" if design.defense else str(stats.logistics),
        "Needs Skydock": str(stats.logistics),
    }


def _draw_figures(canvas: Canvas, design: Design, box: Box) -> None:
    figures = _figures(design)
    step = (box.height + 14) / len(figures)
    for number, (name, value) in enumerate(figures.items()):
        tile = Box.at(box.left, box.top + number * step, box.width, step - 14)
        canvas.box(tile, theme.PANEL, 20)
        canvas.text(Point(tile.left + 28, tile.centre.y), name, Style(38, theme.MUTED))
        canvas.text(Point(tile.right - 28, tile.centre.y), value, Style(60, bold=True), Align.RIGHT)


def _draw_rating(canvas: Canvas, design: Design, y: float) -> None:
    """One block for each point of Rating, coloured by what it was spent on."""
    spent = design.weapon_points + design.armor_points
    label = canvas.text(
        Point(MARGIN, y), f"Rating {spent} of {design.rating}", Style(40, bold=True)
    )
    blocks = [_WEAPON] * design.weapon_points + [_ARMOR] * design.armor_points
    blocks += [theme.RAISED] * design.points_left
    left = label.right + 32
    step = (WIDTH - MARGIN + 6 - left) / len(blocks)
    for number, colour in enumerate(blocks):
        canvas.box(Box.at(left + number * step, y - 17, step - 6, 34), colour, 5)


def _firepower(design: Design) -> str:
    """Assault Pods count only in the one shot for which they are declared (rule 3b)."""
    pods = design.rating_of(Equipment.ASSAULT_PODS)
    roll = f"{design.stats.die}+{design.weapon_points - pods}".removesuffix("+0")
    return f"rolls {roll}, once +{pods} more" if pods else f"rolls {roll}"


def _draw_heading(canvas: Canvas, head: Box, title: str, effect: str, colour: Colour) -> None:
    canvas.text(Point(head.left, head.top + 22), title, Style(44, colour, bold=True))
    canvas.text(Point(head.right, head.top + 24), effect, Style(36, colour), Align.RIGHT)
    canvas.box(Box(head.left, head.bottom - 3, head.right, head.bottom), colour)


def _draw_fittings(canvas: Canvas, head: Box, fittings: Sequence[Fitting], colour: Colour) -> None:
    style = Style(44, colour, bold=True)
    if not fittings:
        canvas.text(Point(head.left, head.bottom + 56), "None", Style(40, theme.FAINT))
    for number, (equipment, rating) in enumerate(fittings):
        y = head.bottom + 40 + number * _ROW
        canvas.text(Point(head.left, y), equipment.label, Style(40, bold=True))
        canvas.text(Point(head.left, y + 43), _counter(equipment), Style(32, theme.MUTED))
        canvas.text(Point(head.right, y), str(rating), style, Align.RIGHT)
        for pip in range(MAX_SYSTEM_RATING):
            at = Point(head.right - 66 - 38 * (MAX_SYSTEM_RATING - 1 - pip), y)
            canvas.disc(at, 14, colour if pip < rating else theme.RAISED)


def _counter(equipment: Equipment) -> str:
    if equipment.is_weapon:
        return f"Countered by {COUNTERED_BY[equipment].label}"
    weapons = (weapon.label for weapon, armor in COUNTERED_BY.items() if armor is equipment)
    return f"Double against {listing(weapons)}"


def _draw_cost(canvas: Canvas, design: Design) -> None:
    bottom = canvas.bounds.bottom
    top = bottom - _FOOTER + 20
    canvas.box(Box(0, top, WIDTH, bottom), theme.PANEL)
    canvas.box(Box(0, top, WIDTH, top + 3), theme.RULE)
    price = design.cost_per_turn
    costs = {
        "Metals a turn": price.fixed.metals,
        "Volatiles a turn": price.fixed.volatiles,
        "Either, a turn": price.either,
        "Turns to build": design.build_turns,
        "Total cost": design.total_cost.total,
    }
    step = (WIDTH - 2 * MARGIN) / len(costs)
    for number, (name, amount) in enumerate(costs.items()):
        x = MARGIN + (number + 0.5) * step
        canvas.text(Point(x, top + 64), str(amount), Style(64, bold=True), Align.CENTRE)
        canvas.text(Point(x, top + 126), name, _CAPTION, Align.CENTRE)


def _sentences(known: KnownDesign) -> Iterator[str]:
    nation, design = known
    yield f"Blueprint of {design.name}, a {design.label} of {nation}."
    yield f"{', '.join(f'{name} {value}' for name, value in _figures(design).items())}."
    yield f"Weapons: {listing(map(str, design.weapons))}."
    yield f"Armour: {listing(map(str, design.armors))}."
    yield f"It uses {design.rating - design.points_left} of {design.rating} Rating points."
    yield f"It costs {design.cost_per_turn} a turn for {counted(design.build_turns, 'turn')}."
