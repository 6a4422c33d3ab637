"""One counter, with its record sheet if it is an Ogre (rule 3)."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from math import ceil

from campaigns.core.names import counted
from campaigns.games.ogre.model.chart import CHART, GUNS, Kind, Mover, Side, Trait, Weapon
from campaigns.games.ogre.model.terrain import Halt
from campaigns.wargame.hexes import Hex


class Berth(StrEnum):
    """Where a carried unit is."""

    SEAT = auto()
    HOLD = auto()
    DECK = auto()
    TOW = auto()


VULCAN_BERTHS = (Berth.HOLD, Berth.DECK)


@dataclass(frozen=True, slots=True)
class Link:
    """A Vulcan's control of a drone."""

    vulcan: str
    duckling: bool = False


@dataclass(frozen=True, slots=True)
class Approach:
    """A prepared way into a swamp, safe from this turn on."""

    hex: Hex
    turn: int


@dataclass(slots=True)
class Activity:
    """What a unit has done in this player-turn."""

    spent: int = 0
    """Movement points, in this phase."""
    drag: int = 0
    """The points that towing has cost it, which unhitching does not give back."""
    off_road: bool = False
    stopped: bool = False
    grounded: bool = False
    """It has lost its second move."""
    moved: bool = False
    hazard: Halt | None = None
    """A terrain roll that is due."""
    rams: int = 0
    mounted: bool = False
    dismounted: bool = False
    worked: bool = False
    guiding: bool = False
    """Its work is to lead others through mines."""
    fired: dict[Weapon, int] = field(default_factory=dict)
    volley: dict[Weapon, int] = field(default_factory=dict)
    """As `fired`, for one round of an overrun."""
    fitted: tuple[Weapon, ...] = ()
    """Reloaded or repaired just now."""
    sprayed: tuple[str, ...] = ()
    """The infantry that its AP guns have attacked."""

    def copy(self) -> "Activity":
        if self == _IDLE:
            return Activity()
        return replace(self, fired=dict(self.fired), volley=dict(self.volley))


_IDLE = Activity()


@dataclass(slots=True)
class Unit:
    id: str
    type: str
    side: Side
    hex: Hex | None
    """None until it is placed or enters. A carried unit is where its carrier is."""
    squads: int = 1
    weapons: dict[Weapon, int] = field(default_factory=dict)
    """Those that are whole and loaded."""
    treads: int = 0
    missiles: int = 0
    """An Ogre's internal missiles, a crate's spares, or the teams' reloads in a truck or post."""
    launched: int = 0
    """External missiles fired, whose launchers can be reloaded."""
    scars: int = 0
    """The points of damage that an Ogre began with, which score for nobody."""
    wrecked: tuple[Weapon, ...] = ()
    """Destroyed, and found to be beyond field repair."""
    mendable: tuple[Weapon, ...] = ()
    disabled: int = 0
    """By fire or ram: how many of its side's recovery phases until it is back."""
    bogged: bool = False
    """Disabled by terrain."""
    stuck: bool = False
    crewless: bool = False
    unfinished: bool = False
    unpacking: bool = False
    is_fixed: bool = False
    """The scenario says where it starts."""
    bought: bool = False
    stocked: int = 0
    """How many of its missiles were bought."""
    carrier: str | None = None
    berth: Berth | None = None
    link: Link | None = None
    approach: Approach | None = None
    claim: int = 0
    """On the field works of its hex, which go to the highest claims first."""
    weak_attack: int | None = None
    """The turn of its last weak attack on terrain."""
    activity: Activity = field(default_factory=Activity)
    variant: Kind | None = None
    """Its line of the chart, if the scenario has changed that."""

    def copy(self) -> "Unit":
        return replace(self, weapons=dict(self.weapons), activity=self.activity.copy())

    @property
    def kind(self) -> Kind:
        return self.variant or CHART[self.type]

    @property
    def at(self) -> Hex:
        """The hex of a unit that is known to be on the map."""
        assert self.hex is not None
        return self.hex

    def has(self, trait: Trait) -> bool:
        return trait in self.kind.traits

    @property
    def is_ogre(self) -> bool:
        return self.kind.treads > 0

    @property
    def is_infantry(self) -> bool:
        return self.kind.is_infantry

    @property
    def is_sapper(self) -> bool:
        traits = self.kind.traits
        return Trait.ENGINEER in traits or Trait.VULCAN in traits or Trait.DRONE in traits

    @property
    def is_armor(self) -> bool:
        """A vehicle that can move by itself, other than an Ogre."""
        return self.kind.mover is not Mover.FIXED and not self.is_infantry and not self.is_ogre

    @property
    def is_aboard(self) -> bool:
        """Carried, so not standing on the ground as a towed vehicle does."""
        return self.berth is not None and self.berth is not Berth.TOW

    @property
    def is_disabled(self) -> bool:
        return bool(self.disabled) or self.bogged or (self.crewless and self.link is None)

    @property
    def is_duckling(self) -> bool:
        return self.link is not None and self.link.duckling

    @property
    def speed(self) -> int:
        """Its movement points, as its treads allow."""
        kind = self.kind
        return ceil(kind.move * self.treads / kind.treads) if kind.treads else kind.move

    @property
    def guns(self) -> dict[Weapon, int]:
        """Every weapon that is able to fire. A rack needs a missile."""
        guns = {Weapon.SQUAD: self.squads} if self.is_infantry else {}
        for weapon, count in self.weapons.items():
            if count and weapon is not Weapon.ARM and (weapon is not Weapon.RACK or self.missiles):
                guns[weapon] = count
        return guns

    @property
    def strength(self) -> int:
        """Attack strength, as set-up limits and victory count it: AP guns are left out."""
        guns = self.guns.items()
        return sum(self.kind.gun(it).attack * count for it, count in guns if it is not Weapon.AP)

    @property
    def worth(self) -> int:
        """In victory points, with any missiles in store."""
        return self.kind.worth * self.squads + (-self.scars if self.is_ogre else self.missiles)

    @property
    def damage_points(self) -> int:
        """What the parts that an Ogre has lost in this game score."""
        if not self.is_ogre:
            return 0
        parts = sum(GUNS[weapon].points * self.destroyed(weapon) for weapon in self.kind.weapons)
        return max(0, min(self.worth, parts + self.kind.treads - self.treads - self.scars))

    def destroyed(self, weapon: Weapon) -> int:
        fired = self.launched if weapon is Weapon.MISSILE else 0
        return max(0, self.kind.weapons.get(weapon, 0) - self.weapons.get(weapon, 0) - fired)

    @property
    def name(self) -> str:
        squads = f", {counted(self.squads, 'squad')}" if self.kind.most_squads > 1 else ""
        return f"{self.id} ({self.kind.title}{squads})"

    @property
    def whereabouts(self) -> str:
        if self.is_aboard:
            return f"aboard {self.carrier}"
        return f"in {self.hex}" if self.hex else "off the map"
