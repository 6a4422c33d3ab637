"""One turn's loading, unloading and re-arming (rules 3.02.2, 3.02.3, 14.01, 15.02.2, 15.02.3)."""

from collections.abc import Iterable

from campaigns.core.errors import Illegal
from campaigns.core.names import find
from campaigns.games.ogre.model.chart import Trait, Weapon
from campaigns.games.ogre.model.terrain import may_stand
from campaigns.games.ogre.model.units import VULCAN_BERTHS, Berth, Unit
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.movement import capacity, stacking
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.rules.tasks.crew import Crew, Plan, arms, occupy, unfit
from campaigns.games.ogre.rules.tasks.kinds import Rule, TargetWords, Workers, comrades
from campaigns.games.ogre.view import View

_CARRIERS = Workers(
    "trucks, Heavy Drones and Vulcans with an arm",
    lambda unit: unit.has(Trait.TRUCK) or bool(arms(unit)),
    need_arms=False,
)
_TEAMS = Workers("Heavy Weapons Teams", lambda unit: Weapon.HEAVY in unit.weapons, may_ride=True)


def read_berth(typed: str) -> Berth:
    return Berth(find(typed, VULCAN_BERTHS, "berth"))


def loose(crew: Crew, typed: str) -> Unit:
    """A unit on the ground, to be taken aboard."""
    unit = crew.patient(typed)
    if unit.carrier or unit.activity.dismounted:
        raise Illegal(
            f"{unit.id} must have been on the ground since the turn began (rule 15.02.2)."
        )
    if unit.stuck:
        raise Illegal(f"{unit.id} is stuck. Free it first (rule 15.04.1).")
    return unit


def stow(play: Play, cargo: Unit, carrier: Unit, berth: Berth) -> None:
    cargo.carrier, cargo.berth = carrier.id, berth
    occupy([cargo])
    where = f"{carrier.id}'s {berth}" if berth in VULCAN_BERTHS else carrier.id
    play.work(cargo, f"{cargo.name} is loaded {'into' if berth is Berth.HOLD else 'onto'} {where}.")


def put_down(play: Play, cargo: Unit) -> None:
    play.work(cargo, f"{cargo.carrier} unloads {cargo.name} in {cargo.hex}.")
    damage.set_down(cargo)
    occupy([cargo])


def load(crew: Crew, typed: str, wanted: str = "") -> Plan:
    view, carrier, cargo = crew.view, crew.lead, loose(crew, typed)
    if cargo.is_infantry:
        raise Illegal(f'Infantry climb aboard as they move: "mount {cargo.id} {carrier.id}".')
    berth = capacity.berth_for(view, carrier, cargo, read_berth(wanted) if wanted else None)
    if cargo.is_disabled:
        raise Illegal(f'{cargo.id} cannot drive aboard. Use "task winch" (rule 15.02.2).')
    stack = view.stack(crew.hex, carrier.side) if carrier.has(Trait.TRUCK) else []
    loaders = [it for it in stack if it.has(Trait.ENGINEER) and not unfit(view, it)][:1]
    if stack and not loaders:
        raise Illegal("Loading a truck takes a turn of an engineer squad's work (rule 14.01).")

    def effect(play: Play) -> None:
        occupy(loaders)
        stow(play, cargo, carrier, berth)

    return Plan(
        f"load {cargo.id}", f"into the {berth}" if berth in VULCAN_BERTHS else "one turn", effect
    )


def unload(crew: Crew, typed: str) -> Plan:
    view, cargo = crew.view, crew.view.own(typed)
    if cargo.carrier != crew.lead.id or not cargo.is_aboard:
        raise Illegal(f"{crew.lead.id} does not carry {cargo.id}.")
    if cargo.is_infantry:
        raise Illegal(f'Infantry get off in the movement phase: "dismount {cargo.id}" (rule 5.11).')
    if not may_stand(view.ground, cargo.kind.mover, crew.hex):
        raise Illegal(f"{cargo.id} cannot be set down in {view.ground.terrain(crew.hex)} (rule 5).")
    if stacking.would_overfill(view, cargo, crew.hex):
        raise Illegal(f"{crew.hex} is full. {stacking.rule(view)}.")
    return Plan(f"unload {cargo.id}", "one turn", lambda play: put_down(play, cargo))


def rearm(crew: Crew) -> Plan:
    team = crew.lead
    if team.weapons[Weapon.HEAVY]:
        raise Illegal(f"{team.id} has its missile, and can carry only one (rule 3.02.2).")
    stores = [
        unit
        for unit in crew.view.stack(crew.hex, team.side)
        if unit.missiles and not unit.activity.moved
        if unit.has(Trait.TRUCK) or unit.has(Trait.POST)
    ]
    if not stores:
        raise Illegal(
            "A team re-arms from a stocked truck or Command Post that spends the whole turn in its"
            " hex (rule 3.02.2)."
        )

    def effect(play: Play) -> None:
        stores[0].missiles -= 1
        stores[0].activity.grounded = True
        team.weapons[Weapon.HEAVY] = 1
        play.work(team, f"{team.id} re-arms from {stores[0].id} ({stores[0].missiles} left).")

    return Plan(f"re-arm {team.id}", f"takes a missile from {stores[0].id}", effect)


def _loads(view: View, unit: Unit) -> Iterable[TargetWords]:
    berths: list[TargetWords] = (
        [(it.value,) for it in VULCAN_BERTHS] if unit.has(Trait.VULCAN) else [()]
    )
    return [(*cargo, *berth) for cargo in comrades(view, unit) for berth in berths]


RULES = (
    Rule("rearm", "3.02.2", _TEAMS, rearm, is_solo=True),
    Rule("load UNIT [hold|deck]", "15.02.2", _CARRIERS, load, _loads, is_solo=True),
    Rule("unload UNIT", "14.01", _CARRIERS, unload, comrades, is_solo=True),
)
