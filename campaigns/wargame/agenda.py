"""Work that an order leaves to be done, which stops wherever a player must be asked.

A game keeps its agenda in its state, as plain values. Between orders the agenda is empty, or
begins with a question. A player's standing orders answer for them, unless they say to ask.
"""

from abc import ABC, abstractmethod
from collections.abc import MutableSequence
from typing import Generic, TypeVar

from campaigns.wargame.gate import View, WargameOrder
from campaigns.wargame.play import Play

Task = TypeVar("Task")


class Agenda(ABC, Generic[View, Play, Task]):
    @abstractmethod
    def tasks(self, play: Play) -> MutableSequence[Task]: ...

    @abstractmethod
    def asked_of(self, play: Play, task: Task) -> View | None:
        """The view of whoever must answer, if the task is a question that still stands."""

    @abstractmethod
    def standing_answer(self, view: View, question: Task) -> WargameOrder[View, Play] | None:
        """None if the player has a real choice, and wants to make it."""

    @abstractmethod
    def carry_out(self, play: Play, task: Task) -> None: ...

    def run(self, play: Play) -> None:
        """An answer's effect takes its own question off the agenda."""
        while tasks := self.tasks(play):
            if (view := self.asked_of(play, tasks[0])) is None:
                self.carry_out(play, tasks.pop(0))
            elif answer := self.standing_answer(view, tasks[0]):
                answer.check(view)(play)
            else:
                return
