"""What Discord's errors mean for a post."""

from enum import IntEnum

import aiohttp
import discord


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


def remedy(error: Exception) -> str | None:
    """What a person must mend, if waiting will not help."""
    if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
        return None
    if error.code == Code.THREAD_LOCKED:
        return "Its post is locked. Unlock it, and the waiting posts will follow."
    if error.code == Code.UNKNOWN_CHANNEL:
        return "Its channel is gone. Choose another with /setup, and the waiting posts will follow."
    if error.status == 403:
        return "I lack a permission in its channel. /setup says which, and no post is lost."
    return f"Discord refuses a post ({error.text[:200]}). Check the server's AutoMod and limits."


def describe(error: Exception) -> str:
    passing = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
    if isinstance(error, passing):
        return remedy(error) or "Discord is not answering, and I will keep trying."
    return "I hit a fault, which the host can find in my log. I will keep trying."


def objects_to_content(error: discord.HTTPException) -> bool:
    return error.status in (400, 413) and error.code not in tuple(Code)
