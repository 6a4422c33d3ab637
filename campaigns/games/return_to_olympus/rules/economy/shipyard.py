"""Orders to build, repair and rename ships (rule 3a)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.names import counted, find, fold, listing, lookup
from campaigns.core.orders.blanks import Flag, FreeText, Name, Number, Offer
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words, quote
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.limits import MAX_COPIES, MAX_SHIPS_PER_NATION
from campaigns.games.return_to_olympus.model.naming import (
    endless,
    folded,
    free_registry,
    ship_names,
    untaken,
)
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.resources import Price, Resource
from campaigns.games.return_to_olympus.model.work import Construction, Job, Repair
from campaigns.games.return_to_olympus.rules.blanks import NAMES_SUGGESTED, PAY, described, forces
from campaigns.games.return_to_olympus.rules.economy.blueprints import own_blueprint
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView

REPAIR_COST_PER_DIE_STEP = 2
_YARDS_SUGGESTED = 4


def supports(planet: Planet, hull_class: HullClass) -> bool:
    """Whether a planet can now build, repair or resupply a class (rules 3 and 3a)."""
    return planet.skydock >= hull_class.stats.logistics and not planet.besieged


def _yards_for(plan: Plan, hull_class: HullClass) -> list[Planet]:
    return [planet for planet in plan.realm() if supports(planet, hull_class)]


def _blueprints(plan: Plan) -> Iterator[Offer]:
    for design in plan.blueprints.values():
        turns = counted(design.build_turns, "turn")
        yield described(design.name, f"{design.label}, {design.cost_per_turn} for {turns}")


def _yards(plan: Plan, blueprint: str) -> Iterator[Offer]:
    yards = _yards_for(plan, plan.blueprints[blueprint].hull_class)
    return (described(yard.name, f"Skydock {yard.skydock}") for yard in yards)


_COPIES = range(1, MAX_COPIES + 1)


@order(
    "build {blueprint} at {planet} [copies {copies}] [{repeat}] "
    "[name {name}] [registry {registry}] [pay {pay}]",
    rule="3a",
    help=[
        "build [N] BLUEPRINT at PLANET [repeat] [name NAME] [registry TEXT] [pay metals|volatiles]"
    ],
)
class Build(CampaignOrder):
    blueprint: Annotated[str, Name("a blueprint", _blueprints)]
    planet: Annotated[str, Name("a planet", _yards)]
    name: Annotated[str | None, FreeText("a name", of="ship")] = None
    registry: Annotated[str | None, FreeText("a registry", shown="TEXT", of="registry")] = None
    pay: Annotated[Resource | None, PAY] = None
    copies: Annotated[int | None, Number("copies", lambda _: (2, 3, 5), within=_COPIES)] = None
    repeat: Annotated[bool, Flag("repeat")] = False

    @classmethod
    def read(cls, words: Words) -> "Build":
        copies, build = words.count(until=["at"]), super().read(words)
        if copies is not None and build.copies:
            raise Unreadable("Say once how many to build.")
        return build if copies is None else replace(build, copies=copies)

    def __str__(self) -> str:
        one = self.form.write(replace(self, copies=None))
        if self.copies is None:
            return one
        rest = one.removeprefix(f"build {quote(self.blueprint)}")
        return f"build {self.copies} {quote(self.blueprint, ['at'])}{rest}"

    def check(self, plan: Plan) -> tuple[Design, str, int]:
        design, copies = self._what(plan)
        design.check(plan.view.options)
        planet = plan.own_planet(self.planet)
        _check_dock(plan, planet, design.name, design.hull_class, "build")
        _check_room(plan, planet, copies)
        if self.name:
            plan.check_unused(self.name)
        if self.registry and fold(self.registry) in _registries(plan):
            raise Illegal(f"One of your ships already has the registry {self.registry} (rule 3b).")
        return design, planet.name, copies

    def _what(self, plan: Plan) -> tuple[Design, int]:
        """A blueprint's name may itself begin with a number, and may be put in the plural."""
        typed, copies = self.blueprint, 1 if self.copies is None else self.copies
        if self.copies is not None and not lookup(typed, plan.blueprints):
            if whole := lookup(f"{copies} {typed}", plan.blueprints):
                return plan.blueprints[whole], 1
            typed = lookup(fold(typed).removesuffix("s"), plan.blueprints) or typed
        if copies not in _COPIES:
            raise Illegal(f"One order builds from 1 to {MAX_COPIES} ships.")
        return own_blueprint(plan, typed), copies

    def draw_in(self, plan: Plan) -> "Build":
        design, planet, copies = self.check(plan)
        names = (
            untaken(endless([self.name]), plan.names_in_use()) if self.name else _free_names(plan)
        )
        registries = _registries(plan)
        for name in islice(names, copies):
            plan.hulls_laid_down += 1
            registry = self.registry or ""
            if not registry or fold(registry) in registries:
                serial = plan.hulls_laid_down
                registry = free_registry(design.hull_class, design.defense, serial, registries)
            registries.add(fold(registry))
            work = lay_down(design, planet, name, registry)
            plan.queue.append(replace(work, pay=self.pay, repeats=self.repeat))
        plan.blueprints_used.add(design.name)
        if copies > 1:
            return replace(self, blueprint=design.name, planet=planet)
        return Build(design.name, planet, name, registry, self.pay, repeat=self.repeat)


def lay_down(design: Design, planet: str, name: str, registry: str) -> Construction:
    price, turns = design.cost_per_turn, design.build_turns
    return Construction(
        planet=planet, price=price, turns=turns, ship=name, registry=registry, design=design
    )


def _progress(jobs: Iterable[Job]) -> Iterator[Offer]:
    for work in jobs:
        done = f"{work.turns_done}/{work.turns} done"
        yield described(work.ship, f"{work.kind} at {work.planet}, {done}")


@order(
    "prioritize|prioritise {ship}",
    rule="3a",
    help=["prioritize SHIP_UNDER_CONSTRUCTION"],
    frequency=0.2,
)
class Prioritize(CampaignOrder):
    decides = "priority"
    ship: Annotated[
        str,
        Name("a ship under construction", lambda plan: _progress(plan.constructions()), sure=True),
    ]

    def check(self, plan: Plan) -> Construction:
        jobs = {work.ship: work for work in plan.constructions()}
        return jobs[find(self.ship, jobs, "ship under construction")]

    def draw_in(self, plan: Plan) -> "Prioritize":
        work = self.check(plan)
        plan.queue.remove(work)
        plan.queue.insert(0, work)
        return Prioritize(work.ship)


@order("cancel {ship}", rule="3a", help=["cancel SHIP_AT_WORK"], frequency=0.2)
class Cancel(CampaignOrder):
    ship: Annotated[
        str, Name("a ship under construction", lambda plan: _progress(plan.jobs()), sure=True)
    ]

    def check(self, plan: Plan) -> Job:
        jobs = {work.ship: work for work in plan.jobs()}
        return jobs[find(self.ship, jobs, "ship under construction, in repair or colonising")]

    def draw_in(self, plan: Plan) -> "Cancel":
        work = self.check(plan)
        plan.queue.remove(work)
        return Cancel(work.ship)


def repair_of(ship: str, hull_class: HullClass, hull_points: int, planet: str) -> Repair:
    stats = hull_class.stats
    price = Price(either=REPAIR_COST_PER_DIE_STEP * stats.steps_lost(stats.integrity - hull_points))
    return Repair(
        planet=planet, price=price, turns=stats.logistics, ship=ship, hull_points=hull_points
    )


def repair_price(ship: ShipView) -> Price:
    lost = ship.max_hull - (ship.hull or ship.max_hull)
    return repair_of(ship.name, ship.hull_class, lost, ship.at or "").price


def _damaged(plan: Plan) -> Iterator[Offer]:
    return forces(plan, (ship.name for ship in plan.navy() if ship.hull != ship.max_hull))


@order("repair {ship} [pay {pay}]", rule="3a", frequency=2)
class Mend(CampaignOrder):
    decides = "repair"
    ship: Annotated[str, Name("a ship", _damaged)]
    pay: Annotated[Resource | None, PAY] = None

    def check(self, plan: Plan) -> Repair:
        ship = plan.ship(self.ship)
        stats = ship.hull_class.stats
        if ship.hull is None or ship.hull == stats.integrity:
            raise Illegal(f"{ship.name} is not damaged.")
        planet = plan.view.planets.get(ship.at or "")
        if planet is None or planet.owner != plan.seat:
            raise Illegal(
                f"{ship.name} must be in orbit of one of your Skydocks to be repaired (rule 3a). "
                + _where_else(plan, ship.hull_class, "repair")
            )
        _check_dock(plan, planet, ship.name, ship.hull_class, "repair")
        plan.check_staying(ship)
        repair = repair_of(ship.name, ship.hull_class, stats.integrity - ship.hull, planet.name)
        return replace(repair, pay=self.pay)

    def draw_in(self, plan: Plan) -> "Mend":
        plan.queue.append(work := self.check(plan))
        return Mend(work.ship, self.pay)


@order("rename {ship} to {name}", rule="3b", frequency=0.1)
class Rename(CampaignOrder):
    decides = "name"
    ship: Annotated[str, Name("a ship", lambda plan: forces(plan, plan.nation.ships), sure=True)]
    name: Annotated[
        str,
        FreeText(
            "the new name", lambda plan: islice(_free_names(plan), NAMES_SUGGESTED), of="ship"
        ),
    ]

    def check(self, plan: Plan) -> str:
        ship = plan.ship(self.ship).name
        if self.name == ship or fold(self.name) != fold(ship):
            plan.check_unused(self.name)
        return ship

    def draw_in(self, plan: Plan) -> "Rename":
        ship = self.check(plan)
        plan.renames[ship] = self.name
        return Rename(ship, self.name)


def _check_dock(plan: Plan, planet: Planet, name: str, hull_class: HullClass, verb: str) -> None:
    if planet.besieged:
        raise Illegal(f"{planet.name} is under siege, so work there is paused (rule 4b).")
    if not supports(planet, hull_class):
        raise Illegal(
            f"{name} is a {hull_class.label} and needs Skydock {hull_class.stats.logistics} "
            f"(rule 3a); {planet.name} has Skydock {planet.skydock}. "
            + _where_else(plan, hull_class, verb)
        )


def _where_else(plan: Plan, hull_class: HullClass, verb: str) -> str:
    able = [yard.name for yard in _yards_for(plan, hull_class)]
    if not able:
        return f"None of your Skydocks can {verb} it yet: upgrade one."
    return f"{listing(able[:_YARDS_SUGGESTED], 'or')} can {verb} it."


def _check_room(plan: Plan, planet: Planet, copies: int) -> None:
    building = plan.constructions()
    slipways = plan.view.options.slipways
    here = sum(work.planet == planet.name for work in building)
    if slipways is not None and here + copies > slipways:
        raise Illegal(
            f"{planet.name} can build {counted(slipways, 'ship')} at once (house rule slipways). "
            "Build elsewhere, or cancel one."
        )
    if len(plan.nation.ships) + len(building) + copies > MAX_SHIPS_PER_NATION:
        raise Illegal(f"A nation may have {MAX_SHIPS_PER_NATION} ships, built or building.")


def _free_names(plan: Plan) -> Iterator[str]:
    view, taken = plan.view, plan.names_in_use()
    seed = f"{view.turn} {plan.secrets.stock} {plan.hulls_laid_down}"
    suggestions = ship_names(plan.nation.index, len(view.nations), len(view.ships), seed)
    return (name for name in untaken(suggestions, taken) if name not in view.ships)


def _registries(plan: Plan) -> set[str]:
    building = folded(work.registry for work in plan.constructions())
    return building | folded(ship.registry or "" for ship in plan.navy())
