"""What is agreed before play: the scenario's terms, the optional rules and standing orders."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from campaigns.core.files import AnyCase, FileModel
from campaigns.core.players import Level
from campaigns.games.olympica.model.pieces import Kind, Stats
from campaigns.wargame.combat import CombatTable
from campaigns.wargame.standing import IDLE_ASK, IDLE_PASS

TRADED_TUNNELS = 2
"""How many a substitution adds or takes away (5.4)."""


class CombatResult(StrEnum):
    """A result of the Combat Results Table (12.0)."""

    AE = "AE"
    DE = "DE"
    AR2 = "AR2"
    DR2 = "DR2"
    DUST = "DUST"
    EX = "EX"


class Victory(StrEnum):
    INTRODUCTORY = auto()
    ADVANCED = auto()


class Options(FileModel):
    substitution: bool = False
    demolition: bool = False
    umbrellas: bool = False
    ask: bool = False
    computer: Annotated[Level, AnyCase] = Level.NORMAL


OPTION_TEXTS = {
    "substitution": "each side may secretly trade part of its force (optional rule 5.4)",
    "demolition": "units may blow up tunnels (optional rule 13.6)",
    "umbrellas": "Strongpoints and Laser Tanks shield their neighbours (optional rule 16.2)",
    "ask": 'every standing order starts as "ask me", which is slower by post',
}


@dataclass(frozen=True, slots=True)
class Terms:
    turns: int
    victory: Victory
    face_up: bool
    tunnels_at_setup: bool
    spare_tunnels: int
    """Before any substitution."""
    options: Options
    chart: dict[Kind, Stats]
    table: CombatTable


class Topic(StrEnum):
    """A choice that a player may settle in advance."""

    RETREATS = auto()
    TUNNELS = auto()
    LOSSES = auto()
    DROPS = auto()
    IDLE = auto()


class Policy(StrEnum):
    ASK = auto()
    AUTO = auto()
    MY_TURN = "my-turn"
    STAY = auto()
    RETREAT = auto()
    NEVER = auto()
    PASS = auto()


POLICIES = {
    Topic.RETREATS: {
        Policy.MY_TURN: "ask me where enemies retreat in my own turn only",
        Policy.AUTO: "always choose where enemies retreat for me",
        Policy.ASK: "always ask me where enemies retreat",
    },
    Topic.TUNNELS: {
        Policy.STAY: "my underground units ignore retreats",
        Policy.RETREAT: "my underground units accept retreats",
        Policy.ASK: "ask me whether an underground unit retreats",
    },
    Topic.LOSSES: {
        Policy.AUTO: "an exchange costs me the least strength that it can",
        Policy.ASK: "ask me which units an exchange costs",
    },
    Topic.DROPS: {
        Policy.ASK: "ask me whether to compel a drop",
        Policy.AUTO: "compel a drop for me, onto the worst ground",
        Policy.NEVER: "never compel a drop",
    },
    Topic.IDLE: {Policy.ASK: IDLE_ASK, Policy.PASS: IDLE_PASS},
}
"""Each topic's default comes first."""
WEB_TOPICS = (Topic.DROPS, Topic.IDLE)

Standing = dict[Topic, Policy]


def first_standing(options: Options) -> Standing:
    return {
        topic: Policy.ASK if options.ask else next(iter(policies))
        for topic, policies in POLICIES.items()
    }
