"""How a game is shown and offered. It takes only views, so it cannot leak what they lack."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic

from pydantic import TypeAdapter

from campaigns.core.desk import Jottings, Page, Path
from campaigns.core.errors import Illegal
from campaigns.core.events import Event, Section, Subject
from campaigns.core.menu_pages import MenuPages
from campaigns.core.menus import Choice, Menu, gone
from campaigns.core.orders import choosing
from campaigns.core.orders.grammar import Grammar
from campaigns.core.orders.order import AnyOrder
from campaigns.core.rules import Order, Setup, View
from campaigns.core.sheet import AnySheet

OTHER_ORDERS = Choice(":other", "Other orders…")


class Presentation(ABC, Generic[Order, View]):
    title: ClassVar[str]
    option_hints: ClassVar[Mapping[str, str]] = {}
    """Options worth offering to whoever creates a game, as `KEY=VALUE`, each with its reason."""
    seat_titles: ClassVar[Mapping[str, str]] = {}
    """How fixed seats are spoken of, as in "the Web". Other seats go by their names."""
    attacker: ClassVar[str] = ""
    """The seat that a contest's challenger takes, if not the first."""
    takes_notes: ClassVar[bool] = False
    chronicle_picture: ClassVar[Subject | None] = None
    orders: Grammar[Order]
    view_type: type[View]

    @abstractmethod
    def terms(self, setup: Setup) -> Sequence[str]:
        """The options and victory conditions in force, a line each."""

    @abstractmethod
    def status(self, view: View) -> str:
        """One line: the turn, the phase and, for a seat, what it can do."""

    @abstractmethod
    def panel(self, view: View) -> Sequence[Section]:
        """The position in words."""

    @abstractmethod
    def house_rules(self, view: View) -> Mapping[str, str]:
        """The options that differ from their defaults."""

    @abstractmethod
    def places(self, view: View) -> Sequence[str]:
        """The names that a picture of the board can zoom to."""

    def phrase(self, verb: str, *blanks: str) -> str:
        """The notation for a slash command that all games share, such as `/move what to`."""
        return " ".join([verb, *blanks])

    def context(self, view: View) -> object | None:
        """What its seat's orders are offered from. None if the viewer can give none."""
        return view

    def choices(self, view: View, words: Sequence[str]) -> Sequence[Choice]:
        """What may legally follow an order's first words, for autocomplete.

        No words gives the verbs. Words that make no sense give no choices, not a refusal.
        """
        context = self.context(view)
        return [] if context is None else choosing.completions(self.orders, context, words)

    def screen(self, view: View, path: Sequence[str]) -> Menu:
        """The game's own menus, for the orders that are `on_screen`."""
        if path:
            raise gone()
        return Menu(self.status(view), [])

    def menu(self, view: View, path: Sequence[str]) -> Menu:
        """Play by tapping. `path` holds the values chosen so far."""
        if path and path[0] != OTHER_ORDERS.value:
            return self.screen(view, path)
        others: list[type[AnyOrder]] = [it for it in self.orders.kinds if not it.on_screen]
        context = self.context(view) if others else None
        if path:
            if context is None:
                raise gone()
            return choosing.verbs_menu(others, context, path[1:])
        root = self.screen(view, path)
        if context is None or not any(choosing.open_drafts(others, context)):
            return root
        return replace(root, choices=[*root.choices, OTHER_ORDERS])

    def board_desk(self, view: View, jottings: Jottings, path: Path) -> Page:
        """A page of a seat's desk, where orders take effect one by one."""
        return MenuPages(lambda values: self.menu(view, values)).page(self.title, path)

    def redraft(
        self, view: View, draft: Sequence[str], request: Sequence[str], chance: Random
    ) -> Sequence[str]:
        """The draft as a tap of `board_desk` asks for it."""
        raise gone()

    def note_place(self, view: View, typed: str) -> str:
        """Where a private note can be put, as the game spells it."""
        raise Illegal(f"{self.title} has no hexes to put notes on.")

    def noted(self, subject: Subject, jottings: Jottings) -> Subject:
        """The same picture, with a player's notes on it."""
        return subject

    def occasion(self, view: View) -> str:
        """A draft lasts while this stays the same."""
        return ""

    def stamp(self, view: View, path: Sequence[str] = ()) -> str:
        """Changes whenever a menu drawn from this view goes out of date."""
        return hashlib.sha256(self._views.dump_json(view)).hexdigest()[:10]

    def view_json(self, view: View) -> Any:
        return self._views.dump_python(view, mode="json")

    @cached_property
    def _views(self) -> TypeAdapter[View]:
        return TypeAdapter(self.view_type)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """A campaign's own words, for what the referee says about it."""

    seat: str
    """What a player plays."""
    sample_seat: str
    world: str
    battle_sites: str
    """What battles are fought at, in the plural."""
    half_way: str
    """The title of a turn that has stopped for live battles."""
    stand_in: str
    """What fights a live battle for a player who does not."""
    saving_orders: str
    """Advice for a player who has too many orders."""


class CampaignPresentation(Presentation[Order, View]):
    """A campaign's desks, and the four selections from its events that players read."""

    vocabulary: ClassVar[Vocabulary]

    @abstractmethod
    def desk(self, sheet: AnySheet, path: Path, *, is_open: bool) -> Page:
        """A page of a seat's desk. `Stale` if what the path names is gone."""

    @abstractmethod
    def edit_desk(self, view: View) -> Page:
        """A GM's everyday edits. Its taps' orders are edits."""

    @abstractmethod
    def reasons(self, sheet: AnySheet) -> Sequence[str]:
        """For each order, what it is good for."""

    @abstractmethod
    def headlines(self, view: View, events: Sequence[Event]) -> Sequence[Event]:
        """Those of a turn's public events that the digest tells. `view` is the one after them."""

    @abstractmethod
    def standings(self, view: View) -> Sequence[str]:
        """A few words for each of the leaders."""

    @abstractmethod
    def report(self, events: Sequence[Event], seat: str) -> Sequence[Event]:
        """What concerns a seat, of the events that it may read, the weightiest first."""

    @abstractmethod
    def aftermath(self, view: View, topic: str) -> str:
        """What has become of a place of battle."""

    @abstractmethod
    def chapter(self, events: Sequence[Event]) -> Section:
        """The history of some turns, from their public events, under a title."""
