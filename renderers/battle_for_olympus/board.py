"""The picture of a position."""

from campaigns.games.battle_for_olympus.model.board import TOKENS
from campaigns.games.battle_for_olympus.model.figures import Side
from campaigns.games.battle_for_olympus.model.position import Position
from campaigns.games.battle_for_olympus.screens import wording
from campaigns.games.battle_for_olympus.screens.selection import Selection
from campaigns.games.battle_for_olympus.view import View
from renderers.battle_for_olympus import counters, marks
from renderers.battle_for_olympus.grid import BOARD, STONE, Grid, empty_board
from renderers.kit import theme
from renderers.kit.alt import describe
from renderers.kit.canvas import Align, Canvas
from renderers.kit.drawing import Drawing
from renderers.kit.frame import ICON_SIZE, Key, Legend, title_bar
from renderers.kit.geometry import Box, Point
from renderers.kit.palette import Palette
from renderers.kit.text import Style

_PALETTE = Palette(
    inks=[
        *(theme.INK, theme.MUTED, theme.RULE, theme.RAISED, theme.GOLD, theme.DANGER),
        *(counters.LAPIS, counters.CLAY, counters.ICE, counters.DEEP_ICE),
        *(marks.OPEN, marks.SPECIAL),
    ],
    grounds=[theme.NIGHT, theme.PANEL, counters.IVORY, *STONE, marks.TRODDEN],
)
_SUPPLIES = Box(BOARD.right + 16, BOARD.top, theme.WIDTH - 14, BOARD.bottom)


def picture(view: View, selection: Selection | None = None) -> Drawing:
    return paint(view, selection).drawing("board.png", _alt(view, selection), _PALETTE)


def paint(view: View, selection: Selection | None = None) -> Canvas:
    position, grid = view.position, Grid(view.position.size)
    canvas = empty_board(position.size).copy()
    last = None if selection else view.last
    trodden = dict.fromkeys(last.area if last else (), marks.TRODDEN)
    for square, colour in (marks.fills(selection) if selection else trodden).items():
        marks.fill(canvas, grid, square, colour)
    if last:
        marks.draw_route(canvas, grid, last)
    _draw_pieces(canvas, grid, position)
    for square, side in last.lost if last else ():
        canvas.stamp(counters.loss(side, _badge_size(grid)), grid.corner(square, -1))
    if selection:
        name = Style(round(0.23 * grid.cell), bold=True, halo=theme.NIGHT)
        for square in sorted(
            (selection.by_move | selection.by_ability).difference(position.pieces)
        ):
            canvas.text(grid.corner(square, -1).moved(-0.1 * grid.cell, 0), str(square), name)
    for side in Side:
        _draw_supply(canvas, view, side)
    corner = "Game over" if view.result else f"Turn {view.turn}"
    title_bar(canvas, _title(view), _subtitle(view, selection), corner)
    Legend(_keys(position, selection)).draw(canvas)
    return canvas


def _badge_size(grid: Grid) -> int:
    return round(0.15 * grid.cell + 20)


def _draw_pieces(canvas: Canvas, grid: Grid, position: Position) -> None:
    for side in Side:
        for square in position.tokens[side]:
            canvas.stamp(counters.token(side, round(0.46 * grid.cell)), grid.centre(square))
    for square, piece in sorted(position.pieces.items()):
        canvas.stamp(counters.counter(piece.figure, grid.cell, piece.frozen), grid.centre(square))
        if piece.frozen:
            canvas.stamp(counters.snowflake(_badge_size(grid) + 8), grid.corner(square, 1))
        elif position.abilities:
            badge = counters.spent if piece.spent else counters.ready
            canvas.stamp(badge(_badge_size(grid)), grid.corner(square, 1))


def _draw_supply(canvas: Canvas, view: View, side: Side) -> None:
    """Beside the side's own half of the board, with a gold edge while it is to move."""
    top = _SUPPLIES.top if side is Side.CREATURES else _SUPPLIES.centre.y + 8
    box = Box.at(_SUPPLIES.left, top, _SUPPLIES.width, _SUPPLIES.height / 2 - 8)
    stands_out = side == (view.result.winner if view.result else view.position.to_move)
    canvas.panel(box, theme.RAISED, theme.GOLD if stands_out else theme.RAISED, 16, width=5)
    x, left = box.centre.x, view.supply[side]
    ink = counters.IVORY if side is Side.HEROES else counters.CLAY
    canvas.text(Point(x, top + 40), side.title(), Style(27, ink, bold=True), Align.CENTRE)
    canvas.text(Point(x, top + 114), str(left), Style(100, ink, bold=True), Align.CENTRE)
    canvas.text(Point(x, top + 184), "to lay", Style(32, theme.MUTED), Align.CENTRE)
    total = TOKENS[view.position.size]
    columns, step = (2, 62) if total <= 14 else (3, 47)
    for number in range(total):
        row, column = divmod(number, columns)
        at = Point(x + (column - (columns - 1) / 2) * step, top + 220 + (row + 0.5) * step)
        if number < left:
            canvas.stamp(counters.token(side, round(0.76 * step)), at)
        else:
            canvas.disc(at, 6, theme.RULE)


def _title(view: View) -> str:
    if not view.result:
        mirror = view.position.mirror
        chance = f", and may mirror {mirror.title()}" if mirror else ""
        return f"{view.position.to_move.title()} to move{chance}"
    if view.result.winner:
        return f"The {view.result.winner} win by {view.result.score}"
    return "A draw"


def _subtitle(view: View, selection: Selection | None) -> str:
    if not selection:
        return view.last.text if view.last else "The first side to lay all its tokens wins."
    position, start = view.position, selection.start
    who = f"{position.pieces[start].figure} on {start}"
    if power := position.power(start):
        return f"{who}. {power.title()}: {power.summary}"
    return ", ".join(filter(None, [who, wording.condition(position, start)])) + "."


def _keys(position: Position, selection: Selection | None) -> list[Key]:
    if selection:
        return [
            Key(counters.swatch(ICON_SIZE, colour, framed=colour == marks.SPECIAL), meaning)
            for colour, meaning, squares in (
                (marks.TRODDEN, "Chosen", selection.chosen),
                (marks.OPEN, "Can move here", selection.by_move),
                (marks.SPECIAL, "With the ability", selection.by_ability),
            )
            if squares
        ]
    keys = [
        Key(counters.swatch(ICON_SIZE, marks.TRODDEN), "Last move"),
        Key(counters.loss(Side.HEROES, ICON_SIZE), "Token removed"),
    ]
    if position.abilities:
        keys += [
            Key(counters.ready(ICON_SIZE), "Ability ready"),
            Key(counters.spent(ICON_SIZE), "Ability spent"),
            Key(counters.snowflake(ICON_SIZE), "Frozen"),
        ]
    return keys


def _alt(view: View, selection: Selection | None) -> str:
    position = view.position
    sentences = [f"A board of {position.size} by {position.size} squares.", wording.status(view)]
    sentences.append(_subtitle(view, selection))
    if selection and selection.by_move:
        sentences.append(f"It can move to {wording.square_list(selection.by_move)}.")
    if selection and selection.by_ability:
        sentences.append(f"Its ability reaches {wording.square_list(selection.by_ability)}.")
    for side in Side:
        figures = []
        for square in position.squares_of(side):
            piece = position.pieces[square]
            state = " frozen" if piece.frozen else " spent" if piece.spent else ""
            figures.append(f"{piece.figure} {square}{state}")
        sentences.append(f"{side.title()}: {', '.join(figures)}.")
    sentences += [
        f"{side.colour.title()} tokens: {wording.square_list(position.tokens[side])}."
        for side in Side
    ]
    return describe(sentences)
