"""The door to every match: it takes one request at a time, and commits it whole."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from campaigns.core.errors import Stale, UnknownName
from campaigns.games import find_game
from campaigns.referee import recovery
from campaigns.referee.flows.choice import flow_of
from campaigns.referee.lookout import Lookout, OutOfReach, Records
from campaigns.referee.people import Actor
from campaigns.referee.sitting import LatestViews, Sitting
from campaigns.store import directory
from campaigns.store.database import Database
from campaigns.store.directory import Shards
from campaigns.store.history import History, Overtaken
from campaigns.store.tables import Match, OrderSheet

Clock = Callable[[], datetime]
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Business = Callable[Concatenate[Sitting, Arguments], Awaitable[Answer]]

_VIEWS_KEPT = 256
_THREADS_KEPT = 10_000
_LONGEST_ARRIVAL = timedelta(days=1)


def system_clock() -> datetime:
    return datetime.now(UTC)


class Locks:
    """A lock for each match, which lasts while anyone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, match_id: int) -> asyncio.Lock:
        return self._locks.setdefault(match_id, asyncio.Lock())


class Referee:
    def __init__(
        self, database: Database, clock: Clock = system_clock, shards: Shards | None = None
    ) -> None:
        self.database = database
        self.clock = clock
        self.shards = shards or Shards()
        self.lookout = Lookout()
        self.stirred: set[int] = set()
        """Matches that a request has left with posts to send or work to do."""
        self.match_of_thread: LRUCache[int, int] = LRUCache(_THREADS_KEPT)
        self.filming = Locks()
        self._writing = Locks()
        self._views: LatestViews = LRUCache(_VIEWS_KEPT)
        self._sheets: LRUCache[tuple[int, int], list[OrderSheet]] = LRUCache(_VIEWS_KEPT)
        """By match and version: what one commit leaves to the next, to spare an order a read."""
        self._vouched: dict[int, int] = {}
        """The matches whose dice are known to be unseen, each with its latest version."""
        self._founding: set[int] = set()

    async def act(
        self,
        match_id: int,
        actor: Actor | None,
        business: Business[Arguments, Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Do something to a match, wholly or not at all. No actor means the referee itself."""
        while True:
            with suppress(Overtaken):
                async with self.writing(match_id, actor) as sitting:
                    return await business(sitting, *args, **kwargs)

    async def ask(
        self,
        match_id: int,
        actor: Actor | None,
        business: Business[Arguments, Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        async with self.reading(match_id, actor) as sitting:
            return await business(sitting, *args, **kwargs)

    @asynccontextmanager
    async def reading(self, match_id: int, actor: Actor | None = None) -> AsyncIterator[Sitting]:
        sitting = await self._sit(match_id, actor, to_write=False)
        try:
            yield sitting
            sitting.share_views()
        finally:
            await sitting.history.release()
            await self._remember_overseer(sitting)

    @asynccontextmanager
    async def writing(
        self, match_id: int, actor: Actor | None = None, *, seen_version: int | None = None
    ) -> AsyncIterator[Sitting]:
        """Work prepared beforehand passes the version that it saw, and may be `Stale`."""
        sitting = None
        try:
            async with self._writing[match_id]:
                sitting = await self._sit_with_unseen_dice(match_id, actor)
                if seen_version not in (None, sitting.match.version):
                    raise Stale("The game changed in the meantime.")
                yield sitting
                await sitting.flow.before_commit(sitting)
                await self._commit(sitting)
        finally:
            if sitting:
                await sitting.history.release()
                await self._remember_overseer(sitting)
        for other, errand in sitting.errands:
            with suppress(UnknownName, OutOfReach):
                await self.act(other, None, errand)

    @asynccontextmanager
    async def founding(self, match: Match) -> AsyncIterator[None]:
        """Give a new match its number. Nobody sees it until a sitting in this block commits."""
        match.arriving, match.wake_at = True, self.clock() + _LONGEST_ARRIVAL
        async with self.database.writing() as session:
            await directory.drop_abandoned_arrivals(session, self.clock())
            session.add(match)
        self._founding.add(match.id)
        self._vouched[match.id] = match.version
        try:
            yield
        except Exception:
            async with self.database.writing() as session:
                await directory.drop_arrival(session, match.id)
            raise
        finally:
            self._founding.remove(match.id)

    async def vouch(self, match_id: int) -> None:
        """Compare a match with its post, unless this process has. It must come before any post."""
        while match_id not in self._vouched:
            with suppress(Overtaken):
                async with self._writing[match_id]:
                    await (await self._sit_with_unseen_dice(match_id, None)).history.release()

    async def _sit(self, match_id: int, actor: Actor | None, *, to_write: bool = True) -> Sitting:
        history = History(self.database, match_id, to_write=to_write)
        try:
            match = await history.match()
            if (
                match is None
                or (actor and actor.guild_id != match.guild_id)
                or (match.arriving and match_id not in self._founding)
            ):
                raise UnknownName(
                    f"This server has no game {match_id}. /game list shows its games."
                )
            # They are taken out, since a request may change them and then be refused.
            for sheet in self._sheets.pop((match_id, match.version), ()) if to_write else ():
                history.add(sheet)
            flow = flow_of(find_game(match.game_id))
            return Sitting(history, match, flow, actor, self.clock(), self._views)
        except BaseException:
            await history.release()
            raise

    async def _sit_with_unseen_dice(self, match_id: int, actor: Actor | None) -> Sitting:
        """The database may have been put back, before this process began or under its feet."""
        sitting = await self._sit(match_id, actor)
        match, known = sitting.match, self._vouched.get(match_id)
        if known is not None and known <= match.version and not match.from_backup:
            return sitting
        await sitting.history.release()
        if known is not None or match.from_backup:
            records = Records.BEHIND
        elif not match.phase.is_running:
            records = Records.CURRENT
        else:
            records = await self.lookout.compare(match_id)
        if records is Records.CURRENT:
            self._vouched[match_id] = match.version
            return await self._sit(match_id, actor)
        self._views.clear()
        self._sheets.clear()
        mending = await self._sit(match_id, None)
        try:
            await recovery.seal_anew(mending, records)
            await self._commit(mending)
        finally:
            await mending.history.release()
        self.stirred.add(match_id)
        return await self._sit(match_id, actor)

    async def _commit(self, sitting: Sitting) -> None:
        match = sitting.match
        has_work = sitting.close()
        await sitting.history.commit(match)
        sitting.unnoted_overseer = False
        self._vouched[match.id] = match.version + 1
        if sheets := sitting.history.sheets_at_hand(match.turn):
            self._sheets[match.id, match.version + 1] = sheets
        # Only now: a snapshot never changes, but an uncommitted one's number is used again.
        sitting.share_views()
        if has_work and sitting.has_actor:
            self.stirred.add(match.id)

    async def _remember_overseer(self, sitting: Sitting) -> None:
        """A GM by role is known only by what they ask, and even a refusal can tell a secret."""
        if sitting.unnoted_overseer:
            await self.act(sitting.match.id, sitting.actor, _note_overseer)


async def _note_overseer(s: Sitting) -> None:
    if s.seat_held:
        raise Stale("You have just been given a seat, so that is no longer yours to see.")
    s.match.overseers = tuple(dict.fromkeys([*s.match.overseers, s.actor.person.id]))
