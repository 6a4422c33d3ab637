"""The steps of set-up (5.0) and the phases of a game-turn (6.0)."""

from enum import StrEnum, auto

from campaigns.games.olympica.model.pieces import Side
from campaigns.wargame.phases import Moment, Phase, TurnSequence


class Stage(StrEnum):
    FORCES = auto()
    SETUP = auto()
    INITIAL_DROP = "initial-drop"
    COMPULSION = auto()
    TUNNEL = auto()
    REINFORCEMENT = auto()
    DROP = auto()
    MOVE = auto()
    FIRE = auto()
    SECOND_MOVE = "second-move"


DROPPING = (Stage.INITIAL_DROP, Stage.DROP)
MOVING = (Stage.MOVE, Stage.SECOND_MOVE)

OPENING = TurnSequence(
    Phase(Side.UN, Stage.FORCES, "Choice of Forces"),
    Phase(Side.WEB, Stage.SETUP, "Set-up"),
    Phase(Side.UN, Stage.INITIAL_DROP, "Initial Drops"),
)
# DUST Removal needs no order, so it is done as each Ranged Combat Phase ends.
GAME_TURN = TurnSequence(
    Phase(Side.WEB, Stage.COMPULSION, "Compulsion Phase"),
    Phase(Side.WEB, Stage.TUNNEL, "Tunnel Phase"),
    Phase(Side.WEB, Stage.REINFORCEMENT, "Reinforcement Phase"),
    Phase(Side.WEB, Stage.MOVE, "Movement Phase"),
    Phase(Side.WEB, Stage.FIRE, "Ranged Combat Phase"),
    Phase(Side.UN, Stage.DROP, "Drop Phase"),
    Phase(Side.UN, Stage.MOVE, "Movement Phase"),
    Phase(Side.UN, Stage.FIRE, "Ranged Combat Phase"),
    Phase(Side.UN, Stage.SECOND_MOVE, "Second Movement Phase"),
)


def is_opening(now: Moment) -> bool:
    return any(phase.name == now.phase for phase in OPENING.phases)


def after(now: Moment) -> Moment:
    if now.phase == Stage.INITIAL_DROP:
        return GAME_TURN.first()
    return (OPENING if is_opening(now) else GAME_TURN).after(now)


def title(now: Moment) -> str:
    phase = (OPENING if is_opening(now) else GAME_TURN).phase(now)
    return f"{Side(now.side).label} {phase.title}"
