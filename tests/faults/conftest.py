import pytest
from discord.http import Route

from tests.campaigns.referee.campaign import GUILD
from tests.campaigns.referee.conftest import match_id, referee
from tests.faults.loopback_discord import LoopbackDiscord

__all__ = ["match_id", "referee"]


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    server = LoopbackDiscord(GUILD)
    async with server.serving() as server.address:
        yield server
