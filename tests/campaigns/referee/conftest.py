import pytest

from campaigns.referee.referee import Referee
from campaigns.store.database import opened
from tests.campaigns.referee.campaign import begin_campaign


@pytest.fixture
async def referee(database_url, clock):
    async with opened(database_url) as database:
        yield Referee(database, clock)


@pytest.fixture
async def match_id(referee):
    return await begin_campaign(referee)
