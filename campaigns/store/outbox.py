"""Posts waiting for Discord, in lanes.

A lane's posts leave in order, one sender at a time. The main lane is the game itself and waits for
no other. The rest wait for earlier posts of the main lane, so that none arrives before its cause.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists
from sqlalchemy.orm import aliased
from sqlmodel import col, delete, select, update

from campaigns.store.database import Database
from campaigns.store.directory import Shards
from campaigns.store.tables import MAIN_LANE, Letter, Match, Place

LEASE = timedelta(minutes=2)
"""How long a claim keeps other senders away. If its holder dies, the post is tried again then."""


class Lane(NamedTuple):
    match_id: int
    name: str = MAIN_LANE

    def __str__(self) -> str:
        return f"{self.match_id} ({self.name})" if self.name else str(self.match_id)


def _is_next() -> ColumnElement[bool]:
    earlier = aliased(Letter)
    return ~exists().where(
        col(earlier.match_id) == Letter.match_id,
        col(earlier.id) < Letter.id,
        col(earlier.lane).in_([col(Letter.lane), MAIN_LANE]),
    )


_IS_NEXT = _is_next()


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def lanes_waiting(
        self, now: datetime, shards: Shards, match_id: int | None = None
    ) -> list[Lane]:
        query = select(Letter.match_id, Letter.lane).join(Match).order_by(col(Letter.id))
        query = query.where(Letter.due_at <= now, _IS_NEXT, shards.serves_match)
        if match_id:
            query = query.where(Letter.match_id == match_id)
        async with self._database.reading() as session:
            return [Lane(*row) for row in await session.exec(query)]

    async def claim(self, lane: Lane, now: datetime) -> Letter | None:
        """Take the lane's next post, unless it is claimed or waiting to be retried."""
        queue = select(Letter).where(Letter.match_id == lane.match_id, Letter.lane == lane.name)
        first = queue.where(_IS_NEXT).with_for_update()
        async with self._database.writing() as session:
            while head := (await session.exec(first)).first():
                if head.due_at > now:
                    break
                rewrites = queue.where(Letter.replaces == head.replaces, Letter.id > head.id)
                if head.replaces and not head.attempts and (await session.exec(rewrites)).first():
                    await session.delete(head)
                    continue
                head.attempts += 1
                head.due_at = now + LEASE
                return head
        return None

    async def record(self, letter: Letter, place: Place | None, *, finished: bool) -> None:
        """Note how far a post has got, together with the messages that it made."""
        this = col(Letter.id) == letter.id
        async with self._database.writing() as session:
            if place:
                await session.merge(place)
            if finished:
                await session.exec(delete(Letter).where(this))
            else:
                await session.exec(update(Letter).where(this).values(parts_sent=letter.parts_sent))

    async def postpone(self, letter: Letter, until: datetime, trouble: str) -> None:
        change = update(Letter).where(col(Letter.id) == letter.id)
        async with self._database.writing() as session:
            await session.exec(change.values(due_at=until, trouble=trouble))

    async def redirect(
        self, letter: Letter, post: str, now: datetime, lane: str = MAIN_LANE
    ) -> None:
        """Put a new post at the end of another lane in this one's stead."""
        async with self._database.writing() as session:
            await session.exec(delete(Letter).where(col(Letter.id) == letter.id))
            session.add(Letter.new(letter.match_id, post, now, lane=lane))

    async def place(self, match_id: int, topic: str) -> Place | None:
        async with self._database.reading() as session:
            return await session.get(Place, (match_id, topic))

    async def progress(self, lane: Lane, topic: str) -> tuple[Place | None, Letter | None]:
        """What a thread is known to hold, and its next post, as of one moment."""
        queue = select(Letter).where(Letter.match_id == lane.match_id, Letter.lane == lane.name)
        async with self._database.reading() as session:
            place = await session.get(Place, (lane.match_id, topic))
            return place, (await session.exec(queue.order_by(col(Letter.id)).limit(1))).first()

    async def forget(self, place: Place) -> None:
        async with self._database.writing() as session:
            await session.exec(delete(Place).where(col(Place.thread_id) == place.thread_id))
