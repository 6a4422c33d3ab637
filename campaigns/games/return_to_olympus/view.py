"""What one viewer may know. A secret that is not the viewer's own is None."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.core.rules import Result
from campaigns.games.return_to_olympus.model.designs import Design, class_label
from campaigns.games.return_to_olympus.model.doctrine import Doctrine
from campaigns.games.return_to_olympus.model.faces import Face, Look
from campaigns.games.return_to_olympus.model.hulls import Die, HullClass
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import (
    Conquest,
    Deal,
    Fate,
    Fleet,
    Jump,
    Ledger,
    Move,
    Planet,
    Proposal,
    Rally,
    Route,
    Share,
    Shot,
    Stance,
    Standing,
    StarSystem,
    Treaty,
)
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.model.work import Work


@dataclass(frozen=True, slots=True)
class ShipView:
    name: str
    nation: str
    hull_class: HullClass
    defense: bool
    at: str | None
    """A planet (in its orbit), a system (at its Gate), or None in transit."""
    jump: Jump | None
    """Set in transit."""
    design: Design | None
    """Public once the ship has fought. The fields below are the owner's; an ally may be shown
    designs and routes."""
    registry: str | None = None
    hull: int | None = None
    logistics: int | None = None
    pods_lost: bool | None = None
    doctrine: Doctrine | None = None
    route: Route | None = None
    jump_time_left: float | None = None

    @property
    def label(self) -> str:
        return class_label(self.hull_class, self.defense)

    @property
    def max_hull(self) -> int:
        return self.hull_class.stats.integrity


@dataclass(frozen=True, slots=True)
class Secrets:
    """What only a nation itself knows. In a planned view, its pending orders are drawn in."""

    stock: Resources
    blueprints: Mapping[str, Design]
    queue: tuple[Work, ...]
    fleets: Mapping[str, Fleet]
    rallies: Mapping[str, Rally]
    """By yard."""
    sieges: tuple[str, ...]
    """The planets that its ships have orders to besiege."""
    prefers_live_battles: bool
    hulls_laid_down: int
    ledger: Ledger
    offers: tuple[Deal, ...]
    """Those that stand this turn, made by it or to it."""
    proposals: tuple[Proposal, ...]
    """Likewise."""
    shares: tuple[Share, ...]
    """What it shows its allies."""
    shown: tuple[Share, ...]
    """What its allies show it."""
    promised: tuple[Deal, ...] = ()
    """In a planned view: its gifts, and the offers that it accepts."""
    blueprints_used: tuple[str, ...] = ()
    """In a planned view: those that this turn's orders build."""
    declaring_war: tuple[str, ...] = ()
    """In a planned view."""
    renames: tuple[tuple[str, str], ...] = ()
    """In a planned view: each ship that is to be renamed, and its new name."""
    scrapping: tuple[str, ...] = ()
    """In a planned view."""


@dataclass(frozen=True, slots=True)
class NationView:
    name: str
    index: int
    face: Face
    pirate: bool
    eliminated: bool
    protected_until: int
    """The last turn in which a late joiner can be in no battle."""
    stances: Mapping[str, Stance]
    """Towards each nation with which it is not neutral."""
    stances_since: Mapping[str, int]
    """The turn from which each stance counts, for those that have ever changed."""
    planets: tuple[str, ...]
    ships: tuple[str, ...]
    output: Resources
    known_designs: tuple[Design, ...]
    """Those that it has shown in battle, or shares with the viewer."""
    history: tuple[Standing, ...]
    """One for each turn since it joined."""
    stock_history: tuple[int, ...] | None = None
    """Metals and Volatiles together, beside `history`. Public once the game is over."""
    metals: int | None = None
    volatiles: int | None = None
    secrets: Secrets | None = None

    @property
    def look(self) -> Look:
        return self.face.look(self.index)

    def stance(self, other: str) -> Stance:
        return self.stances.get(other, Stance.NEUTRAL)


@dataclass(frozen=True, slots=True)
class CombatantView:
    name: str
    nation: str
    """The side for which it entered the battle."""
    design: Design
    hull_before: int
    hull: int
    fate: Fate
    captor: str | None
    pods_ready: bool
    damage_dealt: int
    die: Die | None
    """What it now rolls, or None if it is lost."""

    @property
    def max_hull(self) -> int:
        return self.design.stats.integrity


@dataclass(frozen=True, slots=True)
class SideView:
    nation: str
    ships: tuple[CombatantView, ...]
    enemies: tuple[str, ...]
    by_doctrine: bool
    """False while its player makes the choices."""


@dataclass(frozen=True, slots=True)
class BattleView:
    planet: str
    turn: int
    siege: bool
    """Against Planetary Defenses, not between fleets."""
    sides: tuple[SideView, ...]
    """In order of fire: the aggressor first."""
    round: int
    outcome: str | None
    """A sentence, or None while the battle is live."""
    victors: tuple[str, ...]
    """The sides left in the field. Empty if it is live, undecided, or nobody is left."""
    shooter: CombatantView | None
    """Whose shot it is, while the battle is live."""
    last_shot: Shot | None


class KnownDesign(NamedTuple):
    nation: str
    design: Design


@dataclass(frozen=True, slots=True)
class View:
    seat: str | None
    """None for an onlooker."""
    turn: int
    result: Result | None
    live: bool
    """Resolution has stopped for live battles, so the news below is this turn's, not the last's."""
    options: Options
    next_options: Options | None
    """Announced, and in force from next turn."""
    systems: Mapping[str, StarSystem]
    planets: Mapping[str, Planet]
    nations: Mapping[str, NationView]
    ships: Mapping[str, ShipView]
    moves: tuple[Move, ...]
    battles: tuple[BattleView, ...]
    """A planet may have two: one in orbit, then one with its Defenses."""
    conquests: tuple[Conquest, ...]
    new_colonies: tuple[str, ...]
    treaties: tuple[Treaty, ...]
    """The public ones in force, and the viewer's own, be they signed or only offered."""

    @property
    def gates(self) -> list[tuple[str, str]]:
        """Each Gate once."""
        return [
            (system.name, other)
            for system in self.systems.values()
            for other in system.gates
            if system.name < other
        ]

    @property
    def secrets(self) -> Secrets | None:
        """The viewer's own."""
        return None if self.seat is None else self.nations[self.seat].secrets

    def wars_beginning(self) -> list[tuple[str, str, int]]:
        """Each new war that has yet to see fighting: its two sides, and its first turn."""
        nations = [nation for nation in self.nations.values() if not nation.pirate]
        wars = [
            (nation.name, other, since)
            for nation in nations
            for other, since in nation.stances_since.items()
            if since >= max(2, self.turn + self.live) and nation.stance(other) is Stance.WAR
            if nation.index < self.nations[other].index and not self.nations[other].pirate
        ]
        if self.seat and self.secrets:
            first = self.turn + self.options.war_notice
            wars += [(self.seat, other, first) for other in self.secrets.declaring_war]
        return wars

    def system_of(self, place: str) -> str:
        return self.planets[place].system if place in self.planets else place

    def whereabouts(self, ship: ShipView) -> str:
        if ship.jump is not None:
            return f"in transit to {ship.jump.destination}"
        return f"at {ship.at}" if ship.at in self.planets else f"at the {ship.at} Gate"

    def battles_at(self, planet: str) -> list[BattleView]:
        return [battle for battle in self.battles if battle.planet == planet]

    def designs(self) -> dict[str, KnownDesign]:
        """Every design the viewer knows, by the name that `Subject("blueprint", name)` uses.

        Own blueprints come first, under their names; any other is "Lancer (Spartans)".
        """
        known: dict[str, KnownDesign] = {}
        if self.seat is not None and self.secrets is not None:
            known = {name: KnownDesign(self.seat, d) for name, d in self.secrets.blueprints.items()}
        for nation in self.nations.values():
            designs = list(nation.known_designs)
            if nation.secrets is not None:
                designs += nation.secrets.blueprints.values()
                designs += filter(None, (self.ships[ship].design for ship in nation.ships))
            for design in dict.fromkeys(designs):
                entry = KnownDesign(nation.name, design)
                if known.get(design.name) == entry:
                    continue
                name, mark = f"{design.name} ({nation.name})", 1
                while name in known:
                    mark += 1
                    name = f"{design.name} mark {mark} ({nation.name})"
                known[name] = entry
        return known
