"""The cards under the map: Ogres' record sheets, and the units that are yet to arrive."""

from collections import Counter

from campaigns.games.ogre.model.chart import CRATE, GUNS, PALLET, Side, Trait, Weapon
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.tasks.jobs import ASSEMBLE, TURN
from campaigns.games.ogre.view import View
from renderers.hexboard import Panel, Row

_MOST_SHEETS = 6
_SYMBOLS = {
    CRATE: PALLET,
    "supply-truck": "truck",
    "supply-hovertruck": "hovertruck",
    "mine-detecting-hovertruck": "hovertruck",
}
_LABELS = {
    Weapon.MAIN: "Main",
    Weapon.SECONDARY: "Secondary",
    Weapon.AP: "AP",
    Weapon.MISSILE: "Missiles",
    Weapon.RACK: "Racks",
    Weapon.ARM: "Arms",
}


def symbol(unit: Unit) -> str:
    if unit.is_ogre and not unit.has(Trait.STEALTH) and not unit.has(Trait.VULCAN):
        return "ogre"
    return _SYMBOLS.get(unit.type, unit.type)


def panels(view: View) -> list[Panel]:
    ogres = [unit for unit in view.units.values() if unit.is_ogre]
    cards = [_record_sheet(view, ogre) for ogre in ogres[:_MOST_SHEETS]]
    for side in Side:
        waiting = Counter(it.kind.title for it in view.force(side) if not it.hex and not it.is_ogre)
        if waiting:
            rows = tuple(Row(title, str(number)) for title, number in waiting.items())
            cards.append(Panel("Not yet on the map", rows, side))
    return cards


def _record_sheet(view: View, ogre: Unit) -> Panel:
    kind, rows = ogre.kind, []
    for weapon, total in kind.weapons.items():
        gun = GUNS[weapon]
        values = f"{gun.attack}/{gun.range} " * bool(gun.attack) + f"D{gun.defence}"
        rows.append(Row(_LABELS[weapon], values, ogre.weapons[weapon], total))
    if kind.missiles:
        rows.append(Row("Internal missiles", str(ogre.missiles), ogre.missiles, kind.missiles))
    rows.append(Row("Treads", f"{ogre.treads}, move {ogre.speed}", ogre.treads, kind.treads))
    for job in view.jobs:
        if (job.task, job.target) == (ASSEMBLE, ogre.id):
            rows.append(Row("Assembled", f"{job.done / TURN:g} of {job.needed // TURN}"))
    title = f"{ogre.id} {kind.title.removeprefix('Ogre ')}"
    return Panel(title, tuple(rows), ogre.side, symbol(ogre), ogre.hex)
