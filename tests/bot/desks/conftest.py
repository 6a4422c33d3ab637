import pytest

from tests.bot.table import CampaignTable
from tests.bot.thumb import Thumb


@pytest.fixture
async def war(stage):
    """The border-war scenario on turn 1: ann has the Athenians, bob the Spartans."""
    return await CampaignTable(stage).begin(scenario="border-war")


@pytest.fixture
async def desk(war):
    return await Thumb.at_the_desk(war, war.ann)
