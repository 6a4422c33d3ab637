"""What each side may settle in advance by a standing order, and what it has settled."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from campaigns.wargame.standing import IDLE_ASK, IDLE_PASS


class Topic(StrEnum):
    LOSSES = auto()
    ANTIMISSILES = auto()
    VERTOLS = auto()
    OUTPOSTS = auto()
    IDLE = auto()


class Policy(StrEnum):
    CHEAPEST = auto()
    GUARD = auto()
    LOCATED = auto()
    ALWAYS = auto()
    NEVER = auto()
    ASK = auto()
    DOWN = auto()
    UP = auto()
    AUTO = auto()
    PASS = auto()


POLICIES = {
    Topic.LOSSES: {
        Policy.CHEAPEST: "lose the cheapest units in an exchange; ask before a leader or carrier",
        Policy.AUTO: "never ask: lose the cheapest that spare the Command Sled and any load",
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
    Topic.IDLE: {Policy.ASK: IDLE_ASK, Policy.PASS: IDLE_PASS},
}


@dataclass(frozen=True, slots=True)
class Doctrine:
    """One side's standing orders. Each field bears a `Topic`'s name."""

    losses: Policy = Policy.CHEAPEST
    antimissiles: Policy = Policy.GUARD
    vertols: Policy = Policy.LOCATED
    outposts: Policy = Policy.DOWN
    idle: Policy = Policy.ASK

    def on(self, topic: Topic) -> Policy:
        policy: Policy = getattr(self, topic)
        return policy

    def changed(self, topic: Topic, policy: Policy) -> "Doctrine":
        return replace(self, **{str(topic): policy})
