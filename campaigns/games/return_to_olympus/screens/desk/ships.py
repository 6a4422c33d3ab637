"""What is seldom done to ships: doctrine, fleets, names and scrapping."""

from collections.abc import Sequence

from campaigns.core.desk import (
    MAX_ITEMS,
    Answers,
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Question,
    Tap,
    Tone,
)
from campaigns.core.names import lookup, new_name, some
from campaigns.games.return_to_olympus.model.doctrine import (
    ASPECTS,
    MEANINGS,
    spell,
)
from campaigns.games.return_to_olympus.rules.economy.shipyard import Rename
from campaigns.games.return_to_olympus.rules.fleets.formation import (
    Regroup,
    SetDoctrine,
    new_fleet_name,
)
from campaigns.games.return_to_olympus.rules.fleets.scrapping import Scrap
from campaigns.games.return_to_olympus.rules.plan import in_batches
from campaigns.games.return_to_olympus.screens.desk import fleets
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, by_class, giving
from campaigns.games.return_to_olympus.view import ShipView


def manage(desk: Desk, word: str) -> Page:
    name, ships = fleets.party_named(desk, word)
    plan = desk.plan
    doctrines = {str(plan.doctrine(ship)) for ship in ships}
    doctrine = doctrines.pop() if len(doctrines) == 1 else "differs by ship"
    taps = [] if ships[0].defense else [Tap("Form a fleet", form=_fleet_form(desk, name, ships))]
    if name in plan.fleets:
        taps.append(giving("Disband", Regroup(name, "disband"), to=Room.FLEETS()))
    elif name in plan.nation.ships:
        taps.append(Tap("Rename", form=_name_form(name)))
    if Scrap((name,)).is_legal(plan):
        taps.append(Tap("Scrap…", Room.SCRAP(name)))
    parts: list[Part] = [
        Note(f"{some([ship.name for ship in ships], most=12)}."),
        Note(
            f"{doctrine}.",
            "Doctrine:",
            Tap("Change doctrine", form=_doctrine_form(desk, name, ships)),
        ),
        Buttons(taps),
    ]
    return Page(fleets.label(name), parts, Room.FLEETS(name))


def confirm_scrapping(desk: Desk, word: str) -> Page:
    name, ships = fleets.party_named(desk, word)
    note = Note(f"{by_class(ships)} will be gone at the end of the turn. Nothing is refunded.")
    scrap = desk.if_legal("Scrap", Scrap((name,)), Room.FLEETS(), Tone.DANGER)
    return Page(f"Scrap {name}?", [note, Buttons(scrap)], Room.MANAGE(name))


def _doctrine_form(desk: Desk, name: str, ships: Sequence[ShipView]) -> Question:
    plan = desk.plan
    now = plan.doctrine(ships[0])
    forces = [name] if name in plan.forces else [ship.name for ship in ships]
    fields = [
        Field(
            aspect,
            aspect.capitalize(),
            tuple(
                Item(it, it.capitalize(), MEANINGS[spell(it)])
                for it in settings
                if SetDoctrine(forces[0], aspect, it).is_legal(plan)
            ),
            preset=(getattr(now, aspect),),
        )
        for aspect, settings in ASPECTS.items()
    ]

    def then(answers: Answers) -> Tap:
        chosen = {aspect: settings(answers.one(aspect)) for aspect, settings in ASPECTS.items()}
        changed = [
            (aspect, setting)
            for aspect, setting in chosen.items()
            if any(getattr(plan.doctrine(ship), aspect) != setting for ship in ships)
        ]
        return giving("", *(SetDoctrine(force, *it) for force in forces for it in changed))

    return Question(f"Doctrine for {name}", fields, then)


def _fleet_form(desk: Desk, name: str, ships: Sequence[ShipView]) -> Question:
    plan, members = desk.plan, [ship.name for ship in ships]
    navy = (ship for ship in plan.navy() if not ship.defense)
    others = sorted(
        (it for it in navy if it.name not in members), key=lambda it: it.at != ships[0].at
    )
    near = [*ships, *others][:MAX_ITEMS]
    items = tuple(Item(it.name, it.name, f"{it.label} {desk.view.whereabouts(it)}") for it in near)
    unlisted = members[MAX_ITEMS:]
    label = f"Its ships, with {len(unlisted)} more not listed" if unlisted else "Its ships"
    fields = [
        Field(
            "fleet",
            "The fleet, new or old",
            preset=(name if name in plan.fleets else new_fleet_name(plan),),
        ),
        Field("ships", label, items, most=len(items), preset=tuple(members)),
    ]

    def then(answers: Answers) -> Tap:
        typed = new_name(answers.one("fleet"), "fleet")
        fleet = lookup(typed, plan.fleets) or typed
        before = plan.fleets[fleet].ships if fleet in plan.fleets else ()
        joining = tuple(it for it in (*answers["ships"], *unlisted) if it not in before)
        leaving = tuple(
            it.name for it in near if it.name in before and it.name not in answers["ships"]
        )
        changes = (("add", joining), ("drop", leaving if fleet == name else ()))
        orders = (Regroup(fleet, verb, it) for verb, names in changes for it in in_batches(names))
        return giving("", *orders, to=Room.FLEETS(fleet))

    return Question("Form a fleet", fields, then)


def _name_form(name: str) -> Question:
    fields = [Field("name", "Its new name")]
    return Question(f"Rename {name}", fields, lambda it: giving("", Rename(name, it.one("name"))))
