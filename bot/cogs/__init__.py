"""The slash commands. They hold no rules and no SQL: each passes a request to the referee."""

from discord.ext.commands import Cog

from bot.cogs.campaign import CampaignOrders
from bot.cogs.game import GameCommands
from bot.cogs.gm import GmCommands
from bot.cogs.play import PlayCommands
from bot.cogs.reference import Reference
from bot.cogs.server import ServerCommands
from bot.cogs.story import StoryCommands
from bot.cogs.storyteller import Storyteller

COGS: tuple[type[Cog], ...] = (
    CampaignOrders,
    GameCommands,
    GmCommands,
    PlayCommands,
    Reference,
    ServerCommands,
    StoryCommands,
    Storyteller,
)
