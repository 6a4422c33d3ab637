"""Posts waiting for Discord. Each match's posts leave in order, one sender at a time."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import col, delete, func, select, update

from campaigns.store.database import Database
from campaigns.store.directory import Shards
from campaigns.store.tables import Letter, Match, Place

LEASE = timedelta(minutes=2)
"""How long a claim keeps other senders away. If its holder dies, the post is tried again then."""


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def matches_waiting(self, now: datetime, shards: Shards) -> Sequence[int]:
        heads = select(func.min(Letter.id)).group_by(col(Letter.match_id))
        query = select(Letter.match_id).join(Match).where(col(Letter.id).in_(heads))
        due = query.where(Letter.due_at <= now, shards.serves_match).order_by(col(Letter.id))
        async with self._database.reading() as session:
            return (await session.exec(due)).all()

    async def claim(self, match_id: int, now: datetime) -> Letter | None:
        """Take the match's oldest post, unless it is claimed or waiting to be retried."""
        queue = select(Letter).where(Letter.match_id == match_id).order_by(col(Letter.id))
        async with self._database.writing() as session:
            while head := (await session.exec(queue.limit(1).with_for_update())).first():
                if head.due_at > now:
                    break
                rewrites = queue.where(Letter.replaces == head.replaces).offset(1).limit(1)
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

    async def place(self, match_id: int, topic: str) -> Place | None:
        async with self._database.reading() as session:
            return await session.get(Place, (match_id, topic))

    async def forget(self, place: Place) -> None:
        async with self._database.writing() as session:
            await session.exec(delete(Place).where(col(Place.thread_id) == place.thread_id))
