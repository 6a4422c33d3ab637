"""Committing, using, retiring and revealing a match's dice secrets."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from campaigns.core.dice import Dice, Roll, commitment, new_secret
from campaigns.referee.messages import Code, Line, say
from campaigns.referee.sitting import Sitting
from campaigns.store.tables import Secret
from campaigns.store.values import Deed

SETUP_STREAM = "setup"
# A seed can place hidden units, so it is too large to search for, yet exact in JSON.
SETUP_SIDES = 1 << 53


def commit_secret(s: Sitting) -> Line:
    """Retire the secret in use, if any, for a new one. The caller must post the line."""
    secret = new_secret()
    s.match.secret += 1
    digest = commitment(secret)
    s.history.add(
        Secret(match_id=s.match.id, number=s.match.secret, commitment=digest, secret=secret)
    )
    return say("-# The dice to come are sealed: {}", Code(digest))


async def reveal_secrets(s: Sitting) -> list[Line]:
    lines = []
    for row in await s.history.secrets():
        if row.secret and not row.revealed:
            row.revealed = True
            seal = Code(row.commitment[:8])
            lines.append(say("-# The secret behind seal {} was {}", seal, Code(row.secret)))
    return lines


async def dice(s: Sitting) -> Dice:
    """The next dice. Rolling them uses nothing up until `log_rolls`, so a redraft gets the same."""
    row = await s.history.secret(s.match.secret)
    assert row.secret, "the secret in use is always known"
    return Dice(row.secret, row.counts)


async def chance(s: Sitting, seat: str) -> Random:
    """For the computer's choices: repeatable, but not for anyone without the secret."""
    row = await s.history.secret(s.match.secret)
    return Random(f"{row.secret}:{seat}:{s.flow.moment(s)}")


async def log_rolls(s: Sitting, deed: Deed, rolls: Sequence[Roll], **details: Any) -> None:
    if rolls:
        row = await s.history.secret(s.match.secret)
        used = Counter(roll.label.rpartition(":")[0] for roll in rolls)
        row.counts = dict(Counter(row.counts) + used)
    s.log(deed, secret=s.match.secret, rolls=tuple(rolls), **details)
