"""The pictures of public posts. They can only be drawn from the public view."""

import logging

from cachetools import TTLCache

from bot import compose
from campaigns.core.events import PUBLIC, Subject
from campaigns.referee.messages import Post
from campaigns.referee.referee import Referee
from renderers.picture import Picture

log = logging.getLogger(__name__)

# Long enough for the header to show a post's picture again without drawing it.
_PICTURES_KEPT, _SECONDS_KEPT = 32, 30


class Gallery:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._drawn: TTLCache[object, list[Picture]] = TTLCache(_PICTURES_KEPT, _SECONDS_KEPT)

    async def pictures(self, match_id: int, post: Post) -> list[Picture]:
        pictures = []
        for subject in post.subjects:
            pictures += await self._draw(match_id, post.position, subject)
        return pictures

    async def _draw(self, match_id: int, position: int, subject: Subject) -> list[Picture]:
        async with self._referee.reading(match_id) as s:
            illustration = s.illustration(await s.view(PUBLIC, position), subject)
        # A restored database uses a position's number again, but never with the same dice.
        key = (match_id, position, s.match.secret, subject)
        try:
            drawn = self._drawn[key] = self._drawn.get(key) or await compose.draw(illustration)
        except Exception:
            # A picture that cannot be drawn must not hold up every later post.
            log.exception("Game %s: a picture could not be drawn", match_id)
            return []
        return drawn
