"""One game in memory, driven by lines of a script."""

from collections.abc import Iterator, Sequence
from typing import Any

from campaigns.core.dice import Dice
from campaigns.core.errors import Illegal, Refusal, Unreadable
from campaigns.core.events import Event, Viewer
from campaigns.core.game import AnyCampaign, AnyGame, Campaign
from campaigns.core.names import find, fold
from campaigns.core.orders.words import Words, order_lines, split_seat
from campaigns.core.rules import Result, Setup


class Table:
    def __init__(self, game: AnyGame, setup: Setup, dice: Dice) -> None:
        self.game = game
        self.dice = dice
        self.seats = list(setup.seats or game.seating(setup).names)
        self.state = game.start(setup)
        self._seat_newcomers()
        self.pending: dict[str, Sequence[Any]] = {}

    @property
    def result(self) -> Result | None:
        return self.game.result(self.state)

    @property
    def taking_orders(self) -> AnyCampaign | None:
        """The game, if it is a campaign whose seats are now writing their orders."""
        if isinstance(self.game, Campaign) and not self.game.is_live(self.state):
            return self.game
        return None

    def view(self, viewer: Viewer) -> Any:
        view = self.game.view(self.state, viewer)
        if (campaign := self.taking_orders) and viewer in self.pending:
            return campaign.sheet(view, self.pending[str(viewer)]).planned()
        return view

    def run(self, script: str, first_line: int = 1) -> Iterator[Event]:
        """Play a script: `SEAT: ORDER`, `edit CHANGE` or `resolve` on each line."""
        seat_of_line: dict[int, str] = {}
        for number, line in order_lines(script):
            seat, order = split_seat(line)
            try:
                if seat := seat or seat_of_line.get(number):
                    seat_of_line[number] = seat
                    yield from self.order(find(seat, self.seats, "seat"), order)
                else:
                    yield from self._direct(order)
            except Refusal as refusal:
                raise type(refusal)(f"line {number + first_line - 1}: {refusal}") from None

    def order(self, seat: str, text: str) -> Sequence[Event]:
        self._require_play()
        order = self.game.parse(text)
        if campaign := self.taking_orders:
            sheet = campaign.sheet(campaign.view(self.state, seat), self.pending.get(seat, ()))
            self.pending[seat] = list(sheet.given(order).orders)
            return ()
        return self.game.apply(self.state, seat, order, self.dice).events

    def resolve(self) -> Sequence[Event]:
        """End a campaign's turn. If it has stopped for live battles, doctrine finishes them."""
        self._require_play()
        if not isinstance(self.game, Campaign):
            raise Illegal(f"{self.game.title} has no turns to resolve: orders take effect at once.")
        fought = () if self.taking_orders else self.game.finish_fronts(self.state, self.dice)
        orders, self.pending = self.pending, {}
        return [*fought, *self.game.resolve(self.state, orders, self.dice)]

    def _direct(self, line: str) -> Sequence[Event]:
        if fold(line) == "resolve":
            return self.resolve()
        if not Words(line).at("edit"):
            raise Unreadable(f'Start the line with a seat, as in "{self.seats[0]}: {line[:40]}".')
        events = self.game.edit(self.state, line[len("edit") :])
        self._seat_newcomers()
        return events

    def _seat_newcomers(self) -> None:
        self.seats += [seat for seat in self.game.acting(self.state) if seat not in self.seats]

    def _require_play(self) -> None:
        if self.result:
            raise Illegal(f"The game is over. {self.result.reason}")
