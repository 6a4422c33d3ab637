"""Play by tapping: the choices in a live battle, and fleets and doctrine between battles."""

import hashlib
from collections.abc import Iterator, Sequence

from campaigns.core.errors import Stale
from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted, fold, listing
from campaigns.core.orders.words import MAX_ORDER_LENGTH
from campaigns.games.return_to_olympus import orders
from campaigns.games.return_to_olympus.model.doctrine import ASPECTS, MEANINGS, spell
from campaigns.games.return_to_olympus.model.naming import endless
from campaigns.games.return_to_olympus.model.options import Battles
from campaigns.games.return_to_olympus.model.records import Fate
from campaigns.games.return_to_olympus.model.work import anchoring
from campaigns.games.return_to_olympus.orders import LiveOrder
from campaigns.games.return_to_olympus.rules.battle.fight import why_no_retreat
from campaigns.games.return_to_olympus.rules.battle.gunnery import intercepts, modifier
from campaigns.games.return_to_olympus.rules.giving import is_legal, why_no_orders
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.screens.wording import whereabouts
from campaigns.games.return_to_olympus.view import BattleView, CombatantView, View

_FLEET_NAMES = [f"{nth} Fleet" for nth in ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")]


def menu(view: View, path: Sequence[str]) -> Menu:
    if view.live:
        return _battle_menu(view, path[0]) if path else _fronts_menu(view)
    if reason := why_no_orders(view):
        return Menu(reason, ())
    plan = Plan(view)
    if not path:
        return _forces_menu(plan)
    forces = {_token(name): name for name in (*plan.fleets, *plan.nation.ships)}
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


# Live battles


def live_orders(view: View) -> Iterator[LiveOrder]:
    for battle in view.battles:
        yield from _orders_in(view, battle)


def orders_at(view: View, planet: str) -> Iterator[LiveOrder]:
    for battle in view.battles_at(planet):
        yield from _orders_in(view, battle)


def _orders_in(view: View, battle: BattleView) -> Iterator[LiveOrder]:
    side = next((side for side in battle.sides if side.nation == view.seat), None)
    ship = battle.shooter
    if ship is None or side is None or side.by_doctrine or view.secrets is None:
        return
    if ship.nation == view.seat:
        enemies = [
            enemy.name
            for other in battle.sides
            for enemy in other.ships
            if other.nation in side.enemies
            and enemy.hull
            and enemy.fate in (Fate.FIGHTING, Fate.RETREATING)
        ]
        for pods in (False, True) if ship.pods_ready else (False,):
            yield from (orders.Shoot(ship.name, enemy, pods) for enemy in enemies)
        anchored = anchoring(view.secrets.queue, ship.name) is not None
        if not why_no_retreat(
            view.options,
            battle.round,
            defense=ship.design.defense,
            anchored=anchored,
            hull=ship.hull,
        ):
            yield orders.Flee(ship.name)
    yield orders.HandOver(battle.planet)


def _fronts_menu(view: View) -> Menu:
    fronts = [
        Choice(battle.planet, battle.planet, f"Round {battle.round}: {battle.shooter.name} to fire")
        for battle in view.battles
        if battle.shooter and any(_orders_in(view, battle))
    ]
    return Menu("Choose a battle." if fronts else "You have no live battle to fight.", fronts)


def _battle_menu(view: View, planet: str) -> Menu:
    battle = next((battle for battle in view.battles_at(planet) if battle.shooter), None)
    if battle is None or (ship := battle.shooter) is None:
        return Menu("That battle is over.", ())
    ships = {each.name: each for side in battle.sides for each in side.ships}
    choices = []
    for order in _orders_in(view, battle):
        if isinstance(order, orders.Shoot):
            choices.append(_shot(ship, ships[order.target], order))
        elif isinstance(order, orders.Flee):
            detail = "Hold fire, and reach the Gate after one parting volley"
            choices.append(Choice("retreat", f"Retreat {ship.name}", detail, str(order)))
        else:
            detail = "Doctrine makes your remaining choices at this planet"
            choices.append(Choice("handover", "Hand over to doctrine", detail, str(order)))
    prompt = (
        f"{planet}, round {battle.round}: {ship.name} ({ship.nation}) is to fire, "
        f"with hull {ship.hull}/{ship.max_hull} and {ship.die}."
    )
    return Menu(prompt, choices, Subject("battle", planet))


def _shot(ship: CombatantView, target: CombatantView, order: orders.Shoot) -> Choice:
    bonus = modifier(ship.design, target.design, order.pods)
    die = ship.die or ship.design.stats.die
    least, most = bonus.damage(die.count), bonus.damage(die.highest)
    damage = f"{least} to {most} damage" if most else "cannot hurt it"
    detail = f"{target.design.label}, hull {target.hull}/{target.max_hull}: {damage}"
    if order.pods and (target.design.defense or intercepts(target.design, ship.design)):
        detail += ", no prize"
    label = f"{'Pods and fire' if order.pods else 'Fire'} at {target.name}"
    return Choice(_token(str(order)), label, detail, str(order))


# Fleets and doctrine


def _force_choice(plan: Plan, name: str, order: orders.Order | None = None) -> Choice:
    if name in plan.fleets:
        detail = f"Fleet of {counted(len(plan.fleets[name].ships), 'ship')}"
    else:
        ship = plan.view.ships[name]
        detail = f"{ship.label} {whereabouts(plan.view, ship)}"
    return Choice(_token(name), name, detail, str(order) if order else None)


def _forces_menu(plan: Plan) -> Menu:
    if plan.prefers_live_battles:
        label, way = "Leave battles to doctrine", Battles.DOCTRINE
    else:
        label, way = "Prefer live battles", Battles.LIVE
    detail = "A battle is fought live when every side prefers it"
    return Menu(
        "Choose a fleet or ship.",
        [
            *(_force_choice(plan, name) for name in (*plan.fleets, *plan.nation.ships)),
            Choice("battles", label, detail, str(orders.Prefer(way))),
        ],
    )


def _new_fleet(plan: Plan) -> str:
    taken = plan.names_in_use()
    return next(name for name in endless(_FLEET_NAMES) if fold(name) not in taken)


def _force_menu(plan: Plan, force: str) -> Menu:
    ships = plan.force(force)[1]
    doctrines = dict.fromkeys(str(ship.doctrine) for ship in ships)
    doctrine = f"Doctrine: {next(iter(doctrines)) if len(doctrines) == 1 else 'differs by ship'}."
    settings = [Choice(aspect, f"Doctrine: {aspect}") for aspect in ASPECTS]
    if force in plan.fleets:
        actions = [
            Choice("add", "Add a ship"),
            Choice("drop", "Drop a ship"),
            Choice("split", "Split off a new fleet"),
            Choice("disband", "Disband", order=str(orders.Disband(force))),
        ]
        return Menu(f"{force}: {listing(s.name for s in ships)}. {doctrine}", actions + settings)
    new = _new_fleet(plan)
    beside = tuple(
        name
        for name in plan.nation.ships
        if (other := plan.view.ships[name]).at == ships[0].at
        and other.jump == ships[0].jump
        and not other.defense
    )
    offers = {"new": (f"Form {new}", orders.Enlist(new, (force,)))}
    if len(beside) > 1 and force in beside:
        offers["all"] = (f"Form {new} from all {len(beside)} here", orders.Enlist(new, beside))
    offers |= {_token(f): (f"Join {f}", orders.Enlist(f, (force,))) for f in plan.fleets}
    actions = [
        Choice(value, label, order=str(order))
        for value, (label, order) in offers.items()
        if is_legal(plan, order) and len(str(order)) <= MAX_ORDER_LENGTH
    ]
    return Menu(f"{force}, {whereabouts(plan.view, ships[0])}. {doctrine}", actions + settings)


def _action_menu(plan: Plan, force: str, action: str) -> Menu:
    if action in ASPECTS:
        settings = [orders.SetDoctrine(force, action, setting) for setting in ASPECTS[action]]
        return Menu(
            f"Doctrine for {force}: {action}.",
            [
                Choice(str(o.setting), o.setting.capitalize(), MEANINGS[spell(o.setting)], str(o))
                for o in settings
                if is_legal(plan, o)
            ],
        )
    if force not in plan.fleets or action not in ("add", "drop", "split"):
        raise Stale("That choice is gone. Open the menu again.")
    members, new = plan.fleets[force].ships, _new_fleet(plan)
    offers: dict[str, orders.Order]
    if action == "add":
        prompt = f"Which ship joins {force}?"
        offers = {ship: orders.Enlist(force, (ship,)) for ship in plan.nation.ships}
    elif action == "drop":
        prompt = f"Which ship leaves {force}?"
        offers = {ship: orders.Detach(force, (ship,)) for ship in members}
    else:
        prompt = f"Which ship leaves {force} to form {new}?"
        offers = {ship: orders.Enlist(new, (ship,)) for ship in members}
    return Menu(prompt, [_force_choice(plan, s, o) for s, o in offers.items() if is_legal(plan, o)])
