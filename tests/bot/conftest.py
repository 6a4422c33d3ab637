import pytest

from bot.demo.stage import staged
from tests.bot.table import CampaignTable


@pytest.fixture
async def stage(sqlite_url, clock, caplog):
    async with staged(sqlite_url, clock) as stage:
        yield stage
    # The bot survives its own faults and only logs them, which must not pass for success.
    logged = caplog.get_records("setup") + caplog.get_records("call")
    assert not [record for record in logged if record.levelname == "ERROR"]


@pytest.fixture
async def game(stage):
    """The first-colony scenario on turn 1: ann has the Athenians, bob the Spartans."""
    return await CampaignTable(stage).begin()
