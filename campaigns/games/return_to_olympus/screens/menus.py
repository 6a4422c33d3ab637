"""Play by tapping: the choices in a live battle, and fleets and doctrine between battles."""

import hashlib
from collections.abc import Iterator, Sequence

from campaigns.core.errors import Stale
from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted, listing
from campaigns.core.orders.choosing import giving
from campaigns.core.orders.words import MAX_ORDER_LENGTH
from campaigns.games.return_to_olympus.model.doctrine import ASPECTS
from campaigns.games.return_to_olympus.model.options import Battles
from campaigns.games.return_to_olympus.rules.battle.gunnery import intercepts, modifier
from campaigns.games.return_to_olympus.rules.battle.live import (
    Flee,
    HandOver,
    Shoot,
    own_battles,
    targets,
)
from campaigns.games.return_to_olympus.rules.fleets.formation import (
    Prefer,
    Regroup,
    SetDoctrine,
    new_fleet_name,
)
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder, why_no_orders
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import CombatantView, View

_REGROUPINGS = {"add": "Add a ship", "drop": "Drop a ship", "split": "Split off a new fleet"}


def menu(view: View, path: Sequence[str]) -> Menu:
    if view.live:
        return _battle_menu(view, path[0]) if path else _fronts_menu(view)
    if reason := why_no_orders(view):
        return Menu(reason, ())
    plan = Plan(view)
    if not path:
        return _forces_menu(plan)
    forces = {_token(name): name for name in plan.forces}
    if path[0] not in forces:
        raise Stale("That ship, fleet or battle is gone. Open the menu again.")
    force = forces[path[0]]
    return _action_menu(plan, force, path[1]) if path[1:] else _force_menu(plan, force)


def battle_stamp(view: View, planet: str) -> str:
    """Follows one battle's choices. A hand-over out of turn spoils nobody else's buttons."""
    facts = [(b.turn, b.round, b.shooter, b.outcome) for b in view.battles_at(planet)]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:10]


def _token(name: str) -> str:
    """A path must fit in a button's id, and a name may be long."""
    return hashlib.sha256(name.encode()).hexdigest()[:8]


def _legal(plan: Plan, *orders: CampaignOrder) -> list[Choice]:
    return [giving(order, plan) for order in orders if order.is_legal(plan)]


# Live battles


def _fronts_menu(view: View) -> Menu:
    fronts = [
        Choice(battle.planet, battle.planet, f"Round {battle.round}: {battle.shooter.name} to fire")
        for battle in own_battles(view)
        if battle.shooter
    ]
    return Menu("Choose a battle." if fronts else "You have no live battle to fight.", fronts)


def _battle_menu(view: View, planet: str) -> Menu:
    battle = next((battle for battle in view.battles_at(planet) if battle.shooter), None)
    if battle is None or (ship := battle.shooter) is None:
        return Menu("That battle is over.", ())
    choices = []
    if battle in own_battles(view):
        plan = Plan(view)
        enemies = targets(battle, plan.seat).values() if ship.nation == plan.seat else ()
        for pods in (False, True) if ship.pods_ready else (False,):
            choices += [_shot(ship, enemy, pods) for enemy in enemies]
        choices += _legal(plan, Flee(ship.name), HandOver(planet))
    prompt = (
        f"{planet}, round {battle.round}: {ship.name} ({ship.nation}) is to fire, "
        f"with hull {ship.hull}/{ship.max_hull} and {ship.die}."
    )
    return Menu(prompt, choices, Subject("battle", planet))


def _shot(ship: CombatantView, target: CombatantView, pods: bool) -> Choice:
    bonus = modifier(ship.design, target.design, pods)
    die = ship.die or ship.design.stats.die
    least, most = bonus.damage(die.count), bonus.damage(die.highest)
    damage = f"{least} to {most} damage" if most else "cannot hurt it"
    detail = f"{target.design.label}, hull {target.hull}/{target.max_hull}: {damage}"
    if pods and (target.design.defense or intercepts(target.design, ship.design)):
        detail += ", no prize"
    label = f"{'Pods and fire' if pods else 'Fire'} at {target.name}"
    order = str(Shoot(ship.name, target.name, pods))
    return Choice(_token(order), label, detail, order)


# Fleets and doctrine


def _force_choice(plan: Plan, name: str, order: Regroup | None = None) -> Choice:
    if name in plan.fleets:
        detail = f"Fleet of {counted(len(plan.fleets[name].ships), 'ship')}"
    else:
        ship = plan.view.ships[name]
        detail = f"{ship.label} {plan.view.whereabouts(ship)}"
    return Choice(_token(name), name, detail, str(order) if order else None)


def _forces_menu(plan: Plan) -> Menu:
    other_way = Prefer(Battles.DOCTRINE if plan.prefers_live_battles else Battles.LIVE)
    choices = [_force_choice(plan, name) for name in plan.forces]
    return Menu("Choose a fleet or ship.", [*choices, giving(other_way, plan)])


def _force_menu(plan: Plan, force: str) -> Menu:
    ships = plan.ships_of(force)
    doctrines = dict.fromkeys(str(ship.doctrine) for ship in ships)
    doctrine = f"Doctrine: {next(iter(doctrines)) if len(doctrines) == 1 else 'differs by ship'}."
    settings = [Choice(aspect, f"Doctrine: {aspect}") for aspect in ASPECTS]
    if force in plan.fleets:
        actions = [
            Choice(action, label)
            for action, label in _REGROUPINGS.items()
            if any(_regrouping(plan, force, action)[1])
        ]
        actions.append(Choice("disband", "Disband", order=str(Regroup(force, "disband"))))
        return Menu(f"{force}: {listing(s.name for s in ships)}. {doctrine}", actions + settings)
    new = new_fleet_name(plan)
    here = ships[0].at, ships[0].jump
    beside = tuple(it.name for it in plan.navy() if (it.at, it.jump) == here and not it.defense)
    offers = {"new": (f"Form {new}", Regroup(new, "add", (force,)))}
    if len(beside) > 1 and force in beside:
        offers["all"] = (f"Form {new} from all {len(beside)} here", Regroup(new, "add", beside))
    offers |= {_token(f): (f"Join {f}", Regroup(f, "add", (force,))) for f in plan.fleets}
    actions = [
        Choice(value, label, order=str(order))
        for value, (label, order) in offers.items()
        if order.is_legal(plan) and len(str(order)) <= MAX_ORDER_LENGTH
    ]
    return Menu(f"{force}, {plan.view.whereabouts(ships[0])}. {doctrine}", actions + settings)


def _action_menu(plan: Plan, force: str, action: str) -> Menu:
    if action in ASPECTS:
        settings = (SetDoctrine(force, action, setting) for setting in ASPECTS[action])
        return Menu(f"Doctrine for {force}: {action}.", _legal(plan, *settings))
    if force not in plan.fleets or action not in _REGROUPINGS:
        raise Stale("That choice is gone. Open the menu again.")
    prompt, choices = _regrouping(plan, force, action)
    return Menu(prompt, list(choices))


def _regrouping(plan: Plan, force: str, action: str) -> tuple[str, Iterator[Choice]]:
    members, new = plan.fleets[force].ships, new_fleet_name(plan)
    prompt, fleet, ships = {
        "add": (f"Which ship joins {force}?", force, plan.nation.ships),
        "drop": (f"Which ship leaves {force}?", force, members),
        "split": (f"Which ship leaves {force} to form {new}?", new, members),
    }[action]
    orders = (Regroup(fleet, "drop" if action == "drop" else "add", (ship,)) for ship in ships)
    return prompt, (_force_choice(plan, it.ships[0], it) for it in orders if it.is_legal(plan))
