"""A turn that has stopped half-way, while its live battles are fought."""

from collections.abc import Mapping, Sequence

from campaigns.core.events import PUBLIC, Event, sections, seen_by
from campaigns.referee import seals
from campaigns.referee.flows.secret_orders import news, resolution
from campaigns.referee.messages import Post, section_lines
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.values import Deed


async def after_choices(
    s: Sitting, events: Sequence[Event], fronts_before: Mapping[str, str]
) -> None:
    public = seen_by(PUBLIC, events)
    stirred = {event.topic for event in public}
    fronts = {
        topic: seat
        for topic, seat in s.campaign.fronts(await s.view(PUBLIC)).items()
        if topic in stirred or fronts_before.get(topic) != seat
    }
    await news.post_battles(s, s.match.turn, public, fronts)
    if elsewhere := [event for event in public if not event.topic]:
        s.post(Post(section_lines(sections(elsewhere))))
    if not s.match.acting:
        resolution.lock(s)


async def finish(s: Sitting) -> None:
    saved, dice = await s.saved(), await seals.dice(s)
    done = await s.think(jobs.finish_fronts, s.campaign, saved, dice)
    await s.reach(done.reached)
    await seals.log_rolls(s, Deed.FINISH_FRONTS, done.rolls, events=done.events)
    await after_choices(s, done.events, {})
