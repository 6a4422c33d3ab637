"""What the referee can learn only by looking at a match's post."""

from enum import Enum, auto

from campaigns.core.errors import Refusal


class Records(Enum):
    """How the database stands to the post."""

    CURRENT = auto()
    BEHIND = auto()
    """The post shows more than is stored: the database has been put back."""
    UNCERTAIN = auto()
    """What would tell is deleted or out of sight."""


class Obstacle(Enum):
    """What keeps players from playing. The value says it, and how it ends."""

    LOCKED = "Its post is locked, so its buttons do nothing. A moderator can unlock it."
    HIDDEN = "A player cannot see its channel. A server manager can let them in."
    CLOSED = "Its post was closed or deleted."


class OutOfReach(Refusal):
    """Discord did not answer."""


class Lookout:
    """The bot supplies one that sees. Without Discord there are no posts to look at."""

    async def compare(self, match_id: int) -> Records:
        return Records.CURRENT

    async def obstacle(self, match_id: int) -> Obstacle | None:
        return None
