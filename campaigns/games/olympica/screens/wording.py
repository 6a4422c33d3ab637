"""A view in words: the status line and the panel."""

from collections.abc import Iterator

from campaigns.core.events import Section
from campaigns.core.names import counted, listing
from campaigns.games.olympica.model import phases
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Side
from campaigns.games.olympica.model.terms import POLICIES
from campaigns.games.olympica.rules import (
    drops,
    lifters,
    movement,
    offers,
    reinforcements,
    stacking,
    tunnels,
    victory,
)
from campaigns.games.olympica.rules.combat import ranged_combat
from campaigns.games.olympica.rules.gate import demand
from campaigns.games.olympica.setup import forces
from campaigns.games.olympica.view import View


def clock(view: View) -> str:
    if phases.is_opening(view.now):
        return "Before turn 1"
    return f"Turn {view.now.turn} of {view.terms.turns}"


def status(view: View) -> str:
    if view.result:
        return view.result.reason
    now = f"{clock(view)}, {phases.title(view.now)}"
    if view.question:
        who = "you" if view.seat is view.acting else f"the {view.acting.label}"
        return f"{now}: {who} must {demand(view.question)}."
    if view.seat is not view.acting:
        return f"{now}: the {view.acting.label} is to play."
    if shared := "; ".join(map(stacking.written, stacking.stacks(view))):
        if stacking.way_out(view):
            return f"{now}: {shared}. Move all but one off before you end the phase."
        lost = listing(unit.id for unit in stacking.surplus(view))
        return f"{now}: {shared}, and cannot move apart. Ending the phase so loses {lost}."
    return f"{now}: {_business(view) or 'nothing is left to do'}."


def _business(view: View) -> str:
    match view.stage:
        case Stage.FORCES:
            return "choose in secret how many of your infantry are Light"
        case Stage.SETUP:
            return _setting_up(view)
        case Stage.INITIAL_DROP | Stage.DROP:
            return _dropping(view)
        case Stage.COMPULSION:
            return "" if view.progress.compelled else "you may move one U.N. unit up to three hexes"
        case Stage.TUNNEL:
            return _may(view.tunnels_left, "tunnel", "be placed")
        case Stage.REINFORCEMENT:
            room = reinforcements.PER_TURN - len(view.progress.entered)
            able = min(len(reinforcements.available(view)), room)
            return _may(able, "unit", f"enter from the {reinforcements.edge_name(view)}")
        case Stage.MOVE | Stage.SECOND_MOVE:
            return _moving(view)
        case Stage.FIRE:
            return _firing(view)


def _may(number: int, noun: str, verb: str) -> str:
    return f"{counted(number, noun)} may {verb}" if number > 0 else ""


def _setting_up(view: View) -> str:
    if waiting := len(view.waiting(Side.WEB)):
        return f"place {counted(waiting, 'counter')} in secret, or take the suggested set-up"
    return "all is placed, and may still be adjusted"


def _moving(view: View) -> str:
    notes = {
        "a Lifter may evacuate the Generator": lifters.evacuators(view),
        "the BOAR may drill now": view.stage is Stage.MOVE and tunnels.drillers(view),
        _may(len(movement.movers(view)), "unit", "move"): movement.movers(view),
        "a Strongpoint may turn face-up": movement.revealable(view),
    }
    return ", and ".join(note for note, applies in notes.items() if applies)


def _firing(view: View) -> str:
    able = {unit.id for units in ranged_combat.fields_of_fire(view).values() for unit in units}
    notes = [
        _may(len(able), "unit", "fire"),
        _may(len(tunnels.demolishers(view)), "unit", "try a demolition"),
    ]
    return ", and ".join(filter(None, notes))


def _dropping(view: View) -> str:
    aimed = f"{counted(len(view.drops), 'drop')} aimed" if view.drops else ""
    return ", ".join(filter(None, [aimed, _may(len(drops.undeclared(view)), "unit", "drop")]))


def panel(view: View) -> list[Section]:
    lines = {
        "The Generator": _generator(view),
        "Web": _force(view, Side.WEB),
        "U.N.": _force(view, Side.UN),
        "Tunnels": (f"{hex}: {tunnel.label}" for hex, tunnel in view.tunnels.items()),
        "Your standing orders": (
            f"{topic}: {POLICIES[topic][policy]}" for topic, policy in view.standing.items()
        ),
    }
    sections = (Section(heading, tuple(found)) for heading, found in lines.items())
    return [section for section in sections if section.lines]


def _generator(view: View) -> Iterator[str]:
    if victory.is_held(view):
        yield "The U.N. holds it."
    else:
        yield "The U.N. has reached it." if view.reached else "The U.N. has not reached it."
    yield f"The Web of Compulsion is {'broken' if view.disabled else 'in force'}."


def _force(view: View, side: Side) -> Iterator[str]:
    for unit in view.force(side):
        marks = {"face-down": unit.hidden, "DUST": unit.dust, "shields others": unit.umbrella}
        if side is view.side:
            marks |= {"dropped": unit.dropped, "moved": unit.moved, "fired": unit.fired}
        notes = [
            offers.ground(view, unit.spot),
            *(mark for mark, applies in marks.items() if applies),
        ]
        yield f"{offers.located(view, unit)}: {', '.join(notes)}"
    if side is Side.WEB:
        for spot, count in sorted(view.unknown.items()):
            yield f"{spot}: {offers.face_down(count)}"
        if waiting := view.waiting(side):
            what = "To set up" if phases.is_opening(view.now) else "Able to return"
            yield f"{what}: {listing(counter.id for counter in waiting)}"
        return
    yield from (f"Dropping: {drops.written(drop)}" for drop in view.drops)
    if waiting := drops.undeclared(view):
        yield f"Yet to drop: {forces.tally(view, waiting)}"
    elif unknown := view.un_reserve - len(view.falling):
        yield f"Yet to drop: {counted(unknown, 'unit')}"
