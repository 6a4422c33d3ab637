"""The whole truth about a campaign. Only `viewing` turns it into something to show."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from campaigns.core.rules import Result
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.doctrine import DEFAULT_DOCTRINE, Doctrine
from campaigns.games.return_to_olympus.model.faces import Face, Look
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import (
    Conquest,
    Deal,
    Entry,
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
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resources
from campaigns.games.return_to_olympus.model.work import Work


@dataclass(slots=True)
class Ship:
    name: str
    nation: str
    design: Design
    registry: str
    at: str | None
    hull: int
    logistics: int
    arrived: int = 0
    """The turn in which it entered its orbit; 0 if it began or was built there."""
    jump: Jump | None = None
    jump_time_left: float = 0.0
    route: Route | None = None
    doctrine: Doctrine = DEFAULT_DOCTRINE
    pods_lost: bool = False
    has_fought: bool = False
    has_come_to_colonize: bool = False
    former_names: tuple[str, ...] = ()


@dataclass(slots=True)
class Nation:
    name: str
    index: int
    stock: Resources = NOTHING
    pirate: bool = False
    eliminated: bool = False
    protected_until: int = 0
    stances: dict[str, Stance] = field(default_factory=dict)
    stances_since: dict[str, int] = field(default_factory=dict)
    """The turn from which each stance counts, for those that have ever changed."""
    blueprints: dict[str, Design] = field(default_factory=dict)
    queue: list[Work] = field(default_factory=list)
    fleets: dict[str, Fleet] = field(default_factory=dict)
    rallies: dict[str, Rally] = field(default_factory=dict)
    sieges: tuple[str, ...] = ()
    scrapping: tuple[str, ...] = ()
    prefers_live_battles: bool = False
    hulls_laid_down: int = 0
    has_colonised: bool = False
    ledger: Ledger = field(default_factory=Ledger)
    known_designs: tuple[Design, ...] = ()
    history: tuple[Standing, ...] = ()
    stock_history: tuple[int, ...] = ()
    face: Face = field(default_factory=Face)
    shares: tuple[Share, ...] = ()

    @property
    def look(self) -> Look:
        return self.face.look(self.index)

    def credit(self, label: str, change: Resources) -> None:
        """Every change to a stock goes through here, so that the ledger always adds up."""
        if change:
            self.stock += change
            self.ledger = replace(self.ledger, entries=(*self.ledger.entries, Entry(label, change)))

    def debit(self, label: str, cost: Resources) -> None:
        self.credit(label, NOTHING - cost)


@dataclass(slots=True)
class Combatant:
    name: str
    nation: str
    design: Design
    hull_before: int
    hull: int
    hull_at_round_start: int
    pods_ready: bool
    fate: Fate = Fate.FIGHTING
    has_acted: bool = False
    boarders: str | None = None
    """The nation whose Assault Pods reached it this round."""
    acted_at: int = 0
    """Which of the battle's choices was its last. It escapes once every enemy has a later one."""
    damage_dealt: int = 0

    @property
    def present(self) -> bool:
        return self.fate is Fate.FIGHTING or self.fate is Fate.RETREATING


@dataclass(slots=True)
class Side:
    nation: str
    enemies: tuple[str, ...]
    ships: list[Combatant]
    by_doctrine: bool

    @property
    def present(self) -> bool:
        return any(ship.present for ship in self.ships)


@dataclass(slots=True)
class Battle:
    """A battle, which can be stored between any two choices. All of it is public."""

    planet: str
    turn: int
    siege: bool
    sides: list[Side]
    """In order of fire."""
    aggressors: tuple[str, ...] = ()
    """The order in which the sides withdraw, if nothing is decided."""
    round: int = 0
    side_to_act: int = 0
    choices_made: int = 0
    lull: bool = False
    """This round began with only Assault Pods able to do damage, and none has been launched."""
    last_shot: Shot | None = None
    outcome: str | None = None
    victors: tuple[str, ...] = ()

    def ships(self) -> Iterator[Combatant]:
        return (ship for side in self.sides for ship in side.ships)

    def side(self, nation: str) -> Side:
        return next(side for side in self.sides if side.nation == nation)

    def enemies_of(self, side: Side) -> Iterator[Combatant]:
        foes = (other for other in self.sides if other.nation in side.enemies)
        return (ship for other in foes for ship in other.ships if ship.present)


@dataclass(slots=True)
class State:
    options: Options
    systems: dict[str, StarSystem] = field(default_factory=dict)
    planets: dict[str, Planet] = field(default_factory=dict)
    nations: dict[str, Nation] = field(default_factory=dict)
    ships: dict[str, Ship] = field(default_factory=dict)
    turn: int = 1
    live: bool = False
    result: Result | None = None
    next_options: Options | None = None
    offers: list[Deal] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)
    treaties: list[Treaty] = field(default_factory=list)
    cessions: list[Deal] = field(default_factory=list)
    """Agreed deals with a planet in them, which wait for the end of the turn."""
    renames: dict[str, dict[str, str]] = field(default_factory=dict)
    """By nation. They wait for the end of the turn, so that one turn's news uses one name."""
    planet_renames: dict[str, dict[str, str]] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    battles: dict[str, list[Battle]] = field(default_factory=dict)
    conquests: list[Conquest] = field(default_factory=list)
    new_colonies: list[str] = field(default_factory=list)

    def hostile(self, one: str, other: str) -> bool:
        """In a war that has begun, and neither is a protected late joiner."""
        first = self.nations[one]
        return (
            first.stances.get(other) is Stance.WAR
            and first.stances_since.get(other, 0) <= self.turn
            and not (self.is_protected(one) or self.is_protected(other))
        )

    def is_protected(self, nation: str) -> bool:
        return self.nations[nation].protected_until >= self.turn

    def defends(self, nation: str, planet: str) -> bool:
        """Whether its ships in that orbit are defending ships: the owner's, or an ally's."""
        owner = self.planets[planet].owner
        is_ally = self.nations[nation].stances.get(owner or "") is Stance.ALLIED
        return nation == owner or (is_ally and not self.is_protected(nation))

    def hostile_at(self, planet: str, one: str, other: str) -> bool:
        """In a planet's orbit, whoever defends it also fights its owner's enemies."""
        owner = self.planets[planet].owner
        return self.hostile(one, other) or any(
            owner and self.defends(defender, planet) and self.hostile(owner, intruder)
            for defender, intruder in ((one, other), (other, one))
        )

    def set_stance(self, one: str, other: str, stance: Stance, *, notice: bool = False) -> None:
        """With `notice`, it counts from the next turn."""
        for nation, towards in ((one, other), (other, one)):
            we = self.nations[nation]
            we.stances_since[towards] = self.turn + notice
            if stance is not Stance.ALLIED:
                we.shares = tuple(share for share in we.shares if share.ally != towards)
            if stance is Stance.NEUTRAL:
                we.stances.pop(towards, None)
            else:
                we.stances[towards] = stance

    def looks(self, but: str = "") -> list[Look]:
        return [it.look for it in self.nations.values() if it.name != but and not it.eliminated]

    def orbits(self) -> defaultdict[str, list[Ship]]:
        """The ships and Defenses at each planet."""
        orbits = defaultdict(list)
        for ship in self.ships.values():
            if ship.at is not None and ship.at in self.planets:
                orbits[ship.at].append(ship)
        return orbits

    def navies(self) -> dict[str, list[Ship]]:
        navies: dict[str, list[Ship]] = {nation: [] for nation in self.nations}
        for ship in self.ships.values():
            navies[ship.nation].append(ship)
        return navies

    def realm(self, nation: str) -> Iterator[Planet]:
        return (planet for planet in self.planets.values() if planet.owner == nation)

    def realms(self) -> dict[str, list[Planet]]:
        realms: dict[str, list[Planet]] = {nation: [] for nation in self.nations}
        for planet in self.planets.values():
            if planet.owner is not None:
                realms[planet.owner].append(planet)
        return realms

    def live_battles(self) -> list[Battle]:
        return [fought[-1] for fought in self.battles.values() if fought[-1].outcome is None]
