"""Orders that give a nation a face, and its planets names and descriptions."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Annotated, Any, Self

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import fold, listing
from campaigns.core.orders.blanks import Blank, FreeText, Name, OneOf, Passage
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.model.faces import (
    LONGEST,
    LONGEST_DESCRIPTION,
    Colour,
    Emblem,
    Face,
    why_taken,
)
from campaigns.games.return_to_olympus.model.naming import NAMES, endless, folded, untaken
from campaigns.games.return_to_olympus.model.state import Nation, State
from campaigns.games.return_to_olympus.rules.blanks import NAMES_SUGGESTED
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.rules.renaming import rename_planet
from campaigns.games.return_to_olympus.view import View

FACETS: dict[str, Blank] = {
    "colour": OneOf("colour", among=Colour),
    "emblem": OneOf("emblem", among=Emblem),
    **{facet: Passage(f"a {facet}", limit=limit) for facet, limit in LONGEST.items()},
}
DESCRIPTION = Passage("a description", limit=LONGEST_DESCRIPTION)
_OWN_PLANET = Name("a planet", lambda plan: plan.nation.planets)


@dataclass(frozen=True)
class _Facet(CampaignOrder):
    """Its verb names the part of the face that it sets."""

    value: Any

    @property
    def matter(self) -> Hashable:
        return type(self)

    def check(self, plan: Plan) -> Face:
        face = replace(plan.face, **{self.form.verb: self.value})
        others = [it.look for it in plan.others().values()]
        if reason := why_taken(face.look(plan.nation.index), plan.nation.look, others):
            raise Illegal(f"{reason} Choose another.")
        return face

    def draw_in(self, plan: Plan) -> Self:
        plan.face = self.check(plan)
        return self


@order("colour|color {value}", rule="on faces", frequency=0.02)
class SetColour(_Facet):
    value: Annotated[Colour, FACETS["colour"]]


@order("emblem {value}", rule="on faces", frequency=0.02)
class SetEmblem(_Facet):
    value: Annotated[Emblem, FACETS["emblem"]]


@order("leader {value}", rule="on faces", help=['leader|motto|factbook "TEXT"'], frequency=0.02)
class SetLeader(_Facet):
    value: Annotated[str, FACETS["leader"]]


@order("motto {value}", rule="on faces", help=[], frequency=0.02)
class SetMotto(_Facet):
    value: Annotated[str, FACETS["motto"]]


@order("factbook {value}", rule="on faces", help=[], frequency=0.02)
class SetFactbook(_Facet):
    value: Annotated[str, FACETS["factbook"]]


def _names_in_use(world: State | View, but: str = "") -> set[str]:
    """A planet keeps its claim to the names that it has had."""
    planets = (planet for planet in world.planets.values() if planet.name != but)
    return folded(
        [*world.systems, *(name for it in planets for name in (it.name, *it.former_names))]
    )


def _free_names(plan: Plan) -> Iterator[str]:
    return islice(untaken(endless(NAMES["planets"]), _names_in_use(plan.view)), NAMES_SUGGESTED)


@order("name {planet} as {name}", rule="on faces", frequency=0.05)
class NamePlanet(CampaignOrder):
    decides = "planet's name"
    planet: Annotated[str, _OWN_PLANET]
    name: Annotated[str, FreeText("the new name", _free_names, of="planet")]

    def check(self, plan: Plan) -> str:
        planet = plan.own_planet(self.planet)
        if planet.besieged or planet.contested:
            raise Illegal(f"{planet.name} keeps its name while it is fought over.")
        taken = _names_in_use(plan.view, but=planet.name) | folded(plan.planet_renames.values())
        if fold(self.name) in taken or self.name == planet.name:
            raise Illegal(f"A planet or system is or was called {self.name}. Choose another name.")
        return planet.name

    def draw_in(self, plan: Plan) -> "NamePlanet":
        planet = self.check(plan)
        plan.planet_renames[planet] = self.name
        return NamePlanet(planet, self.name)


@order("describe {planet} as {text}", rule="on faces", frequency=0.02)
class Describe(CampaignOrder):
    decides = "description"
    planet: Annotated[str, _OWN_PLANET]
    text: Annotated[str, DESCRIPTION]

    def check(self, plan: Plan) -> str:
        return plan.own_planet(self.planet).name

    def draw_in(self, plan: Plan) -> "Describe":
        planet = self.check(plan)
        plan.descriptions[planet] = self.text
        return Describe(planet, self.text)


def adopt_faces(state: State, plans: Mapping[str, Plan]) -> Iterator[Event]:
    for seat, plan in plans.items():
        state.planet_renames[seat] = plan.planet_renames
        for name, text in plan.descriptions.items():
            state.planets[name] = replace(state.planets[name], description=text)
        nation, face = state.nations[seat], plan.face
        if face == nation.face:
            continue
        if reason := why_taken(face.look(nation.index), nation.look, state.looks(but=seat)):
            face = replace(face, colour=nation.face.colour, emblem=nation.face.emblem)
            yield private(Kind.FAILURE, f"You keep your colour and emblem. {reason}", seat)
        yield from put_on(nation, face)


def put_on(nation: Nation, face: Face) -> Iterator[Event]:
    before, nation.face = asdict(nation.face), face
    if changed := [facet for facet, value in asdict(face).items() if value != before[facet]]:
        yield public(Kind.FACE, f"{nation.name} changed its {listing(changed)}.", nation.name)


def rename_planets(state: State) -> Iterator[Event]:
    """At the end of the turn, and not where its news tells of a fight under the old name."""
    renames, state.planet_renames = state.planet_renames, {}
    wanted = [(nation, *names) for nation in renames for names in renames[nation].items()]
    for seat, old, new in wanted:
        planet = state.planets[old]
        if planet.owner != seat or planet.besieged or old in state.battles:
            yield private(Kind.FAILURE, f"{old} keeps its name: it was lost or fought over.", seat)
        elif fold(new) in _names_in_use(state, but=old):
            yield private(Kind.FAILURE, f"{old} keeps its name: another has taken {new}.", seat)
        else:
            rename_planet(state, old, new)
            text = f"{seat} gave {old} the name {new}."
            yield public(Kind.PLANET_NAMED, text, seat, place=new, notable=True)
