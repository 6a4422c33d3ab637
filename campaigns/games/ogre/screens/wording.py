"""The position in words."""

from collections import Counter
from collections.abc import Iterator

from campaigns.core.events import Section
from campaigns.core.names import counted, listing
from campaigns.games.ogre.model.chart import GUNS, Kind, Side, Weapon
from campaigns.games.ogre.model.ground import Terrain
from campaigns.games.ogre.model.state import MOVING, STAGE_TITLES, Position, Stage
from campaigns.games.ogre.model.units import VULCAN_BERTHS, Berth, Unit
from campaigns.games.ogre.rules import standing, victory
from campaigns.games.ogre.rules.combat.cover import SMALL_REVETMENT, entrenched, sheltered
from campaigns.games.ogre.rules.deployment import forces, placing
from campaigns.games.ogre.rules.movement import stacking
from campaigns.games.ogre.rules.tasks.jobs import progress
from campaigns.games.ogre.view import View
from campaigns.wargame.units import id_order

_ADVICE = {
    Stage.MOVE: "Move your units.",
    Stage.FIRE: "Attack, or have Sappers work.",
    Stage.SECOND_MOVE: "Move your GEVs again.",
}


def phase(state: Position) -> str:
    if fight := state.overrun:
        return f"overrun in {fight.hex}, the {fight.firing}'s fire round"
    return f"the {state.phasing}'s {STAGE_TITLES[state.stage]}"


def status(view: View) -> str:
    if view.result:
        return view.result.reason
    now = f"Turn {view.moment.turn} of {view.options.turns}: {phase(view)}."
    if not view.may_act:
        return now
    if view.overrun:
        return f"{now} Attack and end the round, or have it fought out."
    if view.stage is Stage.SETUP:
        return f"{now} {_still_to_set_up(view)}"
    if view.stage in MOVING and (crowded := stacking.must_move_on(view)):
        hexes = listing(dict.fromkeys(str(view.units[id].hex) for id in crowded))
        return f"{now} Too many units are in {hexes}: move some on before the phase can end."
    advice = _ADVICE[view.stage]
    has_sappers = any(unit.is_sapper for unit in view.force(view.side))
    return f"{now} {advice if has_sappers else advice.replace(', or have Sappers work', '')}"


def _still_to_set_up(view: View) -> str:
    purse, kept = forces.purse(view, view.side), view.reserves[view.side]
    numbers = {
        "unit": len(placing.unplaced(view, view.side)),
        "mine": max(0, kept.mines - view.army(view.side).spare_mines),
        "pallet": kept.pallets,
    }
    waiting = [counted(number, noun) for noun, number in numbers.items() if number]
    left = [f"To spend: {purse}."] * bool(purse.armor or purse.infantry)
    left += [f"To place: {listing(waiting)}."] * bool(waiting)
    if not left:
        return "All is ready. Adjust it if you like."
    return " ".join([*left, "A suggested set-up does the rest."])


def terms(state: Position) -> list[str]:
    options, laid_down = state.options, state.terms
    lines = [f"{laid_down.title}. {laid_down.briefing}".strip(), *victory.conditions(state)]
    fights = "Overruns" if options.overruns else "Ramming"
    damage = [("terrain", options.terrain_damage), ("bridges", options.bridge_damage)]
    spared = listing((what for what, is_on in damage if not is_on), "or")
    is_lenient = bool(state.ground.map.routes) and not all(is_on for _, is_on in damage)
    lines.append(
        f"{fights}, with {counted(options.stacking, 'vehicle')} or {3 * options.stacking} squads to"
        f" a hex.{f' Fire does not harm {spared}.' * is_lenient}"
    )
    for side, army in laid_down.armies.items():
        has = [
            counted(number, noun)
            for number, noun in [
                (army.armor, "armor unit"),
                (army.squads, "squad"),
                (army.mines, "mine"),
                (army.pallets, "hidden drone pallet"),
            ]
            if number
        ]
        limit = (
            army.limit
            and f", with at most {army.limit.attack} attack strength in the {army.limit.zone} zone"
        )
        lines += [f"The {side} sets up {listing(has)}{limit or ''}."] * bool(has)
    return lines


def statistics(kind: Kind) -> str:
    move = f"move {kind.move}" + f"+{kind.second_move}" * bool(kind.second_move)
    if kind.treads:
        weapons = ", ".join(f"{count} {weapon}" for weapon, count in kind.weapons.items())
        return f"{weapons}, {kind.treads} treads, {move}"
    attack = kind.attack * kind.armament.get(Weapon.GUN, 1)
    gun = f"attack {attack}, range {kind.range}, " * bool(attack)
    if Weapon.HEAVY in kind.weapons:
        gun += f"one shot at {GUNS[Weapon.HEAVY].attack}/{GUNS[Weapon.HEAVY].range}, "
    return f"{gun}defence {kind.defence}, {move}" + f", carries {kind.seats}" * bool(kind.seats)


def panel(view: View) -> list[Section]:
    sections = []
    for side in Side:
        force = sorted(view.force(side), key=lambda unit: (not unit.is_ogre, id_order(unit.id)))
        lines = [_line(view, unit) for unit in force]
        if gone := [unit.id for unit in view.departed.values() if unit.side is side]:
            lines.append(f"Left the map: {listing(gone)}.")
        points = f": {counted(victory.score(view, side), 'point')}" * (
            view.terms.victory.by == "points"
        )
        sections.append(Section(f"{side.capitalize()}{points}", tuple(lines) or ("No units.",)))
    goals = [
        f"{victory.describe(view.ground, goal)}{' (met now)' * victory.is_met(view, goal)}."
        for goal in view.terms.victory.objectives
    ]
    more = {
        "Objectives": goals,
        "The ground": list(_ground(view)),
        "Work in hand": [f"To {progress(job)}." for job in view.jobs],
        "Mines and secrets": list(_secrets(view)),
    }
    return sections + [Section(heading, tuple(lines)) for heading, lines in more.items() if lines]


def conditions(state: Position, unit: Unit) -> list[str]:
    is_idle = unit.crewless and not unit.link
    dug_in = entrenched(state, unit.hex, unit.side).get(unit.id, 0) if unit.hex else 0
    flags = {
        "disabled": unit.is_disabled and not is_idle,
        "no crew": is_idle,
        "stuck": unit.stuck,
        "submerged": state.is_submerged(unit),
        "unfinished": unit.unfinished,
        "setting up": unit.unpacking,
        "heavy weapon fired": unit.weapons.get(Weapon.HEAVY) == 0,
        f"towed by {unit.carrier}": unit.berth is Berth.TOW,
        f"in the {unit.berth}": unit.berth in VULCAN_BERTHS,
        "entrenched" if dug_in == unit.squads else f"{dug_in} entrenched": bool(dug_in),
        "in the revetment": bool(unit.hex and unit.id in sheltered(state, unit.hex)),
        counted(unit.missiles, "missile"): bool(unit.missiles) and not unit.is_ogre,
    }
    found = [text.replace("in the deck", "on deck") for text, is_so in flags.items() if is_so]
    if link := unit.link:
        found.append(f"{'duckling of' if link.duckling else 'controlled by'} {link.vulcan}")
    if way := unit.approach:
        found.append(f"safe way into {way.hex} from turn {way.turn}")
    return found


def _line(view: View, unit: Unit) -> str:
    details = conditions(view, unit)
    if unit.is_ogre:
        details += [
            f"{GUNS[weapon].plural} {unit.weapons[weapon]}/{count}"
            for weapon, count in unit.kind.weapons.items()
        ]
        details += [counted(unit.missiles, "internal missile")] * bool(unit.kind.missiles)
        details.append(f"treads {unit.treads}/{unit.kind.treads}, move {unit.speed}")
        details += [f"one {GUNS[it].title} beyond repair" for it in unit.wrecked]
    return f"{unit.name} {unit.whereabouts}{': ' * bool(details)}{', '.join(details)}."


def _ground(view: View) -> Iterator[str]:
    ground = view.ground
    small = [hex for hex, size in view.revetments.items() if size == SMALL_REVETMENT]
    found: dict[str, list[object]] = {
        "Damaged": [*ground.map.having(Terrain.DAMAGED_TOWN, Terrain.DAMAGED_FOREST)],
        "Roads cleared": [*ground.cleared],
        "Rubble": [*ground.map.having(Terrain.RUBBLE)],
        "Cut": [f"{cut.line} {cut.hex}" for cut in ground.cuts],
        "Bridges down": [at for at in ground.fallen if at not in ground.spans],
        "Bridges built": [*ground.spans],
        "Ramps built": [*ground.ramps],
        "Entrenchments": [f"{hex} for {places}" for hex, places in view.entrenchments.items()],
        "Small revetments": [*small],
        "Large revetments": [hex for hex in view.revetments if hex not in small],
    }
    return (f"{what}: {listing(map(str, places))}." for what, places in found.items() if places)


def _secrets(view: View) -> Iterator[str]:
    for mine, number in Counter(view.mines).items():
        state = ", on the road" * mine.on_road + ", disarmed" * (not mine.armed)
        known = "found" if mine.found else "hidden"
        yield f"{mine.hex}: {counted(number, f'{known} mine')} of the {mine.side}'s{state}."
    for pallet in view.pallets:
        yield f"{pallet.hex}: a hidden drone pallet of the {pallet.side}'s."
    for side, kept in view.reserves.items():
        if kept.mines or kept.pallets:
            held = f"{counted(kept.mines, 'mine')} and {counted(kept.pallets, 'pallet')}"
            yield f"The {side} has {held} in reserve."
        if side is view.seat and (orders := standing.in_force(view)):
            yield f"Standing orders: {orders}."
