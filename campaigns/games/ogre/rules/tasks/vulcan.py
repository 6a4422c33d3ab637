"""The tasks that only Vulcans and their Heavy Drones can do (rule 15.04)."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, find, listing
from campaigns.games.ogre.model.chart import CRATE, GUNS, Trait, Weapon
from campaigns.games.ogre.model.ground import Line, Terrain
from campaigns.games.ogre.model.units import Approach, Berth, Unit
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.combat.cover import LARGE_REVETMENT, SMALL_REVETMENT
from campaigns.games.ogre.rules.combat.gunnery import read_weapon
from campaigns.games.ogre.rules.movement import capacity
from campaigns.games.ogre.rules.play import Play, faces
from campaigns.games.ogre.rules.tasks.crew import Crew, Plan
from campaigns.games.ogre.rules.tasks.engineering import check_cut
from campaigns.games.ogre.rules.tasks.kinds import MACHINES, Rule, TargetWords, comrades, neighbours
from campaigns.games.ogre.view import View
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Fact

_LIFTS_ALONE = 5
"""The largest size that a Vulcan frees without help."""
_LIGHT_DAMAGE = 5
# Each size, and the roll that digs it.
_REVETMENTS = {"small": (SMALL_REVETMENT, 5), "large": (LARGE_REVETMENT, 6)}


def approach(crew: Crew, typed: str) -> Plan:
    """A prepared entrance into a swamp, for the Vulcan and all that wait with it."""
    view, vulcan = crew.view, crew.vulcan("15.04.1")
    crew.hexside(typed)
    if view.ground.terrain(hex := Hex.parse(typed)) is not Terrain.SWAMP:
        raise Illegal(f"{hex} is not a swamp (rule 15.04.1).")
    if vulcan.approach and vulcan.approach.hex == hex:
        raise Illegal(f"{vulcan.id}'s way into {hex} is ready in turn {vulcan.approach.turn}.")

    def effect(play: Play) -> None:
        die = play.roll()
        ready = view.moment.turn + die
        party = [unit for unit in view.stack(crew.hex, vulcan.side) if not unit.activity.moved]
        for unit in party:
            unit.approach = Approach(hex, ready)
        play.say(
            Fact.WORK,
            f"{vulcan.id} prepares a way into the swamp in {hex}: die {die}. By waiting here,"
            f" {listing(it.id for it in party)} can enter safely from turn {ready}.",
            vulcan.side,
            hex,
        )

    return Plan(f"prepare a way into {hex}", "a die gives the turns to wait", effect)


def free(crew: Crew, typed: str) -> Plan:
    vulcan, unit = crew.vulcan("15.04.1"), crew.patient(typed)
    if not unit.stuck:
        raise Illegal(f"{unit.id} is not stuck (rule 15.04.1).")
    if any(member.stuck for member in crew.members):
        raise Illegal("A stuck Vulcan or Heavy Drone can free nobody (rule 15.04.1).")
    required = max(0, unit.kind.size - _LIFTS_ALONE)
    if (spare := len(crew.having(Trait.DRONE)) - required) < 0:
        raise Illegal(
            f"{unit.id} is of size {unit.kind.size}, so {vulcan.id} needs"
            f" {counted(required, 'Heavy Drone')} to free it (rule 15.04.1)."
        )

    def success(play: Play) -> None:
        unit.stuck = False

    return crew.attempt(f"free {unit.id}", len(crew.having(Trait.VULCAN)) + spare, DIE, success)


def repair_rail(crew: Crew) -> Plan:
    cut = check_cut(crew, Line.RAIL, "15.04.2")

    def success(play: Play) -> None:
        play.state.ground = play.state.ground.with_cut(cut, False)

    return crew.attempt(f"repair the rail in {crew.hex}", crew.arms, 5, success)


def clear_road(crew: Crew) -> Plan:
    ground, hex = crew.view.ground, crew.hex
    if not ground.is_damaged(hex) or Line.ROAD not in ground.laid(hex) or hex in ground.cleared:
        raise Illegal(
            f"{hex} has no road that is blocked by a damaged town or forest. Rubble cannot be"
            " cleared (rule 15.04.3)."
        )
    if not crew.having(Trait.VULCAN) and len(crew.members) < 2:
        raise Illegal("Clearing a road takes a Vulcan or two Heavy Drones (rule 15.04.3).")

    def success(play: Play) -> None:
        play.state.ground = replace(ground, cleared=(*ground.cleared, hex))

    return crew.attempt(f"clear the road in {hex}", crew.arms, 4, success)


def reload(crew: Crew, typed: str, launcher: str = Weapon.MISSILE) -> Plan:
    vulcan, ogre = crew.vulcan("15.04.4"), _ogre(crew, typed)
    crates = [it for it in crew.view.load(vulcan) if it.type == CRATE and it.missiles]
    drones = len(crew.having(Trait.DRONE))
    if not crates:
        raise Illegal(f"{vulcan.id} carries no spare missiles (rule 15.04.4).")
    if read_weapon(launcher, [Weapon.MISSILE, Weapon.RACK], "launcher") is Weapon.RACK:
        return _reload_rack(crew, ogre, crates, drones)
    if not (count := min(1 + drones, ogre.launched, sum(crate.missiles for crate in crates))):
        raise Illegal(f"{ogre.id} has no external launcher that it has fired (rule 15.04.4).")

    def effect(play: Play) -> None:
        _draw_missiles(play, crates, count)
        ogre.launched -= count
        ogre.weapons[Weapon.MISSILE] += count
        _just_fitted(ogre, Weapon.MISSILE, count)
        play.work(ogre, f"{ogre.id} is reloaded with {counted(count, 'missile')} by {crew.names}.")

    return Plan(f"reload {ogre.id}'s launchers", f"loads {counted(count, 'missile')}", effect)


def repair_weapon(crew: Crew, typed: str, part: str) -> Plan:
    crew.vulcan("15.04.5")
    ogre = _ogre(crew, typed)
    weapon = read_weapon(part, ogre.kind.weapons, f"part of {ogre.id}")
    title, is_assessed = GUNS[weapon].title, weapon in ogre.mendable
    if weapon in (Weapon.MISSILE, Weapon.RACK):
        raise Illegal("Destroyed missiles and racks are beyond field repair (rule 15.04.5).")
    if ogre.destroyed(weapon) <= ogre.wrecked.count(weapon):
        raise Illegal(f"{ogre.id} has no destroyed {title} that might be repaired (rule 15.04.5).")

    def success(play: Play) -> None:
        place = ogre.mendable.index(weapon)
        ogre.mendable = ogre.mendable[:place] + ogre.mendable[place + 1 :]
        ogre.weapons[weapon] += 1
        _just_fitted(ogre, weapon, 1)

    repair = crew.attempt(f"repair {ogre.id}'s {title}", 1, DIE, success)

    def assess(play: Play) -> None:
        die = play.roll()
        play.work(ogre, f"{crew.names} inspects {ogre.id}'s {title}: die {die}.")
        if die < _LIGHT_DAMAGE:
            ogre.wrecked += (weapon,)
            play.then("It is beyond field repair.")
            return
        ogre.mendable += (weapon,)
        play.then("It can be repaired.")
        repair.effect(play)

    outlook = f"a 5 or 6 finds it repairable; then {repair.outlook}"
    return repair if is_assessed else Plan(repair.what, outlook, assess)


def repair_treads(crew: Crew, typed: str) -> Plan:
    ogre = _ogre(crew, typed)
    if not (missing := ogre.kind.treads - ogre.treads):
        raise Illegal(f"{ogre.id} has all its treads (rule 15.04.6).")
    what = f"repair {ogre.id}'s treads"

    def effect(play: Play) -> None:
        rolled = play.rolls(crew.arms)
        ogre.treads += (mended := min(missing, rolled.count(DIE)))
        text = f"{crew.tries(what)}: {faces(rolled)}. {mended} repaired ({ogre.treads} now)."
        play.work(ogre, text)

    return Plan(what, f"{counted(crew.arms, 'die', 'dice')}: each 6 repairs one", effect)


def revetment(crew: Crew, typed: str) -> Plan:
    view, hex, kind = crew.view, crew.hex, find(typed, _REVETMENTS, "size of revetment")
    size, needed = _REVETMENTS[kind]
    if view.ground.terrain(hex) is Terrain.WATER or hex in view.entrenchments:
        raise Illegal("A revetment is dug on land that has no entrenchments (rule 15.04.7).")
    if view.revetments.get(hex, 0) >= size:
        raise Illegal(f"{hex} already has a revetment of that size (rule 15.04.7).")

    def success(play: Play) -> None:
        play.state.revetments[hex] = size

    return crew.attempt(f"dig a {kind} revetment in {hex}", crew.arms, needed, success)


def tow(crew: Crew, typed: str) -> Plan:
    vulcan, unit = crew.vulcan("15.04.8"), crew.patient(typed)
    capacity.check_tow(crew.view, vulcan, unit)

    def success(play: Play) -> None:
        unit.carrier, unit.berth = vulcan.id, Berth.TOW

    return crew.attempt(f"hitch {unit.id} for towing", crew.arms, 2, success)


def _reload_rack(crew: Crew, ogre: Unit, crates: list[Unit], drones: int) -> Plan:
    if not ogre.weapons.get(Weapon.RACK) or ogre.missiles >= ogre.kind.missiles:
        raise Illegal(f"{ogre.id} needs a working rack and room for a missile (rule 15.04.4).")
    if not drones:
        raise Illegal("Loading an internal missile takes a Heavy Drone's help (rule 15.04.4).")

    def success(play: Play) -> None:
        _draw_missiles(play, crates, 1)
        ogre.missiles += 1

    return crew.attempt(f"load an internal missile into {ogre.id}", crew.arms - 1, 5, success)


def _draw_missiles(play: Play, crates: list[Unit], count: int) -> None:
    for crate in crates:
        taken = min(count, crate.missiles)
        crate.missiles, count = crate.missiles - taken, count - taken
        if not crate.missiles:
            damage.remove(play.state, crate)


def _just_fitted(ogre: Unit, weapon: Weapon, count: int) -> None:
    """The work took the whole turn, so the weapon first fires in the next."""
    ogre.activity.fitted += (weapon,) * count


def _ogre(crew: Crew, typed: str) -> Unit:
    ogre = crew.patient(typed)
    if not ogre.is_ogre:
        raise Illegal(f"{ogre.name} is not an Ogre (rule 15.04).")
    return ogre


def _parts(view: View, unit: Unit) -> Iterable[TargetWords]:
    ogres = [it for it in view.stack(unit.at, unit.side) if it.is_ogre]
    return [(ogre.id, weapon.value) for ogre in ogres for weapon in ogre.kind.weapons]


RULES = (
    Rule("approach HEX", "15.04.1", MACHINES, approach, neighbours, is_solo=True),
    Rule("free UNIT", "15.04.1", MACHINES, free, comrades),
    Rule("repair-rail", "15.04.2", MACHINES, repair_rail),
    Rule("clear-road", "15.04.3", MACHINES, clear_road),
    Rule("reload OGRE [missile|rack]", "15.04.4", MACHINES, reload, _parts),
    Rule("repair-weapon OGRE WEAPON", "15.04.5", MACHINES, repair_weapon, _parts, is_solo=True),
    Rule("repair-treads OGRE", "15.04.6", MACHINES, repair_treads, comrades),
    Rule("revetment small|large", "15.04.7", MACHINES, revetment, lambda *_: zip(_REVETMENTS)),
    Rule("tow UNIT", "15.04.8", MACHINES, tow, comrades),
)
