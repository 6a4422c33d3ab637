"""Setting and clearing the clock of a match."""

from datetime import datetime, timedelta

from campaigns.referee.clock.schedule import read_schedule
from campaigns.referee.messages import Line, Moment, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

_LONGEST_WARNING = timedelta(hours=24)
GM_REMINDER_GAP = timedelta(hours=24)


def set_deadline(s: Sitting, deadline: datetime | None) -> None:
    """The reminder comes with a quarter of the time left, or a day if that is less."""
    s.match.deadline = deadline
    s.match.remind_at = deadline and deadline - min((deadline - s.now) / 4, _LONGEST_WARNING)


def fresh_deadline(s: Sitting) -> datetime | None:
    """The deadline of the current phase, were it to begin now."""
    settings, start = s.match.settings, max(s.now, s.match.rest_until or s.now)
    match s.match.phase:
        case Phase.BATTLES:
            return s.now + timedelta(hours=settings.live_battle_hours)
        case Phase.OPEN | Phase.LIVE:
            return read_schedule(settings.schedule).deadline_after(start)
        case Phase.DRAFT | Phase.HELD if settings.approve_after_hours is not None:
            return s.now + timedelta(hours=settings.approve_after_hours)
    return None


def restart(s: Sitting) -> None:
    """Start the current phase's clock afresh."""
    s.match.failures = 0
    set_deadline(s, fresh_deadline(s))
    if s.match.phase.waits_for_gm:
        s.match.remind_at = s.now + GM_REMINDER_GAP


def renew(s: Sitting) -> None:
    """The same, unless more time than that has been promised."""
    promised = s.match.deadline
    restart(s)
    if promised and s.match.deadline and promised > s.match.deadline:
        set_deadline(s, promised)


def deadline_line(s: Sitting) -> Line:
    if s.match.pause:
        return say("The game is paused, so no deadline runs.")
    if s.match.deadline is None:
        return say("There is no deadline.")
    return say("Deadline: {}", Moment(s.match.deadline))


def next_deadline_line(s: Sitting) -> Line:
    """Shows a GM how the schedule was read, where no turn's clock is running yet."""
    due = read_schedule(s.match.settings.schedule).deadline_after(s.now)
    return (
        say("A turn that opened now would fall due {}.", Moment(due))
        if due
        else say("There are no deadlines.")
    )


def resume(s: Sitting) -> None:
    s.match.pause, s.match.idle_turns = None, 0
    renew(s)
    s.announce(say("The game goes on."), deadline_line(s), pings=s.on_the_clock)
