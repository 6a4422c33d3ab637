"""Refusals: the errors that are written for players to read."""

from campaigns.core.orders.citations import cited


class Refusal(Exception):
    """A request that changed nothing. Says what is wrong, which rule says so and what would work.

    The message is plain text, and may hold only what its reader is allowed to know.
    """

    @property
    def rules(self) -> tuple[str, ...]:
        """The sections of the rulebook that it rests on."""
        return cited(str(self))


class Unreadable(Refusal):
    """The text is not in the notation, or the file is not in the format."""


class UnknownName(Refusal):
    """A name matches nothing, or more than one thing."""


class Illegal(Refusal):
    """The order is well formed, but a rule forbids it."""


class Forbidden(Refusal):
    """The request belongs to another role."""


class TooNew(Refusal):
    """A later release wrote it, so this one could only misread it."""


class Stale(Refusal):
    """The request was made for a position that has since changed."""
