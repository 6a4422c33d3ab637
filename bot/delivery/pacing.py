"""Keeping under Discord's overall limit. discord.py only waits once it has been refused, and
10,000 refusals in ten minutes get the host's address banned."""

import aiohttp
from aiolimiter import AsyncLimiter

# A burst and then a second at the steady rate come to 49, and the limit is 50.
_BURST, _EACH_SECOND = 9, 40
_EXEMPT = frozenset({"interactions", "webhooks"})


def paced() -> aiohttp.TraceConfig:
    """For a client's `http_trace`. Answers to players are exempt, and never wait."""
    limiter = AsyncLimiter(_BURST, _BURST / _EACH_SECOND)

    async def wait(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        if _EXEMPT.isdisjoint(request.url.parts):
            await limiter.acquire()

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(wait)
    return trace
