"""The sequence of play."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from campaigns.core.files import AnyCase, FileModel, faults_at
from campaigns.core.names import find

MAX_TURN = 999


@dataclass(frozen=True, slots=True)
class Phase:
    side: str
    name: str
    """As scenarios write it. Every game has `move` and `fire`; a side has each name once."""
    title: str


@dataclass(frozen=True, slots=True)
class Moment:
    turn: int
    side: str
    phase: str


class Start(FileModel):
    """A scenario's `start`: play begins here, with no set-up."""

    turn: Annotated[int, Field(ge=1, le=MAX_TURN, strict=True)] = 1
    side: Annotated[str, AnyCase]
    phase: Annotated[str, AnyCase] = "move"


class TurnSequence:
    """The phases of one game-turn, both sides' in order. Set-up is a game's own affair."""

    def __init__(self, *phases: Phase) -> None:
        self.phases = phases
        self._places = {(phase.side, phase.name): place for place, phase in enumerate(phases)}

    def first(self, turn: int = 1) -> Moment:
        return self._at(turn, 0)

    def after(self, now: Moment) -> Moment:
        turns, place = divmod(self._places[now.side, now.phase] + 1, len(self.phases))
        return self._at(now.turn + turns, place)

    def phase(self, now: Moment) -> Phase:
        return self.phases[self._places[now.side, now.phase]]

    def moment(self, start: Start) -> Moment:
        """Refuses a side or phase that the game does not have."""
        with faults_at("start"):
            side = find(start.side, dict.fromkeys(phase.side for phase in self.phases), "side")
            names = [phase.name for phase in self.phases if phase.side == side]
            return self._at(start.turn, self._places[side, find(start.phase, names, "phase")])

    def _at(self, turn: int, place: int) -> Moment:
        return Moment(turn, str(self.phases[place].side), str(self.phases[place].name))
