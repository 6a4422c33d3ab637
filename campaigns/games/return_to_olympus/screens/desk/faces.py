"""The nation's own card, and the names and descriptions of its planets."""

from campaigns.core.desk import Answers, Buttons, Field, Item, Note, Page, Part, Question, Tap
from campaigns.core.events import Subject
from campaigns.games.return_to_olympus.model.faces import (
    LONGEST,
    LONGEST_DESCRIPTION,
    Colour,
    Emblem,
    Face,
)
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.rules.heraldry import (
    Describe,
    NamePlanet,
    SetColour,
    SetEmblem,
    SetFactbook,
    SetLeader,
    SetMotto,
)
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, giving

_WORDS = {"leader": SetLeader, "motto": SetMotto, "factbook": SetFactbook}


def card(nation: str, face: Face) -> list[Part]:
    """A phone shows a picture too small for a paragraph, so the factbook goes below it."""
    return [Subject("nation", nation), *([Note(face.factbook)] if face.factbook else [])]


def own_page(desk: Desk) -> Page:
    plan = desk.plan
    later = [Note("Others see this once the turn resolves.", is_small=True)]
    parts = [*card(plan.seat, plan.face), *(later if plan.face != plan.nation.face else [])]
    change = Tap("Change it", form=_face_form(desk))
    return Page(plan.seat, [*parts, Buttons([change])], Room.NATIONS())


def _face_form(desk: Desk) -> Question:
    plan = desk.plan
    look = plan.face.look(plan.nation.index)
    colours = [it for it in Colour if SetColour(it).is_legal(plan)]
    emblems = [it for it in Emblem if SetEmblem(it).is_legal(plan)]
    now = {"colour": look.colour, "emblem": look.emblem or ""}
    now |= {facet: getattr(plan.face, facet) for facet in _WORDS}
    fields = [
        Field(
            key,
            key.capitalize(),
            tuple(Item(it, it.capitalize()) for it in choices),
            preset=(now[key],),
            required=False,
        )
        for key, choices in (("colour", colours), ("emblem", emblems))
        if choices
    ]
    fields += [
        Field(key, key.capitalize(), preset=(now[key],), max_length=LONGEST[key], required=False)
        for key in _WORDS
    ]

    def then(answers: Answers) -> Tap:
        changed = {key: answers.one(key) for key in now if answers.one(key) != now[key]}
        colour, emblem = changed.pop("colour", ""), changed.pop("emblem", "")
        return giving(
            "",
            *([SetColour(Colour(colour))] if colour else []),
            *([SetEmblem(Emblem(emblem))] if emblem else []),
            *(_WORDS[key](text) for key, text in changed.items()),
        )

    return Question("Your nation", fields, then)


def planet_lines(desk: Desk, planet: Planet) -> list[Part]:
    plan = desk.plan
    name = plan.planet_renames.get(planet.name, planet.name)
    text = plan.descriptions.get(planet.name, planet.description)
    notes: list[Part] = [Note(text)] if text else []
    if name != planet.name:
        notes.append(Note(f"From next turn it is called {name}.", is_small=True))
    elif planet.former_names:
        notes.append(Note(f"Once called {planet.former_names[-1]}.", is_small=True))
    return notes


def planet_form(desk: Desk, planet: Planet) -> Question:
    name = desk.plan.planet_renames.get(planet.name, planet.name)
    text = desk.plan.descriptions.get(planet.name, planet.description)
    fields = [
        Field("name", "Its name", preset=(name,)),
        Field(
            "description",
            "Its description",
            preset=(text,),
            max_length=LONGEST_DESCRIPTION,
            required=False,
        ),
    ]

    def then(answers: Answers) -> Tap:
        new_name, new_text = answers.one("name"), answers.one("description")
        return giving(
            "",
            *([NamePlanet(planet.name, new_name)] if new_name != name else []),
            *([Describe(planet.name, new_text)] if new_text != text else []),
        )

    return Question(f"Name or describe {planet.name}", fields, then)
