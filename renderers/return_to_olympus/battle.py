"""The picture of a battle: each side's ships, their hulls and fates, and the outcome."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.core.names import counted, listing
from campaigns.games.return_to_olympus.model.records import Fate
from campaigns.games.return_to_olympus.view import BattleView, CombatantView, SideView, View
from renderers.kit import theme
from renderers.kit.alt import describe
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas
from renderers.kit.drawing import Drawing
from renderers.kit.frame import TITLE_HEIGHT, Key, Legend, title_bar
from renderers.kit.geometry import ORIGIN, Box, Point
from renderers.kit.masks import Dash
from renderers.kit.sprites import Sketch, Sprite, burst, emblem
from renderers.kit.text import Style
from renderers.kit.theme import MARGIN, WIDTH, Colour, Side
from renderers.return_to_olympus.combatant import CAPTIONED_FROM, Berth, draw_combatant, fate_icon
from renderers.return_to_olympus.scenery import side_of, space

_HEADER = 132
_GUTTER = 56
_HORIZON = 250
_MOST_SHIPS = 200
_BANNER = Style(46, bold=True)


class _Formation(NamedTuple):
    """Where one side stands."""

    side: SideView
    header: Box
    berths: list[Berth]


def draw(view: View, battle: BattleView) -> Drawing:
    filename = "siege.png" if battle.siege else "battle.png"
    return compose(view, battle).drawing(filename, describe(_sentences(battle)))


def compose(view: View, battle: BattleView) -> Canvas:
    formations, bottom = _deploy(battle.sides)
    legend = Legend(list(_keys(battle)))
    owner = view.planets[battle.planet].owner
    horizon = round(bottom) + 16
    canvas = _orbit(horizon, legend.height, side_of(view, owner) if owner else None).copy()

    berths = [berth for formation in formations for berth in formation.berths]
    for berth in berths:
        if battle.shooter and battle.shooter.name == berth.ship.name:
            canvas.panel(berth.box, theme.NIGHT, theme.GOLD, min(22, berth.box.width / 8), width=4)
    _draw_last_shot(canvas, battle, berths)
    for formation in formations:
        _draw_header(canvas, view, battle, formation)
    for berth in berths:
        draw_combatant(canvas, berth, side_of(view, berth.ship.captor or berth.ship.nation))

    _draw_banner(canvas, battle, Point(WIDTH / 2, horizon + 0.62 * _HORIZON))
    title_bar(canvas, _title(battle), _subtitle(view, battle), f"Turn {battle.turn}")
    legend.draw(canvas)
    return canvas


def _title(battle: BattleView) -> str:
    return f"{'Siege' if battle.siege else 'Battle'} of {battle.planet}"


def _subtitle(view: View, battle: BattleView) -> str:
    live = battle.outcome is None
    rounds = f"Live, round {battle.round}" if live else counted(battle.round, "round")
    return f"{rounds} · {view.planets[battle.planet].system} system"


def _deploy(sides: Sequence[SideView]) -> tuple[list[_Formation], float]:
    """Sides face each other in pairs, all at one scale. Also gives the bottom of the last pair."""
    across = 2 if len(sides) <= 8 else 4
    ranks = [sides[start : start + across] for start in range(0, len(sides), across)]
    width = (WIDTH - 2 * MARGIN - (across - 1) * _GUTTER) / across
    counts = [min(_MOST_SHIPS, max(len(side.ships) for side in rank)) for rank in ranks]
    room = 1150 if len(ranks) == 1 else 1560
    columns = next(
        (
            columns
            for columns in range(1, 10)
            if sum(math.ceil(n / columns) for n in counts) * Berth.height(width / columns) <= room
        ),
        10,
    )
    formations = []
    top: float = TITLE_HEIGHT + 36
    for rank, count in zip(ranks, counts, strict=True):
        depth = math.ceil(count / columns) * Berth.height(width / columns)
        left = (WIDTH + _GUTTER - len(rank) * (width + _GUTTER)) / 2
        for place, side in enumerate(rank):
            header = Box.at(left + place * (width + _GUTTER), top, width, _HEADER)
            field = Box.at(header.left, header.bottom + 20, width, depth)
            berths = _berths(side, field, columns, leftwards=place % 2 == 1)
            formations.append(_Formation(side, header, berths))
        top += _HEADER + depth + 44
    return formations, top - 24


def _berths(side: SideView, field: Box, columns: int, leftwards: bool) -> list[Berth]:
    """Heaviest first, in the middle of the field. Facing a host, a few get room for names."""
    ships = sorted(side.ships, key=lambda ship: -ship.max_hull)[:_MOST_SHIPS]
    cramped = field.width / columns < CAPTIONED_FROM
    for fewer in range(math.ceil(columns / 2), columns) if cramped else ():
        if math.ceil(len(ships) / fewer) * Berth.height(field.width / fewer) <= field.height:
            columns = fewer
            break
    width = field.width / columns
    height = Berth.height(width)
    rows = [ships[start : start + columns] for start in range(0, len(ships), columns)]
    top = field.centre.y - len(rows) * height / 2
    return [
        Berth(ship, Box.at(left + column * width, top + number * height, width, height), leftwards)
        for number, row in enumerate(rows)
        for left in [field.centre.x - len(row) * width / 2]
        for column, ship in enumerate(row)
    ]


@cached
def _orbit(horizon: int, legend_height: int, owner: Side | None) -> Canvas:
    """Stars, and the curve of the planet below them."""
    canvas = space(horizon + _HORIZON + legend_height)
    air = (
        (owner.tint, owner.deep, owner.colour) if owner else (theme.PANEL, theme.RULE, theme.MUTED)
    )
    ground = owner.tint if owner else theme.RAISED
    for depth, colour in zip((0, 20, 32, 37), (*air, ground), strict=True):
        limb = [Point(x, horizon + depth + (x - WIDTH / 2) ** 2 / 5200) for x in range(0, 1601, 25)]
        bottom = horizon + _HORIZON
        canvas.polygon([*limb, Point(WIDTH, bottom), Point(0, bottom)], colour)
    return canvas


def _draw_header(canvas: Canvas, view: View, battle: BattleView, formation: _Formation) -> None:
    side, box, _ = formation
    look = side_of(view, side.nation)
    canvas.panel(box, look.tint, look.colour, 22)
    roomy = box.width > 500
    size = 88 if roomy else 52
    canvas.stamp(emblem(look, size), Point(box.left + 20 + size / 2, box.centre.y))
    left, right = box.left + 38 + size, box.right - 22
    if tag := _tag(battle, side):
        style = Style(30, theme.NIGHT, bold=True)
        plate = Box(right - style.width(tag) - 32, box.top - 22, right, box.top + 20)
        canvas.box(plate, theme.GOLD, 12)
        canvas.text(plate.centre, tag, style, Align.CENTRE)
    name = Style(48, bold=True).shrunk(side.nation, right - left, 32)
    canvas.text(Point(left, box.top + 47), side.nation, name, within=right - left)
    tally = _tally(side)
    style = Style(34, look.light).shrunk(tally, right - left, 24)
    canvas.text(Point(left, box.top + 97), tally, style, within=right - left)


def _tag(battle: BattleView, side: SideView) -> str:
    if side.nation in battle.victors:
        return "VICTOR"
    return "TO FIRE" if battle.shooter and battle.shooter.nation == side.nation else ""


def _tally(side: SideView) -> str:
    lost = sum(ship.fate in (Fate.DESTROYED, Fate.CAPTURED) for ship in side.ships)
    dealt = sum(ship.damage_dealt for ship in side.ships)
    noun = "Defense" if all(ship.design.defense for ship in side.ships) else "ship"
    return f"{counted(len(side.ships), noun)} · {lost or 'none'} lost · dealt {dealt}"


def _draw_last_shot(canvas: Canvas, battle: BattleView, berths: Sequence[Berth]) -> None:
    if battle.outcome is not None or battle.last_shot is None:
        return
    centres = {berth.ship.name: berth.centre for berth in berths}
    start, end = centres.get(battle.last_shot.attacker), centres.get(battle.last_shot.target)
    if start and end:
        canvas.line([start, end], theme.GOLD, 5, Dash(26, 18))


def _draw_banner(canvas: Canvas, battle: BattleView, centre: Point) -> None:
    if battle.outcome is None:
        lines = [(_whose_shot(battle), _BANNER.coloured(theme.GOLD)), (_last(battle), Style(36))]
    else:
        style = _BANNER._replace(size=64).shrunk(battle.outcome, 1250, least=42)
        lines = [(line, style) for line in style.wrapped(battle.outcome, 1300, most=2)]
    lines = [(line, style) for line, style in lines if line]
    for number, (line, style) in enumerate(lines):
        at = centre.moved(0, (number - (len(lines) - 1) / 2) * 58)
        canvas.text(at, line, style.shrunk(line, 1300, 30), Align.CENTRE, within=1300)


def _whose_shot(battle: BattleView) -> str:
    return f"{battle.shooter.nation} to fire with {battle.shooter.name}" if battle.shooter else ""


def _last(battle: BattleView) -> str:
    if (shot := battle.last_shot) is None:
        return ""
    if not shot.damage:
        return f"{shot.attacker} did no damage to {shot.target}"
    return f"{shot.attacker} hit {shot.target} for {shot.damage}"


@cached
def _swatch(colour: Colour) -> Sprite:
    sketch = Sketch(40, 20)
    sketch.box(Box.around(ORIGIN, 40, 20), colour, 4)
    return sketch.sprite()


def _keys(battle: BattleView) -> Iterator[Key]:
    ships = [ship for side in battle.sides for ship in side.ships]
    fates = {ship.fate for ship in ships}
    yield Key(_swatch(theme.INK), "Hull left")
    yield Key(_swatch(theme.DANGER), "Lost here")
    if any(ship.hull_before < ship.max_hull for ship in ships):
        yield Key(_swatch(theme.RULE), "Lost before")
    if Fate.DESTROYED in fates:
        yield Key(burst(44), "Destroyed")
    if Fate.CAPTURED in fates:
        yield Key(fate_icon(Fate.CAPTURED, 44), "Captured")
    if fates & {Fate.RETREATING, Fate.RETREATED, Fate.WITHDREW}:
        yield Key(fate_icon(Fate.RETREATED, 44), "To the Gate")


def _sentences(battle: BattleView) -> Iterator[str]:
    nations = listing(side.nation for side in battle.sides[:6])
    yield f"{_title(battle)}, turn {battle.turn}, between {nations}."
    if battle.outcome is None:
        yield f"Round {battle.round}: {_whose_shot(battle)}."
        yield _last(battle) and f"{_last(battle)}."
    else:
        yield battle.outcome
    for side in battle.sides:
        if len(side.ships) <= 4:
            yield f"{side.nation}: {'; '.join(map(_told, side.ships))}."
        else:
            fates = Counter(ship.fate for ship in side.ships)
            told = (f"{n} {'in orbit' if it is Fate.FIGHTING else it}" for it, n in fates.items())
            yield f"{side.nation}: {counted(len(side.ships), 'ship')}, {listing(told)}."


def _told(ship: CombatantView) -> str:
    state = f"hull {ship.hull} of {ship.max_hull}" if ship.fate is Fate.FIGHTING else ship.fate
    return f"{ship.name}, {ship.design.label}, {state}"
