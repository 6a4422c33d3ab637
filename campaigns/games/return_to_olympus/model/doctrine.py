"""Standing doctrine: how a ship chooses in battle when its player is not asked."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Pods(StrEnum):
    FIRST = "first"
    KILL = "kill"
    NEVER = "never"


class Target(StrEnum):
    SOONEST = "soonest"
    WEAKEST = "weakest"
    LARGEST = "largest"
    DEADLIEST = "deadliest"


class Retreat(StrEnum):
    NEVER = "never"
    DAMAGED = "damaged"
    HALF = "half"
    OUTMATCHED = "outmatched"
    ALWAYS = "always"


Setting = Pods | Target | Retreat
ASPECTS: dict[str, type[Setting]] = {"pods": Pods, "target": Target, "retreat": Retreat}

MEANINGS = {
    "pods first": "Launch Assault Pods with the first shot",
    "pods kill": "Launch Assault Pods with the first shot that could destroy its target",
    "pods never": "Keep the Assault Pods aboard",
    "target soonest": "Fire at the ship it can destroy soonest",
    "target weakest": "Fire at the ship with the fewest hull points",
    "target largest": "Fire at the largest ship",
    "target deadliest": "Fire at the ship that can hurt it most",
    "retreat never": "Fight to the end",
    "retreat damaged": "Retreat once damaged",
    "retreat half": "Retreat at half hull or less",
    "retreat outmatched": "Retreat when the enemy has more hull points than its side",
    "retreat always": "Retreat at the first chance",
}


def spell(setting: Setting) -> str:
    """
    >>> spell(Pods.KILL)
    'pods kill'
    """
    return f"{type(setting).__name__.lower()} {setting}"


@dataclass(frozen=True, slots=True)
class Doctrine:
    pods: Pods = Pods.NEVER
    target: Target = Target.SOONEST
    retreat: Retreat = Retreat.NEVER

    def __str__(self) -> str:
        return f"{spell(self.pods)}, {spell(self.target)}, {spell(self.retreat)}"

    def having(self, setting: Setting) -> "Doctrine":
        match setting:
            case Pods():
                return replace(self, pods=setting)
            case Target():
                return replace(self, target=setting)
            case Retreat():
                return replace(self, retreat=setting)


DEFAULT_DOCTRINE = Doctrine()
