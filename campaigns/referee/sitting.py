"""One request's hold on one match: who asks, what they may see, and what gets written."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, MutableMapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, ParamSpec, TypeVar

from pydantic import TypeAdapter

from campaigns.core.errors import Forbidden, Illegal
from campaigns.core.events import ALL_SEEING, BOARD, PUBLIC, Event, Subject, Viewer
from campaigns.core.game import AnyCampaign, Campaign
from campaigns.core.names import find
from campaigns.games import find_game
from campaigns.referee import states, undoing
from campaigns.referee.changes import Changes
from campaigns.referee.controls import Control
from campaigns.referee.flows.flow import Flow
from campaigns.referee.messages import HEADER, Illustration, Line, Ping, Post, Role, with_mentions
from campaigns.referee.people import Actor, users
from campaigns.referee.states import Reached
from campaigns.referee.workers import pools
from campaigns.store.history import History, note_seats_changed
from campaigns.store.tables import MAIN_LANE, Letter, Match
from campaigns.store.values import Deed, Entry, Pause, Phase, SavedState, Seat

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
LatestViews = MutableMapping[tuple[int, Viewer], tuple[int, Any]]
"""By match and viewer: a position's number, and the view of it."""

POSTS = TypeAdapter(Post)
_LOOK_AGAIN = timedelta(hours=1)


class Sitting:
    def __init__(
        self,
        history: History,
        match: Match,
        flow: "Flow[Sitting]",
        actor: Actor | None,
        now: datetime,
        latest_views: LatestViews,
    ) -> None:
        self.match = match
        self.game = find_game(match.game_id)
        self.flow = flow
        self.history = history
        self.now = now
        self.board_changed = False
        """The header's picture is out of date, though the turn is the same."""
        self.unnoted_overseer = False
        """The asker has used a seatless GM's rights, and the match does not yet say so."""
        self.led: Seat | None = None
        """A seat of the computer's, for which the asker, a GM, is giving orders."""
        self.errands: list[tuple[int, Callable[[Sitting], Awaitable[None]]]] = []
        """What is to be done to other matches, by their ids, once this one is committed."""
        self.changes = Changes(match, header_shows_clock=flow.header_shows_clock)
        self._actor = actor
        self._latest_views = latest_views
        self._views: dict[tuple[int, Viewer], Any] = {}
        self._posted = False

    # Who is asking

    @property
    def has_actor(self) -> bool:
        return self._actor is not None

    @property
    def actor(self) -> Actor:
        assert self._actor, "only a person's request has an actor"
        return self._actor

    @property
    def seat_held(self) -> Seat | None:
        return self._actor.seat_in(self.match) if self._actor else None

    def own_seat(self) -> Seat:
        if seat := self.led or self.seat_held:
            return seat
        raise Forbidden(f"You have no seat in {self.match.name}. /game join asks for one.")

    def require_gm(self) -> None:
        if not self.actor.is_gm_of(self.match):
            raise Forbidden(f"Only a GM of {self.match.name} can do that.")
        if not self.seat_held and self.match.position:
            self.unnoted_overseer = self.actor.person.id not in self.match.overseers

    def require_unseated_gm(self) -> None:
        self.require_gm()
        if self.seat_held:
            raise Forbidden(
                "You hold a seat, and that would show you other players' secrets. "
                "It needs a GM without a seat, whom /gm team can add."
            )

    @property
    def viewer(self) -> Viewer:
        """A seat comes first: being GM as well adds nothing to what its player sees."""
        if seat := self.seat_held:
            return seat.name
        if not (self._actor and self._actor.is_gm_of(self.match)):
            return PUBLIC
        self.require_gm()
        return ALL_SEEING

    # The match

    @property
    def campaign(self) -> AnyCampaign:
        if not isinstance(self.game, Campaign):
            raise Illegal(
                f"That is for campaigns; in {self.game.title} orders take effect at once."
            )
        return self.game

    def seat(self, name: str) -> Seat:
        seats = {seat.name: seat for seat in self.match.seats}
        return seats.get(name) or seats[find(name, seats, "seat")]

    def title(self, seat: Seat | str) -> str:
        name = seat if isinstance(seat, str) else seat.name
        return self.game.seat_titles.get(name, name)

    @property
    def gm_team(self) -> list[Ping]:
        return [*(gm.id for gm in self.match.gms), *map(Role, self.match.gm_roles)]

    @property
    def has_unseated_gm(self) -> bool:
        seated = users(self.match.seats)
        return bool(self.match.gm_roles) or any(gm.id not in seated for gm in self.match.gms)

    @property
    def acting_seats(self) -> list[Seat]:
        return [seat for seat in self.match.seats if seat.name in self.match.acting]

    @property
    def computer_to_move(self) -> Seat | None:
        live = self.match.phase.takes_moves
        return next((seat for seat in self.acting_seats if live and seat.computer), None)

    @property
    def awaited(self) -> list[Seat]:
        """The seats whose people the game is waiting for."""
        writing = self.match.phase is Phase.OPEN
        return [s for s in self.acting_seats if not s.computer and not (writing and s.ready)]

    @property
    def on_the_clock(self) -> Sequence[Ping]:
        """Whose the present deadline is."""
        return self.gm_team if self.match.phase.waits_for_gm else users(self.awaited)

    @property
    def at_opening(self) -> bool:
        """Whether nothing has been played on the current orders: false during live battles."""
        return self.match.position == self.match.opening

    def is_out(self, seat: Seat) -> bool:
        """Whether a campaign goes on without it."""
        is_between_battles = self.match.position and self.at_opening and not self.match.result
        return (
            bool(self.flow.takes_latecomers and is_between_battles)
            and seat not in self.acting_seats
        )

    def require_started(self) -> None:
        if not self.match.position:
            raise Illegal(f"{self.match.name} has not started.")

    def require_running(self) -> None:
        self.require_started()
        if self.match.phase is Phase.OVER:
            raise Illegal(f"{self.match.name} is over.")

    # Work that takes time. The database connection is given back meanwhile.

    async def compute(
        self, job: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """In a thread, for what one order or one screen costs."""
        await self.history.release()
        return await asyncio.to_thread(job, *args, **kwargs)

    async def think(
        self, job: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """In another process, for more than that."""
        await self.history.release()
        return await pools.THINKERS.run(job, *args, **kwargs)

    # Positions

    async def saved(self, position: int = 0) -> SavedState:
        """A position as it is stored, by default the current one."""
        self.require_started()
        return (await self.history.snapshot(position or self.match.position)).saved

    async def state(self, position: int = 0) -> Any:
        """A copy of a position, for the caller to change."""
        return await self.compute(states.load, self.game, await self.saved(position))

    async def view(self, viewer: Viewer, position: int = 0) -> Any:
        position = position or self.match.position
        if (position, viewer) not in self._views:
            known_at, view = self._latest_views.get((self.match.id, viewer), (0, None))
            if known_at != position or view is None:
                view = await self.view_of(await self.saved(position), viewer)
            self._views[position, viewer] = view
        return self._views[position, viewer]

    def share_views(self) -> None:
        """Only the present ones. A busy game's old views would slow every garbage collection."""
        for (position, viewer), view in self._views.items():
            if position == self.match.position:
                self._latest_views[self.match.id, viewer] = position, view

    async def view_of(self, saved: SavedState, viewer: Viewer) -> Any:
        return await self.compute(lambda: self.game.view(states.load(self.game, saved), viewer))

    async def advance(self, state: Any) -> None:
        await self.reach(await self.compute(Reached.of, self.game, state))

    async def reach(self, reached: Reached) -> None:
        """Keep a new snapshot, which follows the current one."""
        number = await self.history.add_snapshot(reached.saved, reached.turn, self.match.position)
        self._stand(number, reached)

    async def stand_at(self, position: int) -> None:
        saved = await self.saved(position)
        state = await self.compute(states.load, self.game, saved)
        self._stand(position, Reached.of(self.game, state, saved))

    def _stand(self, position: int, reached: Reached) -> None:
        match = self.match
        match.position, match.turn = position, reached.turn
        match.acting, match.result = reached.acting, reached.result

    async def marked_entries(
        self, turns: range | None = None, deeds: Collection[Deed] = tuple(Deed)
    ) -> list[tuple[Entry, bool]]:
        """The log, each entry with whether it has been undone."""
        lineage = {position.number for position in await self.history.lineage(self.match.position)}
        return [
            (entry, undone)
            for entry, undone in undoing.mark(await self.history.entries(turns, deeds), lineage)
            if entry.deed in deeds and (turns is None or entry.turn in turns)
        ]

    async def standing_entries(
        self, turns: range | None = None, deeds: Collection[Deed] = tuple(Deed)
    ) -> list[Entry]:
        return [entry for entry, undone in await self.marked_entries(turns, deeds) if not undone]

    def illustration(self, view: Any, subject: Subject = BOARD) -> Illustration:
        return Illustration(self.game.id, view, subject)

    # The log and the outbox

    def log(self, deed: Deed, **details: Any) -> None:
        details.setdefault("turn", self.match.turn)
        details.setdefault("actor", self._actor.person if self._actor else None)
        self.history.append(Entry(deed, self.now, position=self.match.position, **details))

    def post(self, post: Post, lane: str | None = None) -> None:
        rewritten = len(post.subjects) if post.slot == HEADER else self.match.board_post
        post = replace(with_mentions(post), position=post.position or self.match.position)
        self.history.send(
            Letter.new(
                self.match.id,
                POSTS.dump_json(post).decode(),
                self.now,
                lane=post.lane if lane is None else lane,
                replaces=f"{post.slot}:{rewritten}" if post.rewrites and not post.retires else "",
            )
        )
        self._posted = True

    def announce(
        self, *lines: Line, controls: Sequence[Control] = (), pings: Sequence[Ping] = ()
    ) -> None:
        """Say something in public, and keep it in the audit log."""
        told = tuple(Event(str(line).removeprefix("- "), PUBLIC) for line in lines)
        self.log(Deed.NOTE, events=told)
        self.post(Post(lines, controls, pings=pings))

    def open_thread(self) -> None:
        """Queue the header ahead of the game's posts, and bring its people in."""
        self.post(Post(subjects=[BOARD], slot=HEADER, rewrites=True), MAIN_LANE)
        self.match.arriving = False
        self.changes.note_new_thread()

    def close(self) -> bool:
        """Set the match's alarm. Returns whether anything is to be sent or done at once."""
        self._note_overseers()
        self._keep_name_current()
        if self.changes.to_seats:
            note_seats_changed(self.match)
        if self.board_changed or self.changes.to_picture:
            self.post(Post(subjects=[BOARD], slot=HEADER, rewrites=True))
        elif self.changes.to_header:
            self.post(Post(slot=HEADER, rewrites=True))
        if newcomers := self.changes.newcomers:
            self.post(Post(newcomers=newcomers))
        self.match.wake_at = self._next_duty()
        return self._posted or self.match.wake_at == self.now

    def _note_overseers(self) -> None:
        match = self.match
        gms = {gm.id for gm in match.gms}.difference(users(match.seats))
        if self.unnoted_overseer:
            gms.add(self.actor.person.id)
        if match.position and (new := gms.difference(match.overseers)):
            match.overseers = (*match.overseers, *sorted(new))

    def _keep_name_current(self) -> None:
        """Posts print stored names, and members change theirs."""
        if not self._actor:
            return
        person = self._actor.person
        if (seat := self.seat_held) and seat.user_id == person.id:
            seat.person = person
        self.match.gms = tuple(person if gm.id == person.id else gm for gm in self.match.gms)

    def _next_duty(self) -> datetime | None:
        match = self.match
        if match.phase is Phase.LOCKED:
            return match.wake_at if match.failures else self.now
        if match.pause is Pause.SHUT_OUT:
            return self.now + _LOOK_AGAIN
        if match.pause or not match.phase.is_running:
            return None
        if match.failures:
            return match.wake_at
        if self.computer_to_move:
            return self.now
        return min(filter(None, (match.deadline, match.remind_at)), default=None)
