import pytest
from sqlmodel import select

from campaigns.store.database import opened
from campaigns.store.tables import Server


@pytest.mark.parametrize("lazily", [False, True])
async def test_a_write_is_unseen_until_it_ends_and_undone_if_it_fails(database_url, lazily):
    async def servers():
        async with database.reading(lazily=lazily) as session:
            return list(await session.exec(select(Server.id)))

    async def write_and_fail():
        async with database.writing(lazily=lazily) as session:
            session.add(Server(id=1, channel_id=1))
            await session.flush()
            assert await servers() == []
            raise InterruptedError

    async with opened(database_url) as database:
        with pytest.raises(InterruptedError):
            await write_and_fail()
        async with database.writing(lazily=lazily) as session:
            session.add(Server(id=2, channel_id=1))
        assert await servers() == [2]
