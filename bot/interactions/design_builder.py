"""Return to Olympus's ship builder. The design so far lives in its controls' ids."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from zlib import crc32

from discord import app_commands

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import Subject
from campaigns.core.menus import Choice
from campaigns.core.names import MAX_NAME_LENGTH, counted, listing, lookup, new_name
from campaigns.core.orders.words import always_quote
from campaigns.games.return_to_olympus.model.designs import (
    COUNTERED_BY,
    MAX_SYSTEM_RATING,
    Design,
    Equipment,
    fit,
)
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.rules.economy.blueprints import adopting
from campaigns.games.return_to_olympus.screens import appraisal
from campaigns.games.return_to_olympus.view import View
from campaigns.referee.controls import (
    MAX_ITEMS,
    Button,
    Control,
    Form,
    Item,
    Payload,
    Select,
    Tone,
    outdated,
)
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.messages import Line, Reply, say
from campaigns.referee.queries import reports
from campaigns.referee.sitting import Sitting

HULL_CHOICES = [app_commands.Choice(name=hull.label, value=hull.value) for hull in HullClass]


class DesignAction(StrEnum):
    CHANGE = "design"
    NAME = "design-name"
    SAVE = "design-save"


@dataclass(frozen=True)
class Sketch(Payload):
    action = DesignAction.CHANGE
    hull: HullClass = HullClass.CORVETTE
    defense: bool = False
    ratings: tuple[int, ...] = (0,) * len(Equipment)
    chosen: Equipment = Equipment.KINETICS
    """The system whose Rating the third menu sets."""
    rival: str = ""
    """A tag of the design that it is compared with; names are too long for an id."""
    first_rival: int = 0
    asking: str = ""
    """What the control that carries it changes."""

    def design(self, name: str = "This design") -> Design:
        fitted = {
            one: rating for one, rating in zip(Equipment, self.ratings, strict=True) if rating
        }
        return Design(name, self.hull, fit(fitted), self.defense)

    def argument(self, asking: str) -> str:
        return str(replace(self, asking=asking))

    @classmethod
    def answered(cls, argument: str, value: str) -> "Sketch":
        """The sketch in a control's id, changed by what was chosen with that control."""
        sketch = cls.read(argument) if argument else cls()
        if len(sketch.ratings) != len(Equipment):
            raise outdated()
        match sketch.asking:
            case "hull":
                return replace(sketch, hull=HullClass(value))
            case "system":
                return replace(sketch, chosen=Equipment(value))
            case "rating":
                ratings = dict(zip(Equipment, sketch.ratings, strict=True))
                return replace(sketch, ratings=(*(ratings | {sketch.chosen: int(value)}).values(),))
            case "rival":
                return replace(sketch, rival=value)
            case "more":
                return replace(sketch, first_rival=sketch.first_rival + MAX_ITEMS)
        return replace(sketch, defense=sketch.defense != (sketch.asking == "defense"))


async def _view(s: Sitting) -> View:
    s.own_seat()
    view = await reports.own_view(s)
    if not isinstance(view, View):
        raise Illegal(f"{s.game.title} has no ships to design.")
    return view


async def begin(s: Sitting, hull: str | None, *, defense: bool) -> Reply:
    return await _draw(s, Sketch(HullClass(hull or HullClass.CORVETTE), defense))


async def save_typed(
    s: Sitting, name: str | None, hull: str | None, systems: str, *, defense: bool
) -> Reply:
    if not (name and hull):
        raise Unreadable("With systems, give the name and the hull too. /design alone has menus.")
    kind = f"{hull} defense" if defense else hull
    return await _adopt(s, name, f"design {always_quote(name)} {kind} {systems}")


async def show(s: Sitting, argument: str, value: str) -> Reply:
    return await _draw(s, Sketch.answered(argument, value))


def name_form(argument: str) -> Form:
    return Form(
        "Save the design",
        "The blueprint's name",
        DesignAction.SAVE,
        argument,
        max_length=MAX_NAME_LENGTH,
        required=True,
    )


async def save(s: Sitting, argument: str, name: str) -> Reply:
    design = Sketch.answered(argument, "").design(new_name(name, "blueprint"))
    return await _adopt(s, design.name, str(adopting(design)))


async def _adopt(s: Sitting, name: str, order: str) -> Reply:
    saved = await sheets.give(s, order)
    view = await _view(s)
    card = Subject("blueprint", lookup(name, appraisal.known_designs(view)) or name)
    return replace(saved, illustrations=[s.illustration(view, card)])


async def known_blueprints(s: Sitting) -> Sequence[Choice]:
    return [Choice(name, name) for name in appraisal.known_designs(await _view(s))]


def _tag(name: str) -> str:
    return f"{crc32(name.encode()):x}"


async def _draw(s: Sitting, sketch: Sketch) -> Reply:
    view, design = await _view(s), sketch.design()
    found = appraisal.appraise(view, design)
    yards = listing(found.yards) if found.yards else "none of your planets yet"
    lines = [
        say("### {}: {}", design.label, design.loadout),
        say("**{}** of {} points left.", found.points_left, design.rating),
        say("Each turn: {}, for {}.", str(found.cost_per_turn), counted(found.turns, "turn")),
        say("In all: {}.", str(found.total_cost)),
        say("It needs Skydock {}: {}.", found.skydock_needed, yards),
        *(say("⚠️ {}", fault) for fault in found.faults),
    ]
    rivals = {name: known.design for name, known in appraisal.known_designs(view).items()}
    for name, rival in rivals.items():
        if _tag(name) == sketch.rival:
            lines += await s.compute(_duel_lines, view, design, name, rival)
    controls = _controls(sketch, rivals)
    if not found.faults:
        controls.append(Button("Name and save", DesignAction.NAME, sketch.argument(""), Tone.MAIN))
    return Reply(lines, controls)


def _duel_lines(view: View, design: Design, name: str, rival: Design) -> list[Line]:
    lines = [say("**Against {}** ({}), without Pods or retreat:", name, rival.loadout)]
    for order, first in (("Firing first", True), ("Firing second", False)):
        odds = appraisal.duel(design, rival, view.options, firing_first=first)
        chances = zip(("wins", "loses", "both are lost", "undecided"), odds, strict=True)
        told = ", ".join(f"{outcome} {chance:.1%}" for outcome, chance in chances if chance)
        lines.append(say("- {}: {}", order, told))
    if not appraisal.can_hurt(design, rival):
        lines.append(say("⚠️ Even its best roll cannot hurt {}.", name))
    return lines


def _controls(sketch: Sketch, rivals: dict[str, Design]) -> list[Control]:
    def menu(prompt: str, asking: str, items: Sequence[Item]) -> Select:
        return Select(prompt, DesignAction.CHANGE, tuple(items), sketch.argument(asking))

    rating_of = dict(zip(Equipment, sketch.ratings, strict=True))
    hulls = [Item(hull, hull.label, _hull_summary(hull)) for hull in HullClass]
    systems = [Item(one, f"{one.label} {rating_of[one] or ''}", _role(one)) for one in Equipment]
    chosen = sketch.chosen.label
    ratings = [Item(str(n), f"{chosen} {n}") for n in range(1, MAX_SYSTEM_RATING + 1)]
    controls: list[Control] = [
        menu(f"Hull: {sketch.hull.label}", "hull", hulls),
        menu(f"System: {chosen}", "system", systems),
        menu(f"Rating of {chosen}…", "rating", [*ratings, Item("0", f"No {chosen}")]),
    ]
    first = sketch.first_rival if sketch.first_rival < len(rivals) else 0
    if shown := list(rivals.items())[first : first + MAX_ITEMS]:
        items = [Item(_tag(name), name, f"{one.label}: {one.loadout}") for name, one in shown]
        controls.append(menu("Duel odds against…", "rival", items))
    if len(rivals) > MAX_ITEMS:
        turned = replace(sketch, first_rival=first)
        controls.append(Button("Other rivals", DesignAction.CHANGE, turned.argument("more")))
    other_kind = "Make it a ship" if sketch.defense else "Make it a Defense"
    return [*controls, Button(other_kind, DesignAction.CHANGE, sketch.argument("defense"))]


def _hull_summary(hull: HullClass) -> str:
    stats = hull.stats
    return (
        f"{stats.die}, hull {stats.integrity}, {stats.rating} points, Speed {stats.speed:g}, "
        f"Skydock {stats.logistics}"
    )


def _role(equipment: Equipment) -> str:
    if equipment.is_weapon:
        return f"Weapon; {COUNTERED_BY[equipment].label} counts double against it"
    stopped = [weapon.label for weapon, armor in COUNTERED_BY.items() if armor is equipment]
    return f"Armour; double against {listing(stopped)}"
