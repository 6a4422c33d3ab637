"""From a view to the counters, markers and highlights of a hex board."""

from collections import Counter as Tally
from collections.abc import Iterator
from dataclasses import replace

from campaigns.core.events import Subject
from campaigns.core.names import counted
from campaigns.games.ogre.model.chart import PALLET, Side, Weapon
from campaigns.games.ogre.model.state import MOVING, Stage
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.rules import victory
from campaigns.games.ogre.rules.combat import salvos
from campaigns.games.ogre.rules.combat.cover import SMALL_REVETMENT
from campaigns.games.ogre.rules.combat.gunnery import Shot, read_attacker, ready
from campaigns.games.ogre.rules.combat.targets import enemy_targets, read_target
from campaigns.games.ogre.rules.deployment.placing import free_sites
from campaigns.games.ogre.rules.movement.moves import destinations
from campaigns.games.ogre.rules.movement.routes import immobile
from campaigns.games.ogre.screens import wording
from campaigns.games.ogre.view import View
from campaigns.wargame.screens.firing import Aim
from campaigns.wargame.traces import Trace, TraceKind
from renderers.hexboard import BATTLEFIELD, Area, Army, Counter, Marker, Scene
from renderers.ogre.sheets import panels, symbol


def scene(view: View, subject: Subject) -> Scene:
    standing = [unit for side in Side for unit in view.fielded(side)]
    standing.sort(key=lambda unit: -unit.worth)
    eyes = f" · for the {view.seat}'s eyes" if view.seat and view.has_secrets else ""
    now = "The game is over" if view.result else wording.phase(view).capitalize()
    board = Scene(
        look=BATTLEFIELD,
        map=view.ground.map,
        armies=(_army(view, Side.ATTACKER), _army(view, Side.DEFENDER)),
        title=view.terms.title,
        subtitle=now + eyes,
        corner=f"Turn {view.moment.turn}",
        counters=[*(_counter(view, unit) for unit in standing), *_hidden_pallets(view)],
        markers=[*_works(view), *_mines(view)],
        areas=list(_areas(view)),
        traces=view.traces,
        panels=panels(view),
        strengths="attack/range, defence",
        focus=view.overrun.hex if view.overrun else None,
    )
    if not view.may_act:
        return board
    if subject.kind == "unit" and subject.name in view.units:
        return _with_unit(board, view, view.units[subject.name])
    return _with_attack(board, view, subject) if isinstance(subject, Aim) else board


def _army(view: View, side: Side) -> Army:
    note = counted(len(view.force(side)), "unit")
    if view.terms.victory.by == "points":
        note = counted(victory.score(view, side), "point")
    return Army(side, side.capitalize(), note)


def _counter(view: View, unit: Unit) -> Counter:
    badges = {
        "disabled": unit.is_disabled,
        "stuck": unit.stuck,
        "submerged": view.is_submerged(unit),
        "working": unit.unfinished or unit.unpacking,
        "towed": unit.berth is Berth.TOW,
        "empty": unit.weapons.get(Weapon.HEAVY) == 0,
    }
    return Counter(
        hex=unit.at,
        side=unit.side,
        symbol=symbol(unit),
        id=unit.id,
        strength=_strength(unit),
        spent=_is_spent(view, unit),
        badges=tuple(badge for badge, is_so in badges.items() if is_so),
        cargo=tuple(symbol(it) for it in view.load(unit) if it.is_aboard),
    )


def _strength(unit: Unit) -> str:
    kind = unit.kind
    if unit.is_ogre:
        return f"Move {unit.speed}"
    attack = kind.attack * (unit.squads if unit.is_infantry else unit.weapons.get(Weapon.GUN, 0))
    return f"{attack}/{kind.range} " * bool(attack) + f"D{kind.defence * unit.squads}"


def _is_spent(view: View, unit: Unit) -> bool:
    if unit.side is not view.acting or view.result or view.stage is Stage.SETUP:
        return False
    if view.stage in MOVING and not view.overrun:
        return bool(unit.activity.spent) and (
            bool(immobile(view, unit)) or unit.activity.spent >= unit.speed
        )
    return (unit.activity.worked or bool(unit.activity.fired)) and not ready(view, unit)


def _hidden_pallets(view: View) -> Iterator[Counter]:
    for pallet in view.pallets:
        yield Counter(pallet.hex, pallet.side, PALLET, "LAD", "D0", concealed=True)


def _works(view: View) -> Iterator[Marker]:
    ground = view.ground
    yield from (Marker(cut.hex, f"{cut.line}-cut") for cut in ground.cuts)
    for hex in ground.map:
        if hex not in ground.fallen:
            closed = [line for line in ground.laid(hex) if line not in ground.lines(hex)]
            spots = [cut.line for cut in ground.cuts if cut.hex == hex]
            yield from (Marker(hex, f"{line}-cut") for line in closed if line not in spots)
    yield from (Marker(at, "bridge-cut") for at in ground.fallen if at not in ground.spans)
    yield from (Marker(side, "bridge") for side in ground.spans)
    yield from (Marker(side, "ramp") for side in ground.ramps)
    for hex, places in view.entrenchments.items():
        yield Marker(hex, "entrenchment", f"×{places}")
    for hex, size in view.revetments.items():
        yield Marker(hex, "small-revetment" if size == SMALL_REVETMENT else "revetment")


def _mines(view: View) -> Iterator[Marker]:
    for (hex, found), number in Tally((mine.hex, mine.found) for mine in view.mines).items():
        here = [mine for mine in view.mines if (mine.hex, mine.found) == (hex, found)]
        words = [f"×{number}"] * (number > 1) + ["road"] * any(mine.on_road for mine in here)
        words += ["safe"] * (not any(mine.armed for mine in here))
        yield Marker(hex, "detected-mine" if found else "mine", " ".join(words))


def _areas(view: View) -> Iterator[Area]:
    if view.stage is Stage.SETUP and not view.result:
        for name in view.army(view.phasing).deploy:
            yield Area(f"Set-up: {name.replace('-', ' ')}", view.ground.map.zone(name))
    for hex in dict.fromkeys(goal.hex for goal in view.terms.victory.objectives if goal.hex):
        yield Area("Objective", (hex,))


def _with_unit(board: Scene, view: View, unit: Unit) -> Scene:
    board = replace(board, selected=[unit.hex] if unit.hex else [], traces=())
    if view.stage is Stage.SETUP:
        return replace(board, reach=list(free_sites(view, unit)))
    if view.stage in MOVING and not view.overrun:
        found = destinations(view, unit)
        return replace(
            board,
            reach=[hex for hex, route in found.items() if not any(leg.risk for leg in route)],
            risky=[hex for hex, route in found.items() if any(leg.risk for leg in route)],
            targets=[hex for hex, route in found.items() if route[-1].contact],
        )
    shots = [Shot(unit, weapon) for weapon in ready(view, unit)]
    hexes = {
        target.unit.at
        for target in enemy_targets(view)
        if any(not salvos.hindrance(view, shot, target) for shot in shots)
    }
    return replace(board, targets=sorted(hexes))


def _with_attack(board: Scene, view: View, attack: Aim) -> Scene:
    aim = read_target(view, attack.target).hexes[0]
    origins = dict.fromkeys(read_attacker(view, word)[0][0].unit.at for word in attack.units)
    lines = [Trace(TraceKind.SHOT, view.side, (hex, aim)) for hex in origins if hex != aim]
    return replace(board, selected=list(origins), targets=[aim], traces=lines)
