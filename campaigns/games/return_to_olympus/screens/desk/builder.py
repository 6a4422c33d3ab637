"""The ship builder. The design so far is a word of its path."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaigns.core.desk import (
    MAX_ITEMS,
    Answers,
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Path,
    Pick,
    Question,
    Tap,
    Tone,
    named_by,
    one_of,
    token,
)
from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.menus import gone
from campaigns.core.names import listing, new_name
from campaigns.games.return_to_olympus.computer.drafting import Armory
from campaigns.games.return_to_olympus.model.designs import (
    COUNTERED_BY,
    MAX_SYSTEM_RATING,
    Design,
    Equipment,
    fit,
)
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.naming import blueprint_name
from campaigns.games.return_to_olympus.rules.economy.blueprints import adopting
from campaigns.games.return_to_olympus.rules.economy.shipyard import Build
from campaigns.games.return_to_olympus.screens import appraisal
from campaigns.games.return_to_olympus.screens.desk import yards
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, giving

_SKETCH = re.compile(rf"([1-8])([sd])([0-{MAX_SYSTEM_RATING}]{{{len(Equipment)}}})")
"""The class number, ship or Defense, and each system's rating."""


def path_of(design: Design, *rival: str) -> Path:
    ratings = "".join(str(design.rating_of(each)) for each in Equipment)
    return (
        Room.BUILDER.value,
        f"{design.stats.size}{'d' if design.defense else 's'}{ratings}",
        *rival,
    )


def _sketch(word: str) -> Design:
    if not (found := _SKETCH.fullmatch(word)):
        raise gone()
    ratings = {each: int(n) for each, n in zip(Equipment, found[3], strict=True) if n != "0"}
    return Design("This design", list(HullClass)[int(found[1]) - 1], fit(ratings), found[2] == "d")


def roles(desk: Desk) -> list[Tap]:
    """Each as large as the nation can build, and fitted against the designs that it has seen."""
    seen = (it for it in desk.view.ships.values() if it.design and it.nation != desk.plan.seat)
    armory, options = Armory.against(desk.survey.force(seen), taste=0), desk.view.options
    dock = max((yard.skydock for yard in yards.yards_of(desk)), default=2)
    able = [it for it in HullClass if it.stats.logistics <= dock]
    quick = [it for it in able if it.stats.speed < 1]
    sketches = {
        "Settler": Design("", HullClass.CORVETTE),
        "Raider": armory.full(HullClass.CORVETTE, False, 0.2, options),
        "Line ship": armory.full(
            [it for it in able if it.stats.speed <= 1][-1], False, 0.6, options
        ),
        "Defense": armory.full(quick[-1], True, 0.7, options),
    }
    return [Tap(role, path_of(design)) for role, design in sketches.items()]


def builder_page(desk: Desk, word: str, *rival: str) -> Page:
    design, view = _sketch(word), desk.plan.planned_view()
    found = appraisal.appraise(view, design)
    where = "" if found.yards else f" It needs Skydock {found.skydock_needed}."
    parts: list[Part] = [
        Note(
            f"{found.points_left} of {design.rating} points left.",
            f"{design.loadout if design.fittings else 'An empty hull'}.",
        ),
        Note(f"{yards.offer(desk, design)}. In all, {found.total_cost}.{where}"),
        *(Note(f"⚠️ {fault}") for fault in found.faults),
    ]
    known = {name: it.design for name, it in view.designs().items()}
    for name in (named_by(it, known) for it in rival):
        parts += _duel(desk, design, name, known[name])
    hulls = [
        Tap(it.label, path_of(replace(design, hull_class=it), *rival), detail=_hull(it))
        for it in HullClass
    ]
    rivals = [
        Tap(name, path_of(design, token(name)), detail=f"{it.label}: {it.loadout}")
        for name, it in known.items()
    ]
    other_kind = path_of(replace(design, defense=not design.defense), *rival)
    changes = [
        Tap("Weapons and armour", form=_systems_form(design, rival)),
        Tap("One system", form=_system_form(design, rival)),
        Tap("Make it a ship" if design.defense else "Make it a Defense", other_kind),
    ]
    endings = [] if found.faults else [Tap("Only save it", form=_saving_form(desk, design, ()))]
    if endings and found.yards:
        endings.insert(
            0, Tap("Build it", form=_saving_form(desk, design, found.yards), tone=Tone.MAIN)
        )
    parts += [
        Pick(f"Hull: {design.hull_class.label}", hulls),
        Pick("Duel odds against…", rivals),
        Buttons(changes),
        Buttons(endings),
    ]
    return Page(f"A new {design.label}", parts, Room.DESIGNS())


def _duel(desk: Desk, design: Design, name: str, rival: Design) -> Iterator[Note]:
    yield Note(f"({rival.loadout}), without Pods or retreat:", f"Against {name}")
    for order, first in (("Firing first", True), ("Firing second", False)):
        odds = appraisal.duel(design, rival, desk.view.options, firing_first=first)
        chances = zip(("wins", "loses", "both are lost", "undecided"), odds, strict=True)
        yield Note(
            f"{order}: " + ", ".join(f"{it} {chance:.1%}" for it, chance in chances if chance)
        )
    if not appraisal.can_hurt(design, rival):
        yield Note(f"⚠️ Even its best roll cannot hurt {name}.")


def _hull(hull_class: HullClass) -> str:
    stats = hull_class.stats
    fighting = f"{stats.die}, hull {stats.integrity}, {stats.rating} points"
    return f"{fighting}, Speed {stats.speed:g}, Skydock {stats.logistics}"


def _item(equipment: Equipment) -> Item:
    if equipment.is_weapon:
        role = f"{COUNTERED_BY[equipment].label} counts double against it"
    else:
        stopped = (weapon.label for weapon, armor in COUNTERED_BY.items() if armor is equipment)
        role = f"Double against {listing(stopped)}"
    return Item(equipment, equipment.label, role)


def _systems_form(design: Design, rival: Sequence[str]) -> Question:
    fields = []
    for key, fitted, weapon in (
        ("weapons", design.weapons, True),
        ("armour", design.armors, False),
    ):
        items = tuple(_item(it) for it in Equipment if it.is_weapon is weapon)
        now, points = tuple(it.equipment for it in fitted), sum(it.rating for it in fitted)
        fields += [
            Field(key, key.capitalize(), items, len(items), now, required=False),
            Field(
                f"{key} points",
                f"Points of {key}, out of {design.rating} in all",
                preset=(str(points),),
                max_length=2,
                required=False,
            ),
        ]

    def then(answers: Answers) -> Tap:
        ratings: dict[Equipment, int] = {}
        for key in ("weapons", "armour"):
            ratings |= _shared_out(answers.one(f"{key} points"), answers.get(key, ()))
        return Tap("", path_of(replace(design, fittings=fit(ratings)), *rival))

    return Question("Weapons and armour", fields, then)


def _shared_out(typed: str, systems: Sequence[str]) -> dict[Equipment, int]:
    """As evenly as they go, and from 1 to 5 for each.

    >>> list(_shared_out("7", ["lasers", "bombers"]).values())
    [4, 3]
    """
    if not (typed or "0").isdecimal():
        raise Unreadable(f'Points are a number, not "{typed}".')
    least, most = len(systems), MAX_SYSTEM_RATING * len(systems)
    if systems and typed and not least <= int(typed) <= most:
        raise Illegal(
            f"A system is rated 1 to {MAX_SYSTEM_RATING} (rule 3b), so those take "
            f"{least} to {most} points, not {typed}."
        )
    each, extra = divmod(int(typed or 0), len(systems) or 1)
    return {Equipment(it): max(1, each + (n < extra)) for n, it in enumerate(systems)}


def _system_form(design: Design, rival: Sequence[str]) -> Question:
    ratings = tuple(Item(str(n), str(n) if n else "None") for n in range(MAX_SYSTEM_RATING + 1))
    fields = [
        Field("system", "System", tuple(map(_item, Equipment))),
        Field("rating", "Its rating", ratings),
    ]

    def then(answers: Answers) -> Tap:
        changed = dict(design.fittings) | {
            Equipment(answers.one("system")): int(answers.one("rating"))
        }
        fittings = fit({equipment: rating for equipment, rating in changed.items() if rating})
        return Tap("", path_of(replace(design, fittings=fittings), *rival))

    return Question("One system", fields, then)


def _saving_form(desk: Desk, design: Design, at: Sequence[str]) -> Question:
    suggested = blueprint_name(design, desk.plan.blueprints)
    fields = [Field("name", "The blueprint's name", preset=(suggested,))]
    if at:
        fields += [replace(one_of("yard", "Where", at[:MAX_ITEMS]), preset=(at[0],)), yards.COPIES]

    def then(answers: Answers) -> Tap:
        name = new_name(answers.one("name"), "blueprint")
        adopt = adopting(replace(design, name=name))
        if not at:
            return giving("", adopt, to=Room.DESIGNS(name))
        build = Build(name, answers.one("yard"), copies=int(answers.one("copies")))
        return giving("", adopt, build, to=Room.YARDS(answers.one("yard")))

    return Question("Build it" if at else "Save the design", fields, then)
