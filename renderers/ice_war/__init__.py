"""Ice War's view as a hex board."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from campaigns.core.events import Subject
from campaigns.core.names import find
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.state import Stage
from campaigns.games.ice_war.model.terrain import DEADHORSE
from campaigns.games.ice_war.rules import victory
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.combat.guns import Guns
from campaigns.games.ice_war.rules.forces import deployment
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.rules.movement.movers import Movers
from campaigns.games.ice_war.rules.secrecy import DETECTION_RANGE
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.firing import Aim
from campaigns.wargame.screens.markup import WHOLE_MAP
from campaigns.wargame.traces import Trace, TraceKind
from renderers import hexboard
from renderers.hexboard import ARCTIC, Area, Army, Counter, Marker, Scene
from renderers.ice_war.panels import panels
from renderers.kit.drawing import Drawing

OVERVIEW = WHOLE_MAP


def draw(view: View, subject: Subject) -> Iterator[Drawing]:
    yield hexboard.picture(subject, partial(scene, view), partial(_place, view))


def _place(view: View, name: str) -> Hex:
    return view.places[find(name, view.places, "place")]


def scene(view: View, subject: Subject | None = None) -> Scene:
    board = _board(view)
    if subject and subject.kind == "unit":
        return _with_selection(board, view, subject.name)
    if isinstance(subject, Aim):
        hexes = [hex for id in subject.units if (hex := view.units[id].hex)]
        target = Hex.parse(subject.target)
        shots = [Trace(TraceKind.SHOT, view.now.side, (hex, target)) for hex in hexes]
        return replace(board, selected=hexes, targets=[target], traces=shots)
    return board


def _board(view: View) -> Scene:
    pieces = sorted(
        view.units.values(),
        key=lambda it: (it.type is not Kind.COMMAND_SLED, -view.spec(it).strength),
    )
    backs = [Counter(it.hex, it.side) for it in view.face_down for _ in range(it.count)]
    eyes = "everything shown" if view.all_seeing else "public view"
    phase = victory.verdict_text(view.map) if view.result else view.phase_title
    hidden = "stack hidden" if view.raid_hidden else ""
    return Scene(
        look=ARCTIC,
        map=view.map,
        armies=(Army(Side.ESA, "ESA", hidden), Army(Side.US, "US")),
        title="Ice War",
        subtitle=f"{phase} · {f'for {view.seat.name} eyes only' if view.seat else eyes}",
        corner=f"Turn {view.now.turn}" if view.now.turn else "Set-up",
        counters=[*(_counter(view, piece, piece.hex) for piece in pieces if piece.hex), *backs],
        markers=_markers(view),
        areas=_detection(view),
        traces=[*view.traces, *_plans(view)],
        targets=view.question.hexes if view.question else (),
        panels=panels(view),
        strengths="strength-movement",
        focus=next((piece.hex for piece in view.stack), None),
    )


def _counter(view: View, piece: Piece, hex: Hex) -> Counter:
    spec, activity = view.spec(piece), piece.activity
    moved = view.stage is Stage.MOVE and (activity.moved or activity.unloaded or activity.delayed)
    return Counter(
        hex,
        piece.side,
        piece.type,
        piece.id,
        f"{spec.strength}-{spec.movement}",
        concealed=piece.hidden,
        spent=bool(moved and mobility.hindrance(view, piece)) or activity.attacked,
        badges=("stuck",) * view.is_stuck(piece),
        cargo=(view.units[piece.cargo].type,) if piece.cargo else (),
    )


def _markers(view: View) -> list[Marker]:
    markers = []
    if town := view.map.site(DEADHORSE):
        markers.append(Marker(town, "deadhorse", "Deadhorse"))
    if view.clue:
        markers.append(Marker(view.clue.hex, "last-seen", f"Turn {view.clue.turn}"))
    return markers


def _detection(view: View) -> list[Area]:
    """Outposts matter only while there is a stack to find."""
    if not view.raid_hidden and view.stage is not Stage.PREPARE:
        return []
    posts = [it.hex for it in view.having(Side.US, Kind.OUTPOST) if it.hex and not it.hidden]
    hexes = {hex for post in posts for hex in view.map.within(post, DETECTION_RANGE)}
    return [Area("Outpost detection", tuple(sorted(hexes)))] if hexes else []


def _plans(view: View) -> list[Trace]:
    """What only the viewer knows: the stack's last move, and launches not yet announced."""
    traces = [Trace(TraceKind.MOVE, Side.ESA, view.trail)] if len(view.trail) > 1 else []
    for piece in view.units.values():
        for target in piece.activity.aim.targets if piece.activity.aim else ():
            hexes = (piece.hex, target) if piece.hex else (target,)
            traces.append(Trace(TraceKind.MISSILE, piece.side, hexes, "aimed"))
    return traces


def _with_selection(board: Scene, view: View, name: str) -> Scene:
    piece = view.units.get(name)
    board = replace(board, selected=[piece.hex] if piece and piece.hex else [], traces=_plans(view))
    if piece and view.stage is Stage.PREPARE and deployment.is_placeable(view, piece):
        return replace(board, reach=deployment.sites(view, piece))
    if piece and piece.hex and piece.missiles and view.stage is Stage.MISSILE:
        furthest = max(map(missiles.longest_shot, piece.missiles))
        return replace(board, reach=view.map.within(piece.hex, furthest)[1:])
    if view.stage is Stage.FIRE:
        return replace(board, targets=Guns(view).arcs.get(name, []))
    if view.stage is Stage.MOVE and (group := Movers(view).parties.get(name)):
        ways = mobility.ways(view, group)
        return replace(
            board,
            selected=[group.hex] if group.hex else [],
            reach=[hex for hex, way in ways.items() if not way.risk],
            risky=[hex for hex, way in ways.items() if way.risk],
        )
    return board
