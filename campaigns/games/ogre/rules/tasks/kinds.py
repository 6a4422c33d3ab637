"""How a kind of task is described: who may do it, and what it may be done to (rule 15.03)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaigns.core.errors import Unreadable
from campaigns.games.ogre.model.chart import Trait
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.drones import is_guided
from campaigns.games.ogre.rules.tasks.crew import Plan, arms
from campaigns.games.ogre.view import View
from campaigns.wargame.combat import DIE

TargetWords = tuple[str, ...]


def no_target(view: View, unit: Unit) -> Iterable[TargetWords]:
    return [()]


def neighbours(view: View, unit: Unit) -> Iterable[TargetWords]:
    return [(str(hex),) for hex in view.ground.map.neighbours(unit.at)]


def comrades(view: View, unit: Unit) -> Iterable[TargetWords]:
    return [(other.id,) for other in view.force(unit.side) if other.hex == unit.hex]


@dataclass(frozen=True, slots=True)
class Workers:
    title: str
    include: Callable[[Unit], bool]
    engineers_guide: bool = False
    """Whether a Heavy Drone may take its orders from engineers."""
    need_arms: bool = True
    may_ride: bool = False


SAPPERS = Workers("engineers, Vulcans and Heavy Drones", lambda unit: unit.is_sapper, True)
MACHINES = Workers("Vulcans and Heavy Drones", lambda it: it.is_sapper and not it.is_infantry)


@dataclass(frozen=True, slots=True)
class Rule:
    pattern: str
    """The task's name and the words that follow it. Those in brackets may be left out."""
    section: str
    workers: Workers
    plan: Callable[..., Plan]
    """Takes the crew, then the words of the target."""
    targets: Callable[[View, Unit], Iterable[TargetWords]] = no_target
    """The candidates for a menu, legal or not."""
    is_solo: bool = False
    after_moving: bool = False

    @property
    def name(self) -> str:
        return self.pattern.split()[0]

    def check_target(self, target: TargetWords) -> None:
        blanks = self.pattern.split()[1:]
        least = sum(not blank.startswith("[") for blank in blanks)
        if not least <= len(target) <= (DIE if "..." in self.pattern else len(blanks)):
            raise Unreadable(f'Write this task as "task {self.pattern} with UNIT".')


def unhandy(state: Position, unit: Unit, workers: Workers) -> str | None:
    """Why a Vulcan or Heavy Drone cannot use its arms."""
    if not workers.need_arms:
        return None
    if unit.has(Trait.VULCAN) and not arms(unit):
        return "has lost both arms (rule 15.02)"
    if not unit.has(Trait.DRONE) or is_guided(state, unit):
        return None
    how = f'; "control {unit.id} with VULCAN" gives it a channel as a turn begins' * (not unit.link)
    if not workers.engineers_guide:
        return f"needs the active control of a Vulcan within one hex (rule 15.04){how}"
    if any(other.has(Trait.ENGINEER) for other in state.stack(unit.at, unit.side)):
        return None
    return f"needs engineers in its hex, or a controlling Vulcan within one hex (rule 15.02.3){how}"
