"""A seat's working copy of its own affairs, into which its orders are drawn one by one.

A plan stands on a view, so no refusal can depend on another nation's secrets.
"""

import re
from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from campaigns.core.errors import Forbidden, Illegal
from campaigns.core.names import find, fold, lookup
from campaigns.games.return_to_olympus.model.doctrine import DEFAULT_DOCTRINE, Doctrine
from campaigns.games.return_to_olympus.model.naming import folded, named, spelt_out
from campaigns.games.return_to_olympus.model.records import Deal, Planet, Route, Stance, Treaty
from campaigns.games.return_to_olympus.model.work import (
    Colony,
    Construction,
    Job,
    Repair,
    anchoring,
)
from campaigns.games.return_to_olympus.view import NationView, ShipView, View

_NAMES_IN_ONE_ORDER = 15
_ALL_AT = re.compile(r"all (?:ships )?(?:at|from) (?P<place>.+)", re.IGNORECASE)


def all_at(place: str) -> str:
    return f"all at {place}"


def in_batches(names: Sequence[str]) -> list[tuple[str, ...]]:
    """As many at a time as one order can hold, however long they are."""
    starts = range(0, len(names), _NAMES_IN_ONE_ORDER)
    return [tuple(names[start : start + _NAMES_IN_ONE_ORDER]) for start in starts]


class Plan:
    def __init__(self, view: View) -> None:
        secrets = view.secrets
        if view.seat is None or secrets is None:
            raise Forbidden("Only a nation can give orders.")
        self.view = view
        self.seat = view.seat
        self.nation = view.nations[view.seat]
        self.secrets = secrets
        self.blueprints = dict(secrets.blueprints)
        self.queue = list(secrets.queue)
        self.fleets = dict(secrets.fleets)
        self.rallies = dict(secrets.rallies)
        self.sieges = list(secrets.sieges)
        self.scrapping = list(secrets.scrapping)
        self.prefers_live_battles = secrets.prefers_live_battles
        self.hulls_laid_down = secrets.hulls_laid_down
        self.stances = dict.fromkeys(secrets.declaring_war, Stance.WAR)
        self.routes: dict[str, Route | None] = {}
        self.doctrines: dict[str, Doctrine] = {}
        self.renames = dict(secrets.renames)
        self.blueprints_used = set(secrets.blueprints_used)
        self.gifts = [deal for deal in secrets.promised if deal.sender == self.seat]
        self.answers = {deal.sender: True for deal in secrets.promised if deal.sender != self.seat}
        self.offers: dict[str, Deal] = {}
        self.treaties_offered: dict[str, Treaty] = {}
        self.signing: list[Treaty] = []
        self.renouncing: list[Treaty] = []
        self.shares = list(secrets.shares)
        self.face = self.nation.face
        self.planet_renames: dict[str, str] = {}
        self.descriptions: dict[str, str] = {}

    def fork(self) -> "Plan":
        """A copy in which to see what an order would bring."""
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict | list | set):
                setattr(twin, name, value.copy())
        return twin

    def decisions(self) -> object:
        """All that it settles, without the order of payment or the names that follow from that."""
        settled = {name: it for name, it in vars(self).items() if isinstance(it, dict)}
        work = Counter(
            (it.kind, it.planet, it.design if isinstance(it, Construction) else None)
            for it in self.queue
        )
        return settled, work, set(self.sieges), set(self.scrapping), set(self.shares), self.face

    def planned_view(self) -> View:
        ships = dict(self.view.ships)
        for name, route in self.routes.items():
            ships[name] = replace(ships[name], route=route)
        for name, doctrine in self.doctrines.items():
            ships[name] = replace(ships[name], doctrine=doctrine)
        secrets = replace(
            self.secrets,
            blueprints=dict(self.blueprints),
            queue=tuple(self.queue),
            fleets=dict(self.fleets),
            rallies=dict(self.rallies),
            sieges=tuple(self.sieges),
            scrapping=tuple(self.scrapping),
            prefers_live_battles=self.prefers_live_battles,
            hulls_laid_down=self.hulls_laid_down,
            shares=tuple(self.shares),
            promised=self.promised(),
            renames=tuple(self.renames.items()),
            blueprints_used=tuple(sorted(self.blueprints_used)),
            declaring_war=tuple(n for n, stance in self.stances.items() if stance is Stance.WAR),
        )
        nation = replace(self.nation, face=self.face, secrets=secrets)
        return replace(self.view, ships=ships, nations={**self.view.nations, self.seat: nation})

    def promised(self) -> tuple[Deal, ...]:
        """In the order in which they are settled."""
        accepted = (deal for deal in self.secrets.offers if self.answers.get(deal.sender))
        return (*accepted, *self.gifts)

    # Names

    def planet(self, typed: str) -> Planet:
        return self.view.planets[named(typed, self.view.planets, "planet")]

    def own_planet(self, typed: str) -> Planet:
        planet = self.planet(typed)
        if planet.owner != self.seat:
            raise Illegal(f"{planet.name} is not yours: it belongs to {planet.owner or 'nobody'}.")
        return planet

    def place(self, typed: str) -> str:
        if typed in self.view.planets or typed in self.view.systems:
            return typed
        return find(typed, [*self.view.planets, *self.view.systems], "planet or system")

    def other_nation(self, typed: str) -> NationView:
        nation = self.view.nations[named(typed, self.view.nations, "nation")]
        if nation.name == self.seat:
            raise Illegal(f"{nation.name} is your own nation. Name another.")
        if nation.eliminated:
            raise Illegal(f"The game is over for {nation.name}.")
        return nation

    def ship(self, typed: str) -> ShipView:
        return self.view.ships[self._own(typed, self.nation.ships, "ship of yours")]

    def force(self, typed: str) -> tuple[str, list[ShipView]]:
        """The name of a ship or fleet, and its ships."""
        name = self._own(typed, (*self.nation.ships, *self.fleets), "ship or fleet of yours")
        return name, self.ships_of(name)

    def party(self, typed: Sequence[str]) -> tuple[tuple[str, ...], list[ShipView]]:
        """Several ships and fleets, or all that can leave a place: their names, and the ships."""
        whole = " and ".join(typed)
        if (everyone := _ALL_AT.fullmatch(whole)) and not lookup(whole, self.forces):
            place = self.place(everyone["place"])
            ships = [ship for ship in self.mobile() if ship.at == place]
            if not ships:
                raise Illegal(f"You have no ship at {place} that is free to move.")
            return (all_at(place),), ships
        if fold(whole) == "all" and not lookup(whole, self.forces):
            raise Illegal(f"Say where they are, as in: {all_at(next(iter(self.view.planets)))}")
        found = dict(map(self.force, spelt_out(typed, self.forces)))
        members = {ship.name: ship for ships in found.values() for ship in ships}
        return tuple(found), list(members.values())

    def _own(self, typed: str, names: tuple[str, ...], what: str) -> str:
        if name := typed if typed in names else lookup(typed, names):
            return name
        if name := lookup(typed, (work.ship for work in self.constructions())):
            raise Illegal(f"{name} is still under construction (rule 3a).")
        if name := lookup(typed, self.view.ships):
            raise Illegal(f"{name} is not yours: it belongs to {self.view.ships[name].nation}.")
        return find(typed, names, what)

    def names_in_use(self) -> set[str]:
        building = (work.ship for work in self.constructions())
        return folded((*self.nation.ships, *building, *self.fleets, *self.renames.values()))

    def check_unused(self, name: str) -> None:
        if _ALL_AT.fullmatch(name):
            raise Illegal(f'"{name}" would read as every ship there. Choose another name.')
        if fold(name) in self.names_in_use():
            raise Illegal(f"You already have a ship or fleet called {name}. Choose another name.")

    # Facts

    @property
    def forces(self) -> tuple[str, ...]:
        return (*self.fleets, *self.nation.ships)

    def ships_of(self, force: str) -> list[ShipView]:
        members = self.fleets[force].ships if force in self.fleets else (force,)
        return [self.view.ships[member] for member in members]

    def navy(self) -> list[ShipView]:
        return [self.view.ships[name] for name in self.nation.ships]

    def mobile(self) -> list[ShipView]:
        anchored = {work.ship for work in self.queue if isinstance(work, Colony | Repair)}
        return [ship for ship in self.navy() if not ship.defense and ship.name not in anchored]

    def parties(self) -> dict[str, list[ShipView]]:
        """What one name can send: each free fleet, all at a place, and each free ship."""
        mobile = self.mobile()
        free = {ship.name for ship in mobile}
        found = {
            name: self.ships_of(name)
            for name, it in self.fleets.items()
            if free.issuperset(it.ships)
        }
        for place, count in Counter(ship.at for ship in mobile).items():
            if place and count > 1:
                found[all_at(place)] = [ship for ship in mobile if ship.at == place]
        return found | {ship.name: [ship] for ship in mobile}

    def realm(self) -> list[Planet]:
        return [self.view.planets[name] for name in self.nation.planets]

    def constructions(self) -> list[Construction]:
        return [work for work in self.queue if isinstance(work, Construction)]

    def jobs(self) -> list[Job]:
        return [work for work in self.queue if isinstance(work, Job)]

    def doctrine(self, ship: ShipView) -> Doctrine:
        return self.doctrines.get(ship.name) or ship.doctrine or DEFAULT_DOCTRINE

    def route(self, ship: ShipView) -> Route | None:
        return self.routes.get(ship.name, ship.route)

    def others(self) -> dict[str, NationView]:
        """The other nations that are still in the game."""
        nations = self.view.nations.items()
        return {name: it for name, it in nations if name != self.seat and not it.eliminated}

    def at_war(self, nation: str) -> bool:
        return Stance.WAR in (self.nation.stance(nation), self.stances.get(nation))

    def treaty_from(self, nation: str) -> Treaty | None:
        """One that it has offered to this seat."""
        offered = (it for it in self.view.treaties if not it.signed_on and it.receiver == self.seat)
        return next((treaty for treaty in offered if treaty.sender == nation), None)

    def treaties_with(self, nation: str) -> list[Treaty]:
        parties = {self.seat, nation}
        return [it for it in self.view.treaties if it.signed_on and it.parties == parties]

    def check_not_anchored(self, ship: ShipView) -> None:
        work = anchoring(self.queue, ship.name)
        if isinstance(work, Colony):
            raise Illegal(
                f"{ship.name} is frozen while it colonises {work.planet} (rule 2). "
                "Cancel the colony to free it."
            )
        if work is not None:
            raise Illegal(
                f"{ship.name} is in dock at {work.planet} for repair (rule 3a). "
                "Cancel the repair to free it."
            )

    def check_staying(self, ship: ShipView) -> None:
        self.check_not_anchored(ship)
        if route := self.route(ship):
            raise Illegal(
                f"{ship.name} has orders to move to {route.destination}. Order it to hold first."
            )

    def check_besiegeable(self, place: str) -> None:
        planet = self.view.planets.get(place)
        if planet is None:
            raise Illegal(f"{place} is a system. Name the planet to besiege (rule 4b).")
        if planet.owner is None:
            raise Illegal(f"{place} belongs to nobody. Colonise it instead (rule 2).")
        if planet.owner == self.seat:
            raise Illegal(f"{place} is your own planet.")

    def check_free(self, place: str) -> None:
        planet = self.view.planets.get(place)
        if planet is None:
            raise Illegal(f"{place} is a system. Name the planet to colonise (rule 2).")
        if planet.owner is not None:
            raise Illegal(
                f"{place} already belongs to {planet.owner}; "
                "only a free planet can be colonised (rule 2)."
            )

    def order_siege(self, planet: str) -> None:
        if planet not in self.sieges:
            self.sieges.append(planet)
