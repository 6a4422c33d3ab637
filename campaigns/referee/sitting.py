"""One request's hold on one match: who asks, what they may see, and what gets written."""

import asyncio
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from operator import attrgetter
from typing import Any

from pydantic import TypeAdapter
from sqlmodel.ext.asyncio.session import AsyncSession

from campaigns.core.errors import Forbidden, Illegal
from campaigns.core.events import ALL_SEEING, BOARD, PUBLIC, Event, Subject, Viewer
from campaigns.core.game import AnyCampaign, Campaign
from campaigns.core.names import find
from campaigns.games import find_game
from campaigns.referee.messages import HEADER, Control, Illustration, Line, Post, with_mentions
from campaigns.referee.recent import Recent
from campaigns.store.history import History, note_seats_changed
from campaigns.store.tables import Letter, Match
from campaigns.store.values import Deed, Entry, Person, Phase, Seat

ViewKey = tuple[int, int, Viewer]
POSTS = TypeAdapter(Post)
_SEAT_FIELDS = attrgetter(*(field.name for field in fields(Seat)))


@dataclass(frozen=True, slots=True)
class Actor:
    person: Person
    guild_id: int
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False

    def is_gm_of(self, match: Match) -> bool:
        named = any(gm.id == self.person.id for gm in match.gms)
        return named or not self.role_ids.isdisjoint(match.gm_roles)

    def seat_in(self, match: Match) -> Seat | None:
        return next((seat for seat in match.seats if seat.user_id == self.person.id), None)


class Sitting:
    def __init__(
        self,
        session: AsyncSession,
        match: Match,
        actor: Actor | None,
        now: datetime,
        known_views: Recent[ViewKey, Any],
    ) -> None:
        self.match = match
        self.game = find_game(match.game_id)
        self.history = History(session, match.id)
        self.now = now
        self.views: dict[ViewKey, Any] = {}
        self.board_changed = False
        self._actor = actor
        self._known_views = known_views
        self._posted = False
        self._seats_before = list(map(_SEAT_FIELDS, match.seats))
        self._header_before = self._header_facts()

    # Who is asking

    @property
    def actor(self) -> Actor:
        assert self._actor, "only a person's request has an actor"
        return self._actor

    @property
    def seat_held(self) -> Seat | None:
        return self._actor.seat_in(self.match) if self._actor else None

    def own_seat(self) -> Seat:
        if seat := self.seat_held:
            return seat
        raise Forbidden(f"You have no seat in {self.match.name}. /game join asks for one.")

    def require_gm(self) -> None:
        if not self.actor.is_gm_of(self.match):
            raise Forbidden(f"Only a GM of {self.match.name} can do that.")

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
        return ALL_SEEING if self._actor and self._actor.is_gm_of(self.match) else PUBLIC

    # The match

    @property
    def is_campaign(self) -> bool:
        return isinstance(self.game, Campaign)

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
    def acting_seats(self) -> list[Seat]:
        return [seat for seat in self.match.seats if seat.name in self.match.acting]

    @property
    def computer_to_move(self) -> Seat | None:
        live = self.match.phase is Phase.LIVE
        return next((seat for seat in self.acting_seats if live and seat.computer), None)

    @property
    def awaited(self) -> list[Seat]:
        """The seats whose people the game is waiting for."""
        writing = self.match.phase is Phase.OPEN
        return [s for s in self.acting_seats if not s.computer and not (writing and s.ready)]

    @property
    def at_opening(self) -> bool:
        """Whether nothing has been played on the current orders: false during live battles."""
        return self.match.position == self.match.opening

    def require_started(self) -> None:
        if not self.match.position:
            raise Illegal(f"{self.match.name} has not started.")

    def require_running(self) -> None:
        self.require_started()
        if self.match.phase is Phase.OVER:
            raise Illegal(f"{self.match.name} is over.")

    # Positions

    async def state(self, position: int = 0) -> Any:
        """A copy of a position, by default the current one, for the caller to change."""
        self.require_started()
        snapshot = await self.history.snapshot(position or self.match.position)
        return await asyncio.to_thread(self.game.load, snapshot.state)

    async def view(self, viewer: Viewer, position: int = 0) -> Any:
        key = (self.match.id, position or self.match.position, viewer)
        view = self.views.get(key) or self._known_views.get(key)
        if view is None:
            view = await asyncio.to_thread(self.game.view, await self.state(position), viewer)
        self.views[key] = view
        return view

    async def advance(self, state: Any) -> None:
        """Keep `state` as a new snapshot, which follows the current one."""
        stored = await asyncio.to_thread(self.game.dump, state)
        number = await self.history.add_snapshot(
            stored, self.game.turn(state), self.match.position, self.game.rules_version
        )
        self.stand_at(number, state)

    def stand_at(self, position: int, state: Any) -> None:
        self.match.position = position
        self.match.turn = self.game.turn(state)
        self.match.acting = self.game.acting(state)
        self.match.result = self.game.result(state)

    async def standing_entries(
        self, turns: range | None = None, deeds: Collection[Deed] = ()
    ) -> list[Entry]:
        """The log without what has been undone."""
        lineage = {position.number for position in await self.history.lineage(self.match.position)}
        return [one for one in await self.history.entries(turns, deeds) if one.position in lineage]

    def illustration(self, view: Any, subject: Subject = BOARD) -> Illustration:
        return Illustration(self.game.id, view, subject)

    # The log and the outbox

    def log(self, deed: Deed, **details: Any) -> None:
        details.setdefault("turn", self.match.turn)
        details.setdefault("actor", self._actor.person if self._actor else None)
        self.history.append(Entry(deed, self.now, position=self.match.position, **details))

    def post(self, post: Post) -> None:
        replaces = f"{post.slot}:{self.match.board_post}" if post.rewrites else ""
        post = replace(with_mentions(post), position=post.position or self.match.position)
        self.history.add(
            Letter(
                match_id=self.match.id,
                nonce=secrets.token_hex(10),
                post=POSTS.dump_json(post).decode(),
                replaces=HEADER if post.slot == HEADER else replaces,
                written_at=self.now,
                due_at=self.now,
            )
        )
        self._posted = True

    def announce(
        self, *lines: Line, controls: Sequence[Control] = (), pings: Sequence[int] = ()
    ) -> None:
        """Say something in public, and keep it in the audit log."""
        self.log(Deed.NOTE, events=tuple(Event(str(line), PUBLIC) for line in lines))
        self.post(Post(lines, controls, pings=pings))

    def refresh_header(self) -> None:
        self.post(Post(slot=HEADER, rewrites=True))

    def close(self) -> bool:
        """Set the match's alarm. Returns whether anything is to be sent or done at once."""
        self._note_overseers()
        if list(map(_SEAT_FIELDS, self.match.seats)) != self._seats_before:
            note_seats_changed(self.match)
        if self.board_changed or self._header_facts() != self._header_before:
            self.refresh_header()
        self.match.wake_at = self._next_duty()
        return self._posted or self.match.wake_at == self.now

    def _note_overseers(self) -> None:
        match = self.match
        gms = {gm.id for gm in match.gms}
        if self._actor and self._actor.is_gm_of(match):
            gms.add(self._actor.person.id)
        if match.position and (new := gms.difference(users(match.seats), match.overseers)):
            match.overseers = (*match.overseers, *sorted(new))

    def _next_duty(self) -> datetime | None:
        match = self.match
        if match.phase is Phase.LOCKED or match.from_backup:
            return match.wake_at if match.failures else self.now
        if match.pause or match.phase in (Phase.LOBBY, Phase.OVER):
            return None
        if match.failures:
            return match.wake_at
        if self.computer_to_move:
            return self.now
        return min(filter(None, (match.deadline, match.remind_at)), default=None)

    def _header_facts(self) -> object:
        match = self.match
        seats = [(seat.name, seat.person, seat.computer, seat.invited) for seat in match.seats]
        staff = (match.gms, match.gm_roles, match.settings, match.setup)
        return match.phase, match.pause, match.turn, match.acting, match.deadline, seats, staff


def users(seats: Sequence[Seat]) -> list[int]:
    return [seat.user_id for seat in seats if seat.user_id]


def people(seats: Sequence[Seat]) -> list[Person]:
    return [seat.person for seat in seats if seat.person]
