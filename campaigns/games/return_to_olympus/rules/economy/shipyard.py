"""Orders for blueprints (rule 3b), construction and repair (rule 3a)."""

from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, find, fold, listing, lookup
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.limits import MAX_BLUEPRINTS, MAX_SHIPS_PER_NATION
from campaigns.games.return_to_olympus.model.naming import folded, free_registry, named, ship_names
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.resources import Price
from campaigns.games.return_to_olympus.model.work import Construction, Repair
from campaigns.games.return_to_olympus.orders import (
    Build,
    Cancel,
    Draft,
    Mend,
    Prioritize,
    Rename,
    Retire,
)
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView

REPAIR_COST_PER_DIE_STEP = 2
_YARDS_SUGGESTED = 4


def supports(planet: Planet, hull_class: HullClass) -> bool:
    """Whether a planet can now build, repair or resupply a class (rules 3 and 3a)."""
    return planet.skydock >= hull_class.stats.logistics and not planet.besieged


def draft(plan: Plan, order: Draft) -> Draft:
    design = order.design
    design.check(plan.view.options)
    if existing := lookup(design.name, plan.blueprints):
        design = replace(design, name=existing)
        if design != plan.blueprints[existing]:
            _check_not_in_use(plan, existing)
    elif len(plan.blueprints) >= MAX_BLUEPRINTS:
        raise Illegal(f"A nation may keep {MAX_BLUEPRINTS} blueprints. Retire one first.")
    plan.blueprints[design.name] = design
    return Draft(design)


def retire(plan: Plan, order: Retire) -> Retire:
    name = _blueprint(plan, order.blueprint).name
    _check_not_in_use(plan, name)
    del plan.blueprints[name]
    return Retire(name)


def build(plan: Plan, order: Build) -> Build:
    design = _blueprint(plan, order.blueprint)
    design.check(plan.view.options)
    planet = plan.own_planet(order.planet)
    _check_dock(plan, planet, design.name, design.hull_class, "build")
    _check_room(plan, planet)
    name, registry = _name(plan, order.name), _registry(plan, order.registry, design)
    plan.queue.append(
        Construction(
            planet=planet.name,
            price=design.cost_per_turn,
            pay=order.pay,
            turns=design.build_turns,
            ship=name,
            registry=registry,
            design=design,
        )
    )
    plan.hulls_laid_down += 1
    plan.blueprints_used.add(design.name)
    return Build(design.name, planet.name, name, registry, order.pay)


def cancel(plan: Plan, order: Cancel) -> Cancel:
    jobs = {work.ship: work for work in plan.queue if isinstance(work, Construction | Repair)}
    name = find(order.ship, jobs, "ship under construction or repair")
    plan.queue.remove(jobs[name])
    return Cancel(name)


def prioritize(plan: Plan, order: Prioritize) -> Prioritize:
    jobs = {work.ship: work for work in plan.constructions()}
    name = find(order.ship, jobs, "ship under construction")
    plan.queue.remove(jobs[name])
    plan.queue.insert(0, jobs[name])
    return Prioritize(name)


def repair_price(ship: ShipView) -> Price:
    steps_lost = ship.hull_class.stats.steps_lost(ship.hull or ship.max_hull)
    return Price(either=REPAIR_COST_PER_DIE_STEP * steps_lost)


def repair(plan: Plan, order: Mend) -> Mend:
    ship = plan.ship(order.ship)
    stats = ship.hull_class.stats
    if ship.hull is None or ship.hull == stats.integrity:
        raise Illegal(f"{ship.name} is not damaged.")
    planet = plan.view.planets.get(ship.at or "")
    if planet is None or planet.owner != plan.seat:
        raise Illegal(
            f"{ship.name} must be in orbit of one of your Skydocks to be repaired (rule 3a). "
            + _yards(plan, ship.hull_class, "repair")
        )
    _check_dock(plan, planet, ship.name, ship.hull_class, "repair")
    plan.check_staying(ship)
    plan.queue.append(
        Repair(
            planet=planet.name,
            price=repair_price(ship),
            pay=order.pay,
            turns=stats.logistics,
            ship=ship.name,
            hull_points=stats.integrity - ship.hull,
        )
    )
    return Mend(ship.name, order.pay)


def rename(plan: Plan, order: Rename) -> Rename:
    ship = plan.ship(order.ship)
    if order.name == ship.name or fold(order.name) != fold(ship.name):
        plan.check_unused(order.name)
    plan.renames[ship.name] = order.name
    return Rename(ship.name, order.name)


def _blueprint(plan: Plan, typed: str) -> Design:
    if not plan.blueprints:
        raise Illegal("You have no blueprints. Design one first (rule 3b).")
    return plan.blueprints[named(typed, plan.blueprints, "blueprint")]


def _check_not_in_use(plan: Plan, blueprint: str) -> None:
    if blueprint in plan.blueprints_used:
        raise Illegal(f"One of this turn's orders builds {blueprint}. Withdraw that order first.")


def _check_dock(plan: Plan, planet: Planet, name: str, hull_class: HullClass, verb: str) -> None:
    if planet.besieged:
        raise Illegal(f"{planet.name} is under siege, so work there is paused (rule 4b).")
    if not supports(planet, hull_class):
        raise Illegal(
            f"{name} is a {hull_class.label} and needs Skydock {hull_class.stats.logistics} "
            f"(rule 3a); {planet.name} has Skydock {planet.skydock}. "
            + _yards(plan, hull_class, verb)
        )


def _yards(plan: Plan, hull_class: HullClass, verb: str) -> str:
    able = [name for name in plan.nation.planets if supports(plan.view.planets[name], hull_class)]
    if not able:
        return f"None of your Skydocks can {verb} it yet: upgrade one."
    return f"{listing(able[:_YARDS_SUGGESTED], 'or')} can {verb} it."


def _check_room(plan: Plan, planet: Planet) -> None:
    building = plan.constructions()
    slipways = plan.view.options.slipways
    if slipways is not None and sum(work.planet == planet.name for work in building) >= slipways:
        raise Illegal(
            f"{planet.name} can build {counted(slipways, 'ship')} at once (house rule slipways). "
            "Build elsewhere, or cancel one."
        )
    if len(plan.nation.ships) + len(building) >= MAX_SHIPS_PER_NATION:
        raise Illegal(f"A nation may have {MAX_SHIPS_PER_NATION} ships, built or building.")


def _name(plan: Plan, wanted: str | None) -> str:
    if wanted is not None:
        plan.check_unused(wanted)
        return wanted
    view, taken = plan.view, plan.names_in_use()
    seed = f"{view.turn} {plan.secrets.stock} {plan.hulls_laid_down}"
    suggestions = ship_names(plan.nation.index, len(view.nations), len(view.ships), seed)
    return next(n for n in suggestions if fold(n) not in taken and n not in view.ships)


def _registry(plan: Plan, wanted: str | None, design: Design) -> str:
    taken = folded(work.registry for work in plan.constructions())
    taken |= folded(plan.view.ships[ship].registry or "" for ship in plan.nation.ships)
    if wanted is None:
        return free_registry(design.hull_class, design.defense, plan.hulls_laid_down + 1, taken)
    if fold(wanted) in taken:
        raise Illegal(f"One of your ships already has the registry {wanted} (rule 3b).")
    return wanted
