"""A campaign's first position, as it would be if the game began now."""

from typing import Any

from campaigns.core.errors import Illegal
from campaigns.core.events import ALL_SEEING, PUBLIC
from campaigns.referee.sitting import Sitting


async def is_drawn(s: Sitting) -> bool:
    return not (await s.compute(s.game.seating, s.match.setup)).open


async def state(s: Sitting) -> Any:
    if not await is_drawn(s):
        world = s.campaign.vocabulary.world
        raise Illegal(
            f"The {world} is drawn at the start, unless the GM does it sooner: /story draw"
        )
    return await s.compute(s.game.start, s.match.setup)


async def view(s: Sitting) -> Any:
    """A player sees no secret yet, since they could still change seats."""
    viewer = ALL_SEEING if s.viewer is ALL_SEEING else PUBLIC
    return await s.compute(s.game.view, await state(s), viewer)
