"""Where a match stands, in words."""

from typing import Any

from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

_PHASES = {
    Phase.LOBBY: "waiting for players",
    Phase.OPEN: "orders are open",
    Phase.LOCKED: "being resolved",
    Phase.DRAFT: "awaiting the GM's approval",
    Phase.LIVE: "in play",
    Phase.BATTLES: "in play",
    Phase.HELD: "awaiting the GM's approval",
    Phase.OVER: "over",
}


def phase_text(phase: Phase, turn: int) -> str:
    return f"turn {turn}, {_PHASES[phase]}" if turn else _PHASES[phase]


def line(s: Sitting, view: Any) -> str:
    """The game's own line, unless the referee knows better: no view shows a lock."""
    match = s.match
    if match.phase is Phase.OVER and match.result:
        return f"Turn {match.turn}. {match.result.reason}"
    if match.phase in (Phase.LOCKED, Phase.DRAFT):
        return f"Turn {match.turn}: orders are locked, and the turn is {_PHASES[match.phase]}."
    if match.phase is Phase.HELD:
        return f"Turn {match.turn}: the last player-turn is {_PHASES[match.phase]}."
    return s.game.status(view) + (" The game is paused." if match.pause else "")
