"""The nation's blueprints."""

from campaigns.core.desk import Buttons, Note, Page, Part, Pick, Tap, list_of, named_by
from campaigns.core.events import Subject
from campaigns.games.return_to_olympus.rules.economy.blueprints import Retire
from campaigns.games.return_to_olympus.rules.economy.shipyard import Build
from campaigns.games.return_to_olympus.screens.desk import builder, yards
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, giving


def all_designs(desk: Desk) -> Page:
    taps = [
        Tap(design.name, Room.DESIGNS(design.name), detail=f"{design.label}: {design.loadout}")
        for design in desk.plan.blueprints.values()
    ]
    new: list[Part] = [
        Note("start from a role, and change what you like.", "A new design:"),
        Buttons(builder.roles(desk)),
    ]
    return Page("Designs", [*list_of("Your blueprints…", taps), *new])


def blueprint_page(desk: Desk, word: str) -> Page:
    design = desk.plan.blueprints[named_by(word, desk.plan.blueprints)]
    builds = ((yard, Build(design.name, yard.name)) for yard in yards.yards_of(desk))
    at = [giving(yard.name, order) for yard, order in builds if order.is_legal(desk.plan)]
    needs = "" if at else f" It needs Skydock {design.stats.logistics}."
    taps = [
        Tap("Design one like it", builder.path_of(design)),
        *desk.if_legal("Retire", Retire(design.name), Room.DESIGNS()),
    ]
    parts: list[Part] = [
        Subject("blueprint", design.name),
        Note(f"{yards.offer(desk, design)}.{needs}"),
    ]
    return Page(design.name, [*parts, Pick("Build it at…", at), Buttons(taps)], Room.DESIGNS())
