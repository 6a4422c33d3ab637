"""Queries across matches: finding one, and finding the work that is due."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, true
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import col, delete, func, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from campaigns.store.tables import Heartbeat, Match, Place, Server
from campaigns.store.values import Phase

_VISIBLE = ~col(Match.arriving)


@dataclass(frozen=True, slots=True)
class Shards:
    """The share of Discord's servers that one process looks after."""

    ids: tuple[int, ...] = (0,)
    count: int = 1

    def __str__(self) -> str:
        return f"{','.join(map(str, self.ids))}/{self.count}"

    @property
    def serves_match(self) -> ColumnElement[bool]:
        return self.covers_server & _VISIBLE & ~col(Match.shelved)

    @property
    def covers_server(self) -> ColumnElement[bool]:
        if len(self.ids) == self.count:
            return true()
        return (col(Match.guild_id) // (1 << 22) % self.count).in_(self.ids)


async def match_in_thread(session: AsyncSession, thread_id: int) -> int | None:
    query = select(Place.match_id).where(Place.thread_id == thread_id)
    return (await session.exec(query)).first()


async def matches_in_server(session: AsyncSession, guild_id: int, limit: int) -> Sequence[Match]:
    """Unfinished matches first, then the newest."""
    query = select(Match).where(Match.guild_id == guild_id, _VISIBLE)
    ordered = query.order_by(col(Match.phase) == Phase.OVER, col(Match.id).desc()).limit(limit)
    return (await session.exec(ordered)).all()


async def count_unfinished(session: AsyncSession, guild_id: int) -> int:
    query = select(func.count()).where(Match.guild_id == guild_id, Match.phase != Phase.OVER)
    return (await session.exec(query)).one()


async def matches_due(session: AsyncSession, now: datetime, shards: Shards) -> Sequence[int]:
    query = select(Match.id).where(col(Match.wake_at) <= now, shards.serves_match)
    return (await session.exec(query.order_by(col(Match.wake_at)))).all()


async def deadlines_before(session: AsyncSession, when: datetime, shards: Shards) -> Sequence[int]:
    query = select(Match.id).where(col(Match.deadline) < when, shards.serves_match)
    return (await session.exec(query)).all()


async def matches_running(session: AsyncSession, shards: Shards) -> Sequence[int]:
    running = col(Match.phase).not_in([Phase.LOBBY, Phase.OVER])
    return (await session.exec(select(Match.id).where(running, shards.serves_match))).all()


async def shelved_servers(session: AsyncSession, shards: Shards) -> Sequence[int]:
    query = select(Match.guild_id).where(Match.shelved, shards.covers_server).distinct()
    return (await session.exec(query)).all()


async def shelve(session: AsyncSession, guild_id: int) -> None:
    games = update(Match).where(col(Match.guild_id) == guild_id, _VISIBLE)
    await session.exec(games.values(shelved=True, version=Match.version + 1))


async def shelved_matches(session: AsyncSession, guild_id: int) -> Sequence[int]:
    query = select(Match.id).where(Match.guild_id == guild_id, Match.shelved)
    return (await session.exec(query)).all()


async def server_ids(session: AsyncSession) -> Sequence[int]:
    return (await session.exec(select(Server.id))).all()


async def main_threads(session: AsyncSession, match_ids: Sequence[int]) -> dict[int, int]:
    query = select(Place.match_id, Place.thread_id).where(Place.topic == "")
    return dict((await session.exec(query.where(col(Place.match_id).in_(match_ids)))).all())


async def drop_arrival(session: AsyncSession, match_id: int) -> None:
    await session.exec(delete(Match).where(col(Match.id) == match_id, col(Match.arriving)))


async def drop_abandoned_arrivals(session: AsyncSession, now: datetime) -> None:
    """What a process left half made when it was killed."""
    await session.exec(delete(Match).where(col(Match.arriving), col(Match.wake_at) < now))


async def last_heartbeat(session: AsyncSession, shards: Shards) -> datetime | None:
    """After the shards have been divided anew, that of any earlier process."""
    own_first = col(Heartbeat.shards) != str(shards)
    query = select(Heartbeat.at).order_by(own_first, col(Heartbeat.at).desc())
    return (await session.exec(query)).first()


async def record_heartbeat(session: AsyncSession, shards: Shards, now: datetime) -> None:
    """An upsert, since an old process and its replacement may both write the first one."""
    dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
    beat = dialect.insert(Heartbeat).values(shards=str(shards), at=now)
    await session.exec(beat.on_conflict_do_update(index_elements=["shards"], set_={"at": now}))


async def forget_server(session: AsyncSession, guild_id: int) -> int:
    """Delete all that is stored about a server. Returns how many matches that was."""
    await session.exec(delete(Server).where(col(Server.id) == guild_id))
    deleted = await session.exec(delete(Match).where(col(Match.guild_id) == guild_id))
    return deleted.rowcount
