"""The units at work on a task, and their dice (rules 15.00, 15.02.3, 15.03 and 15.04)."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.games.ogre.model.chart import Mover, Trait, Weapon
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.play import Play, faces
from campaigns.games.ogre.view import View
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex, Hexside
from campaigns.wargame.play import Effect

_SQUADS_AN_ARM = 2


@dataclass(frozen=True, slots=True)
class Plan:
    what: str
    """Such as "grade the ridge at 0506-0507". It is public, and may be tried once a turn."""
    outlook: str
    effect: Effect[Play]


@dataclass(frozen=True, slots=True)
class Crew:
    view: View
    members: tuple[Unit, ...]

    @property
    def lead(self) -> Unit:
        return self.members[0]

    @property
    def hex(self) -> Hex:
        return self.lead.at

    @property
    def names(self) -> str:
        return listing(unit.id for unit in self.members)

    def having(self, trait: Trait) -> list[Unit]:
        return [unit for unit in self.members if unit.has(trait)]

    @property
    def squads(self) -> int:
        return sum(unit.squads for unit in self.having(Trait.ENGINEER))

    @property
    def arms(self) -> int:
        """Of Vulcans and Heavy Drones together. Each rolls one die for a Vulcan task."""
        return sum(map(arms, self.members))

    @property
    def dice(self) -> int:
        """For an engineering task."""
        return self.squads + _SQUADS_AN_ARM * self.arms

    def vulcan(self, rule: str) -> Unit:
        if not (vulcans := self.having(Trait.VULCAN)):
            raise Illegal(f"This takes a Vulcan. Heavy Drones can only help (rule {rule}).")
        return vulcans[0]

    def patient(self, typed: str) -> Unit:
        """A friendly unit that has stayed in this hex to be worked on."""
        unit = self.view.own(typed)
        if unit.hex != self.hex or unit.activity.moved:
            raise Illegal(f"{unit.id} must spend the whole turn in {self.hex} (rule 15.04).")
        return unit

    def hexside(self, typed: str) -> Hexside:
        other = self.view.ground.map.require(Hex.parse(typed))
        if other.distance(self.hex) != 1:
            raise Illegal(f"Name a hex next to {self.hex}, where the work is done (rule 15.03).")
        return Hexside.between(self.hex, other)

    def attempt(self, what: str, dice: int, needed: int, success: Effect[Play]) -> Plan:
        """A task that succeeds if any die shows `needed` or more."""

        def effect(play: Play) -> None:
            rolled = play.rolls(dice)
            verdict = "Success." if max(rolled) >= needed else "Not this turn."
            text = f"{self.tries(what)}: {faces(rolled)}, needing {needed}. {verdict}"
            play.work(self.lead, text)
            if max(rolled) >= needed:
                success(play)

        return Plan(what, odds(dice, needed), effect)

    def tries(self, what: str) -> str:
        return f"{self.names} {'tries' if len(self.members) == 1 else 'try'} to {what}"


def odds(dice: int, needed: int) -> str:
    """
    >>> odds(3, 6)
    '3 dice, needing a 6: 42%'
    """
    chance = 1 - ((needed - 1) / DIE) ** dice
    or_more = "" if needed == DIE else " or more"
    return f"{counted(dice, 'die', 'dice')}, needing a {needed}{or_more}: {chance:.0%}"


def arms(unit: Unit) -> int:
    return 1 if unit.has(Trait.DRONE) else unit.weapons.get(Weapon.ARM, 0)


def unfit(
    state: Position, unit: Unit, after_moving: bool = False, may_ride: bool = False
) -> str | None:
    """Why a unit can do no task at all in this turn."""
    if unit.hex is None or (unit.is_aboard and not may_ride):
        return "must be on the ground (rule 15.03)"
    if unit.is_disabled or unit.unfinished:
        return "is out of action"
    if unit.activity.moved and not after_moving:
        return "has moved, and a task takes a whole turn in one hex (rule 15.03)"
    if unit.activity.worked or unit.activity.fired:
        return "has used its attack, and a task takes the place of one (rule 15.03)"
    if unit.kind.mover is Mover.INFANTRY and state.ground.is_afloat(unit.hex):
        return "is in the water, where only Marines can work (rules 3.02.3 and 15.01.1)"
    return None


def occupy(units: Iterable[Unit]) -> None:
    """They have spent the turn here."""
    for unit in units:
        unit.activity.worked = unit.activity.grounded = True
