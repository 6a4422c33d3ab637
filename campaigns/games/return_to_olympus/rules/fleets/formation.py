"""Orders that group ships into fleets and give them doctrine. All take effect at once."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import fold, lookup
from campaigns.core.orders.blanks import FreeText, Name, Offer, OneOf, Several, Surroundings, Word
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words, quote
from campaigns.games.return_to_olympus.model.doctrine import (
    ASPECTS,
    DEFAULT_DOCTRINE,
    MEANINGS,
    Retreat,
    Setting,
    spell,
)
from campaigns.games.return_to_olympus.model.limits import MAX_FLEETS
from campaigns.games.return_to_olympus.model.naming import endless, named, regroup, untaken
from campaigns.games.return_to_olympus.model.options import Battles
from campaigns.games.return_to_olympus.model.records import Fleet
from campaigns.games.return_to_olympus.rules.blanks import described, forces
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView

_SHIPS_BY_TAPS = 12
_FLEET_NAMES = [f"{nth} Fleet" for nth in ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")]


def without(fleets: dict[str, Fleet], ships: Collection[str]) -> dict[str, Fleet]:
    """The fleets once these ships have left. A fleet ends with its last ship."""
    return {
        name: replace(fleet, ships=left)
        for name, fleet in fleets.items()
        if (left := tuple(ship for ship in fleet.ships if ship not in ships))
    }


def new_fleet_name(plan: Plan) -> str:
    return next(untaken(endless(_FLEET_NAMES), plan.names_in_use()))


def fleets_to_join(plan: Plan) -> Iterator[Offer]:
    yield from forces(plan, plan.fleets)
    if len(plan.fleets) < MAX_FLEETS and not all(ship.defense for ship in plan.navy()):
        yield described(new_fleet_name(plan), "a new fleet")


def _actions(plan: Plan, fleet: str) -> list[str]:
    return ["add", "drop", "disband"] if lookup(fleet, plan.fleets) else ["add"]


def _members(plan: Plan, fleet: str, action: str, ships: tuple[str, ...]) -> Iterator[Offer]:
    if len(ships) >= _SHIPS_BY_TAPS:
        return iter(())
    members = plan.fleets.get(lookup(fleet, plan.fleets) or fleet, Fleet(())).ships
    others = (ship.name for ship in plan.navy() if not ship.defense and ship.name not in members)
    return forces(plan, others if action == "add" else members if action == "drop" else ())


class _Ships(Several):
    """They follow every action but `disband`, up to the end of the order."""

    def is_next(self, words: Words, around: Surroundings) -> bool:
        return bool(around.filled["action"] != "disband")

    def write(self, value: tuple[str, ...], keywords: Collection[str]) -> str:
        return " ".join(map(quote, value))


@order(
    "fleet {fleet} {action} [{ships}]",
    rule="on fleets",
    help=["fleet NAME add|drop SHIP ...", "fleet NAME disband"],
    frequency=0.4,
)
class Regroup(CampaignOrder):
    fleet: Annotated[str, FreeText("a fleet's name", fleets_to_join, sure=True, of="fleet")]
    action: Annotated[
        str, OneOf("fleet order", _actions, sure=True, among=("add", "drop", "disband"))
    ]
    ships: Annotated[tuple[str, ...], _Ships(Word("a ship", _members, sure=True))] = ()

    def check(self, plan: Plan) -> "Regroup":
        if self.action == "add":
            return self._check_joining(plan)
        name = named(self.fleet, plan.fleets, "fleet")
        ships = self._listed(plan) if self.action == "drop" else ()
        for ship in ships:
            if ship not in plan.fleets[name].ships:
                raise Illegal(f"{ship} is not in {name}.")
        return Regroup(name, self.action, ships)

    def _check_joining(self, plan: Plan) -> "Regroup":
        name = lookup(self.fleet, plan.fleets) or self.fleet
        if name not in plan.fleets:
            plan.check_unused(name)
            if len(plan.fleets) >= MAX_FLEETS:
                raise Illegal(f"A nation may have {MAX_FLEETS} fleets. Disband one first.")
        ships = self._listed(plan)
        if name in plan.fleets and set(ships) <= set(plan.fleets[name].ships):
            raise Illegal(f"{ships[0]} is already in {name}.")
        for ship in ships:
            if plan.view.ships[ship].defense:
                raise Illegal(f"{ship} is a Planetary Defense, and cannot join a fleet (rule 2b).")
        return Regroup(name, self.action, ships)

    def _listed(self, plan: Plan) -> tuple[str, ...]:
        if not self.ships:
            raise Illegal("Name a ship.")
        typed = regroup(self.ships, plan.nation.ships)
        return tuple(dict.fromkeys(plan.ship(name).name for name in typed))

    def draw_in(self, plan: Plan) -> "Regroup":
        spelt = self.check(plan)
        fleet = plan.fleets.get(spelt.fleet, Fleet(()))
        if self.action == "add":
            joining = tuple(ship for ship in spelt.ships if ship not in fleet.ships)
            plan.fleets = without(plan.fleets, joining)
            plan.fleets[spelt.fleet] = replace(fleet, ships=fleet.ships + joining)
            if fleet.doctrine is not None:
                plan.doctrines |= dict.fromkeys(joining, fleet.doctrine)
        else:
            plan.fleets = without(plan.fleets, spelt.ships or fleet.ships)
        return spelt


def _settings(_plan: Plan, aspect: str) -> Iterator[Offer]:
    return (described(setting, MEANINGS[spell(setting)]) for setting in ASPECTS[aspect])


@order(
    "doctrine {force} {aspect} {setting}",
    rule="on doctrine",
    help=[f"doctrine SHIP_OR_FLEET {aspect} {'|'.join(it)}" for aspect, it in ASPECTS.items()],
    frequency=0.6,
)
class SetDoctrine(CampaignOrder):
    force: Annotated[
        str, Name("a ship or fleet", lambda plan: forces(plan, plan.forces), sure=True)
    ]
    aspect: Annotated[str, OneOf("kind of doctrine", sure=True, among=ASPECTS)]
    setting: Annotated[
        Setting, OneOf("{aspect} doctrine", _settings, among=lambda aspect: ASPECTS[aspect])
    ]

    @property
    def matter(self) -> Hashable:
        return self.aspect, fold(self.force)

    def caption(self, plan: Plan) -> tuple[str, str]:
        return self.setting.capitalize(), MEANINGS[spell(self.setting)]

    def check(self, plan: Plan) -> tuple[str, list[ShipView]]:
        name, ships = plan.force(self.force)
        if isinstance(self.setting, Retreat) and self.setting is not Retreat.NEVER:
            if not plan.view.options.retreat:
                raise Illegal("No ship may retreat in this campaign (house rule retreat=false).")
            if ships[0].defense:
                raise Illegal(f"{name} is a Planetary Defense, and cannot retreat (rule 2b).")
        return name, ships

    def draw_in(self, plan: Plan) -> "SetDoctrine":
        name, ships = self.check(plan)
        if fleet := plan.fleets.get(name):
            doctrine = (fleet.doctrine or DEFAULT_DOCTRINE).having(self.setting)
            plan.fleets[name] = replace(fleet, doctrine=doctrine)
        for ship in ships:
            plan.doctrines[ship.name] = plan.doctrine(ship).having(self.setting)
        return replace(self, force=name)


@order(
    "battles {way}",
    rule="on doctrine",
    help=["battles live|doctrine"],
    frequency=0.1,
)
class Prefer(CampaignOrder):
    way: Annotated[Battles, OneOf("way to fight", among=Battles)]

    @property
    def matter(self) -> Hashable:
        return Prefer

    def caption(self, plan: Plan) -> tuple[str, str]:
        label = "Prefer live battles" if self.way is Battles.LIVE else "Leave battles to doctrine"
        return label, "A battle is fought live when every side prefers it"

    def check(self, plan: Plan) -> None:
        """Either way is always open."""

    def draw_in(self, plan: Plan) -> "Prefer":
        plan.prefers_live_battles = self.way is Battles.LIVE
        return self
