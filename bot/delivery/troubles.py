"""What Discord's errors mean for a post."""

from enum import IntEnum

import aiohttp
import discord

from campaigns.referee.lookout import OutOfReach

FROM_DISCORD = (discord.HTTPException, aiohttp.ClientError, OSError, OutOfReach)


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    TOO_MANY_EDITS = 30046
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


def is_rate_limit(error: discord.HTTPException) -> bool:
    return error.status == 429 or error.code == Code.TOO_MANY_EDITS


def remedy(error: Exception) -> str | None:
    """What a person must mend, if waiting will not help."""
    if not isinstance(error, discord.HTTPException) or is_rate_limit(error) or error.status >= 500:
        return None
    if error.code == Code.THREAD_LOCKED:
        return "Its post is locked. Unlock it, and the waiting posts will follow."
    if error.code == Code.UNKNOWN_CHANNEL:
        return "Its channel is gone. Choose another with /setup, and the waiting posts will follow."
    if error.status == 403:
        return "I lack a permission in its channel. /setup says which, and no post is lost."
    return f"Discord refuses a post ({error.text[:200]}). Check the server's AutoMod and limits."


def describe(error: Exception) -> str:
    if isinstance(error, FROM_DISCORD):
        return remedy(error) or "Discord is not answering, and I will keep trying."
    return "I hit a fault, which the host can find in my log. I will keep trying."


def objects_to_content(error: discord.HTTPException) -> bool:
    return error.status in (400, 413) and error.code not in tuple(Code)
