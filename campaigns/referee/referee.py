"""The door to every match: it locks, runs one request, and commits."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlmodel.ext.asyncio.session import AsyncSession

from campaigns.core.errors import Stale, UnknownName
from campaigns.referee.recent import Recent
from campaigns.referee.sitting import Actor, Sitting, ViewKey
from campaigns.store.database import Database
from campaigns.store.directory import Shards
from campaigns.store.history import lock_match
from campaigns.store.tables import Match

Clock = Callable[[], datetime]
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Business = Callable[Concatenate[Sitting, Arguments], Awaitable[Answer]]

_VIEWS_KEPT = 256
_THREADS_KEPT = 10_000


def system_clock() -> datetime:
    return datetime.now(UTC)


class Referee:
    def __init__(
        self, database: Database, clock: Clock = system_clock, shards: Shards | None = None
    ) -> None:
        self.database = database
        self.clock = clock
        self.shards = shards or Shards()
        self.stirred: set[int] = set()
        """Matches that a request has left with posts to send or work to do."""
        self.match_of_thread: Recent[int, int] = Recent(_THREADS_KEPT)
        self._views: Recent[ViewKey, Any] = Recent(_VIEWS_KEPT)

    async def act(
        self,
        match_id: int,
        actor: Actor | None,
        business: Business[Arguments, Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Do something to a match, wholly or not at all. No actor means the referee itself."""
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
    async def writing(
        self, match: int | Match, actor: Actor | None = None, *, seen_version: int | None = None
    ) -> AsyncIterator[Sitting]:
        """Lock a match, or store a new one.

        Work prepared without the lock passes the version that it saw, and is refused as `Stale`
        if anyone has written since.
        """
        async with self.database.writing() as session:
            if isinstance(match, Match):
                session.add(match)
                await session.flush()
                match = match.id
            sitting = self._sit(session, await lock_match(session, match), match, actor)
            if seen_version is not None and sitting.match.version != seen_version + 1:
                raise Stale("The game changed in the meantime.")
            yield sitting
            has_work = sitting.close()
        self._remember_views(sitting)
        if has_work and actor:
            self.stirred.add(match)

    @asynccontextmanager
    async def reading(self, match_id: int, actor: Actor | None = None) -> AsyncIterator[Sitting]:
        async with self.database.reading() as session:
            sitting = self._sit(session, await session.get(Match, match_id), match_id, actor)
            yield sitting
        self._remember_views(sitting)

    def _sit(
        self, session: AsyncSession, match: Match | None, match_id: int, actor: Actor | None
    ) -> Sitting:
        if match is None or (actor and actor.guild_id != match.guild_id):
            raise UnknownName(f"This server has no game {match_id}. /game list shows its games.")
        return Sitting(session, match, actor, self.clock(), self._views)

    def _remember_views(self, sitting: Sitting) -> None:
        """Only after a commit: a snapshot never changes, but a rolled-back number is used again."""
        for key, view in sitting.views.items():
            self._views.keep(key, view)
