"""What a campaign offers to those who tell its story: the GM, and the players between turns."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from campaigns.core.events import Subject
from campaigns.core.rules import State, View
from campaigns.core.sheet import AnySheet


@dataclass(frozen=True, slots=True)
class Stakes:
    """What a contest decides, as edits."""

    challenger: str
    holder: str
    if_won: tuple[str, ...] = ()
    """By the challenger."""
    if_lost: tuple[str, ...] = ()
    if_drawn: tuple[str, ...] = ()
    at_once: tuple[str, ...] = ()
    """These keep the prize out of play meanwhile."""
    in_any_case: tuple[str, ...] = ()
    """These put it back."""


class Storytelling(ABC, Generic[State, View]):
    @abstractmethod
    def write_scenario(self, state: State, title: str) -> str:
        """A scenario file that starts from this position."""

    @abstractmethod
    def prizes(self, view: View) -> Mapping[str, Stakes]:
        """The places that a contest could decide, each with its usual stakes."""

    @abstractmethod
    def keepsakes(self, left: View, restored: View) -> Sequence[str]:
        """The edits that carry players' writing over a rollback. Both views are public."""

    @abstractmethod
    def card(self, view: View, seat: str) -> tuple[Subject, str]:
        """A seat's picture, and the words that go with it."""

    @abstractmethod
    def confiding(self, view: View) -> Sequence[str]:
        """The seats that show the viewer some of what they are ordering."""

    @abstractmethod
    def confided(self, view: View, theirs: AnySheet) -> View:
        """The view with as much of that sheet as the viewer may see."""
