"""Orders for blueprints (rule 3b), and the notation of a design."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.names import fold, listing, lookup, new_name
from campaigns.core.orders.blanks import Flag, FreeText, Name, Offer, OneOf, Several
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.model.designs import (
    MAX_SYSTEM_RATING,
    Design,
    Equipment,
    Fitting,
    fit,
)
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.limits import MAX_BLUEPRINTS
from campaigns.games.return_to_olympus.model.naming import NAMES, endless, folded, named, untaken
from campaigns.games.return_to_olympus.rules.blanks import NAMES_SUGGESTED, ReadBy, described
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.plan import Plan

_CLASSES = {fold(each): each for each in HullClass} | {
    "battle cruiser": HullClass.BATTLECRUISER,
    "dreadnought": HullClass.DREADNAUGHT,
}
_CLASS_WORDS = (*_CLASSES, "light", "battle")


def read_design(words: Words, *until: str) -> Design:
    """`NAME CLASS [defense] SYSTEM N ...`"""
    name, hull_class = _name_and_class(words)
    defense = words.accept("defense", "defence")
    ratings: dict[Equipment, int] = {}
    while words and not words.at(*until):
        equipment, rating = _read_fitting(words)
        if equipment in ratings:
            raise Illegal(f"{equipment.label} is listed twice; a design has each once (rule 3b).")
        ratings[equipment] = rating
    return Design(new_name(name, "design"), hull_class, fit(ratings), defense)


def _name_and_class(words: Words) -> tuple[str, HullClass]:
    """The name may itself hold such words, as in `Star Destroyer cruiser`."""
    name, tail = words.name("a name for the design", until=_CLASS_WORDS), []
    while words.at(*_CLASS_WORDS):
        whole_class = words.at(*_CLASSES)
        tail.append(words.word("a hull class"))
        if not whole_class and words and not words.at(*_CLASS_WORDS):
            tail.append(words.name("a hull class", until=_CLASS_WORDS))
    for length in (2, 1):
        if hull_class := _CLASSES.get(fold(" ".join(tail[-length:]))):
            return " ".join([name, *tail[:-length]]), hull_class
    if not words:
        raise Unreadable(f"A hull class must follow the name: {listing(HullClass, 'or')}.")
    return name, HullClass(words.keyword(HullClass, "hull class"))


def _read_fitting(words: Words) -> Fitting:
    equipment = Equipment(words.keyword(Equipment, "weapon or armour"))
    return Fitting(equipment, words.number(equipment.label))


class _AFitting(ReadBy):
    def write(self, value: Fitting, keywords: Collection[str]) -> str:
        return self.plain(value)

    def plain(self, value: Fitting) -> str:
        return f"{value.equipment} {value.rating}"


def _unused(plan: Plan) -> Iterator[Offer]:
    designs = plan.blueprints.values()
    return (described(it.name, it.label) for it in designs if it.name not in plan.blueprints_used)


def _names(plan: Plan) -> Iterator[Offer]:
    if len(plan.blueprints) < MAX_BLUEPRINTS:
        new = islice(untaken(endless(NAMES["designs"]), folded(plan.blueprints)), NAMES_SUGGESTED)
        yield from (described(name, "a new blueprint") for name in new)
    yield from _unused(plan)


def _hull_classes(_plan: Plan) -> Iterator[Offer]:
    return (described(each, f"Rating {each.stats.rating}") for each in HullClass)


def _defense(_plan: Plan, fittings: tuple[Fitting, ...]) -> list[bool]:
    return [] if fittings else [True]


def _fittings(
    plan: Plan, hull_class: HullClass, defense: bool, fittings: tuple[Fitting, ...]
) -> Iterator[Fitting]:
    design = Design("", hull_class, fittings, defense)
    armor_left = design.armor_limit(plan.view.options) - design.armor_points
    for equipment in Equipment:
        if not design.rating_of(equipment):
            room = (
                design.points_left if equipment.is_weapon else min(design.points_left, armor_left)
            )
            for rating in range(1, min(room, MAX_SYSTEM_RATING) + 1):
                yield Fitting(equipment, rating)


@order(
    "design {name} {hull_class} [{defense}] [{fittings}]",
    rule="3b",
    help=["design NAME CLASS [defense] SYSTEM N ..."],
    frequency=0.5,
)
class Adopt(CampaignOrder):
    decides = "design"
    name: Annotated[str, FreeText("a name for the design", _names, sure=True, of="design")]
    hull_class: Annotated[HullClass, OneOf("hull class", _hull_classes, sure=True, among=HullClass)]
    defense: Annotated[bool, Flag("defense", _defense)] = False
    fittings: Annotated[
        tuple[Fitting, ...],
        Several(_AFitting("a weapon or armour", _fittings, sure=True, reader=_read_fitting)),
    ] = ()

    @classmethod
    def read(cls, words: Words) -> "Adopt":
        return adopting(read_design(words))

    @property
    def design(self) -> Design:
        return Design(self.name, self.hull_class, fit(dict(self.fittings)), self.defense)

    def check(self, plan: Plan) -> Design:
        design = self.design
        design.check(plan.view.options)
        if existing := lookup(design.name, plan.blueprints):
            design = replace(design, name=existing)
            if design != plan.blueprints[existing]:
                _check_not_in_use(plan, existing)
        elif len(plan.blueprints) >= MAX_BLUEPRINTS:
            raise Illegal(f"A nation may keep {MAX_BLUEPRINTS} blueprints. Retire one first.")
        return design

    def draw_in(self, plan: Plan) -> "Adopt":
        design = self.check(plan)
        plan.blueprints[design.name] = design
        return adopting(design)


def adopting(design: Design) -> Adopt:
    return Adopt(design.name, design.hull_class, design.defense, design.fittings)


@order("retire {blueprint}", rule="3b", frequency=0.05)
class Retire(CampaignOrder):
    blueprint: Annotated[str, Name("a blueprint", _unused, sure=True)]

    def check(self, plan: Plan) -> str:
        name = own_blueprint(plan, self.blueprint).name
        _check_not_in_use(plan, name)
        return name

    def draw_in(self, plan: Plan) -> "Retire":
        return Retire(plan.blueprints.pop(self.check(plan)).name)


def own_blueprint(plan: Plan, typed: str) -> Design:
    if not plan.blueprints:
        raise Illegal("You have no blueprints. Design one first (rule 3b).")
    return plan.blueprints[named(typed, plan.blueprints, "blueprint")]


def _check_not_in_use(plan: Plan, blueprint: str) -> None:
    if blueprint in plan.blueprints_used:
        raise Illegal(f"One of this turn's orders builds {blueprint}. Withdraw that order first.")
