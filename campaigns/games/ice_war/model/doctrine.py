"""What each side may settle in advance by a standing order, and what it has settled."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto


class Topic(StrEnum):
    LOSSES = auto()
    ANTIMISSILES = auto()
    VERTOLS = auto()
    OUTPOSTS = auto()


class Policy(StrEnum):
    CHEAPEST = auto()
    GUARD = auto()
    LOCATED = auto()
    ALWAYS = auto()
    NEVER = auto()
    ASK = auto()
    DOWN = auto()
    UP = auto()


POLICIES = {
    Topic.LOSSES: {
        Policy.CHEAPEST: "in an exchange, lose the cheapest units that meet the strength",
        Policy.ASK: "ask me which units to lose in an exchange",
    },
    Topic.ANTIMISSILES: {
        Policy.GUARD: "located units always fire; the hidden stack only to save itself",
        Policy.ALWAYS: "fire at every missile in range, even if that locates the stack",
        Policy.LOCATED: "located units always fire; the hidden stack never does",
        Policy.NEVER: "never fire at missiles",
        Policy.ASK: "ask me when the US launches",
    },
    Topic.VERTOLS: {
        Policy.LOCATED: "located units always shoot; hidden ones only when they must",
        Policy.ALWAYS: "shoot every VERTOL in range, even if that locates the stack",
        Policy.NEVER: "shoot only when the rules compel it",
        Policy.ASK: "ask me when one flies by a located unit",
    },
    Topic.OUTPOSTS: {
        Policy.DOWN: "outposts stay face-down, and blind, until I reveal them",
        Policy.UP: "turn every outpost up as the ESA begins to move",
    },
}


@dataclass(frozen=True, slots=True)
class Doctrine:
    """One side's standing orders. Each field bears a `Topic`'s name."""

    losses: Policy = Policy.CHEAPEST
    antimissiles: Policy = Policy.GUARD
    vertols: Policy = Policy.LOCATED
    outposts: Policy = Policy.DOWN

    def on(self, topic: Topic) -> Policy:
        policy: Policy = getattr(self, topic)
        return policy

    def changed(self, topic: Topic, policy: Policy) -> "Doctrine":
        return replace(self, **{str(topic): policy})
