"""The GM's desk: reviewing, approving and rejecting a turn."""

from campaigns.core.desk import Tone
from campaigns.core.errors import Illegal, Stale
from campaigns.core.names import capitalized
from campaigns.referee.controls import Action, Button
from campaigns.referee.gm import rollback
from campaigns.referee.messages import Reply, reply, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase


async def review(s: Sitting) -> Reply:
    s.require_gm()
    s.require_running()
    return await s.flow.review(s)


def require_verdict_due(s: Sitting, review: int | None) -> None:
    s.require_gm()
    waiting = s.match.phase.waits_for_gm
    if review is not None and (review != s.match.reviews or not waiting):
        raise Stale("That draft has been dealt with or replaced. /gm review shows what waits now.")
    if not waiting:
        raise Illegal("Nothing awaits approval. /gm resolve drafts a campaign's turn now.")


def _under_review(s: Sitting) -> str:
    """A held player-turn may have been the last of its turn."""
    return "the player-turn" if s.match.phase is Phase.HELD else f"turn {s.match.turn}"


async def approve(s: Sitting, review: int | None = None) -> Reply:
    require_verdict_due(s, review)
    approved = capitalized(_under_review(s))
    await s.flow.approve(s)
    if s.match.phase is Phase.LOCKED:
        return reply("A contest's result has changed since that draft. Another is on its way.")
    return reply("{} is approved.", approved)


async def propose_rejection(s: Sitting, review: int | None) -> Reply:
    """The button stands beside Approve, so it asks first."""
    require_verdict_due(s, review)
    undone = s.flow.rejecting_means
    lines = [say("### Reject {}?", _under_review(s)), say("{} New dice are sealed.", undone)]
    confirm = Button("Reject the turn", Action.REJECTED, str(s.match.reviews), Tone.DANGER)
    return Reply(lines, [Button("Back to the review", Action.REVIEW), confirm])


async def reject(s: Sitting, reason: str = "", review: int | None = None) -> Reply:
    """Players choose again, perhaps having heard of the dice, so the secret is retired."""
    s.require_gm()
    if review is not None or not (s.match.phase is Phase.LOCKED and s.match.failures):
        require_verdict_due(s, review)
    news = say("{} rejected the turn. {}", s.actor.person, reason)
    if not await s.flow.reject_in_place(s, news):
        await rollback.restore(s, await s.flow.opening(s), news, keep_edits=True)
    kept = " The narration is kept for the next draft." if s.match.narration else ""
    return reply("Turn {} is open again, with new dice.{}", s.match.turn, kept)
