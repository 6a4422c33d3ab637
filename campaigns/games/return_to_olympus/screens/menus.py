"""Play by tapping: the choices in a live battle, and otherwise the plain menus."""

import hashlib
from collections.abc import Sequence

from campaigns.core.desk import token
from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.orders.choosing import offering, verbs_menu
from campaigns.games.return_to_olympus.orders import ORDERS
from campaigns.games.return_to_olympus.rules.battle.gunnery import intercepts, modifier
from campaigns.games.return_to_olympus.rules.battle.live import (
    Flee,
    HandOver,
    Shoot,
    own_battles,
    targets,
)
from campaigns.games.return_to_olympus.rules.gate import why_no_orders
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import CombatantView, View


def menu(view: View, path: Sequence[str]) -> Menu:
    if view.live:
        return _battle_menu(view, path[0]) if path else _fronts_menu(view)
    if reason := why_no_orders(view):
        return Menu(reason, ())
    return verbs_menu(ORDERS.kinds, Plan(view), path)


def battle_stamp(view: View, planet: str) -> str:
    """Follows one battle's choices. A hand-over out of turn spoils nobody else's buttons."""
    facts = [(b.turn, b.round, b.shooter, b.outcome) for b in view.battles_at(planet)]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:10]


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
        choices += offering(plan, Flee(ship.name), HandOver(planet))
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
    return Choice(token(order), label, detail, order)
