"""Olympica's board, as a scene for the hex renderer."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from campaigns.core.events import Subject
from campaigns.core.names import counted, find, lookup
from campaigns.games.olympica.model import phases
from campaigns.games.olympica.model.phases import MOVING, Stage
from campaigns.games.olympica.model.pieces import Side, Spot, Tunnel, Unit
from campaigns.games.olympica.screens import wording
from campaigns.games.olympica.view import ZONE, View
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.screens.markup import WHOLE_MAP
from campaigns.wargame.traces import Trace, TraceKind
from renderers import hexboard
from renderers.hexboard import MARS, Area, Army, Counter, Marker, Scene
from renderers.kit.drawing import Drawing
from renderers.olympica.highlights import highlighted

OVERVIEW = WHOLE_MAP
_LATEST_TRACES = 9
_LOOK = MARS.extended(__name__, "look")
_MARKERS = {
    Tunnel.MOUTH: "tunnel-mouth",
    Tunnel.DEEP: "deep-tunnel",
    Tunnel.DRILLED: "drilled-mouth",
}


def draw(view: View, subject: Subject) -> Iterator[Drawing]:
    yield hexboard.picture(subject, partial(highlighted, scene(view), view), partial(_place, view))


def _place(view: View, name: str) -> Hex:
    if is_hex(name) and not lookup(name, view.units):
        return view.ground.require(Hex.parse(name))
    return view.units[find(name, view.units, "place")].hex


def scene(view: View) -> Scene:
    zone = view.ground.zone(ZONE)
    eyes = f", as the {view.seat.label} sees it" if view.seat else ""
    return Scene(
        _LOOK,
        view.ground,
        (_army(view, Side.WEB), _army(view, Side.UN)),
        "Olympica",
        view.result.reason.partition(":")[0] if view.result else phases.title(view.now) + eyes,
        wording.clock(view),
        counters=list(_counters(view)),
        markers=[Marker(hex, _MARKERS[tunnel]) for hex, tunnel in view.tunnels.items()],
        areas=[Area("Generator zone", zone)] if zone else [],
        traces=_traces(view),
        strengths="strength-range-move",
        notes=["Compulsion is broken"] * view.disabled,
        focus=view.generator.hex if view.generator else view.centre,
    )


def _army(view: View, side: Side) -> Army:
    if side is Side.UN:
        to_come = f", {view.un_reserve} to drop" if view.un_reserve else ""
        return Army(side, side.label, counted(len(view.force(side)), "unit") + to_come)
    counters = len(view.force(side)) + sum(view.unknown.values())
    return Army(side, side.label, counted(counters, "counter"))


def _traces(view: View) -> list[Trace]:
    """The turn's losses and its latest few actions. All of them at once would bury the board."""
    earlier = [it for it in view.traces[:-_LATEST_TRACES] if it.kind is TraceKind.LOSS]
    shown = [*earlier, *view.traces[-_LATEST_TRACES:]]
    last_shot = next((it for it in reversed(shown) if it.kind is TraceKind.SHOT), None)
    return [trace if trace is last_shot else replace(trace, label="") for trace in shown]


def _counter(view: View, unit: Unit) -> Counter:
    stats = view.stats(unit)
    strength = f"{stats.strength}-{stats.range}" if stats.range else f"({stats.strength})"
    return Counter(
        unit.hex,
        unit.side,
        unit.type,
        unit.id,
        f"{strength}-{stats.movement}" if unit.fights else "",
        concealed=unit.hidden,
        underground=unit.underground,
        spent=_is_spent(view, unit),
        badges=("dust",) * unit.dust,
    )


def _counters(view: View) -> Iterator[Counter]:
    aims = dict(landing for drop in view.drops for landing in drop)
    for falling in view.falling:
        yield replace(_counter(view, falling.at(Spot(aims[falling.id]))), badges=("dropping",))
    for unit in sorted(view.units.values(), key=lambda unit: (unit.underground, not unit.fights)):
        yield _counter(view, unit)
    for spot, count in view.unknown.items():
        yield from [Counter(spot.hex, Side.WEB, underground=spot.underground)] * count


def _is_spent(view: View, unit: Unit) -> bool:
    if view.result or unit.side is not view.side:
        return False
    return unit.moved if view.stage in MOVING else unit.fired and view.stage is Stage.FIRE
