"""The GM's say over time: schedule, approval mode, extensions, pauses, and ending the game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from campaigns.core.desk import Tone
from campaigns.core.errors import Illegal, Stale
from campaigns.core.names import with_full_stop
from campaigns.core.rules import Ending, Result
from campaigns.referee.clock import deadlines
from campaigns.referee.clock.schedule import read_duration, read_schedule
from campaigns.referee.controls import Action, Button, Payload
from campaigns.referee.flows import ending
from campaigns.referee.messages import Line, Reply, reply, say
from campaigns.referee.people import users
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Pause, Phase


async def set_schedule(s: Sitting, schedule: str) -> Reply:
    s.require_gm()
    read_schedule(schedule)
    s.match.settings = replace(s.match.settings, schedule=schedule)
    lines = [say("{} set the schedule: {}", s.actor.person, schedule)]
    if s.match.phase in (Phase.OPEN, Phase.LIVE):
        deadlines.set_deadline(s, deadlines.fresh_deadline(s))
        lines.append(deadlines.deadline_line(s))
    else:
        lines.append(deadlines.next_deadline_line(s))
    s.announce(*lines)
    return Reply(lines)


async def change_settings(s: Sitting, changes: Mapping[str, Any]) -> Reply:
    s.require_gm()
    before = s.match.settings
    s.match.settings = replace(before, **changes)
    if s.match.settings != before:
        s.announce(say("{} changed how the game is run.", s.actor.person), *settings_lines(s))
        if s.match.phase.waits_for_gm:
            deadlines.restart(s)
        s.flow.carry_on(s)
    return Reply(settings_lines(s))


def settings_lines(s: Sitting) -> list[Line]:
    settings = s.match.settings
    approval = {None: "by the GM", 0: "automatic"}.get(
        settings.approve_after_hours, f"by the GM, or after {settings.approve_after_hours} hours"
    )
    return s.flow.terms(s, approval)


@dataclass(frozen=True)
class Extension(Payload):
    action = Action.EXTEND
    seen_deadline: int
    length: str


async def extend(s: Sitting, length: str, seen_deadline: int | None = None) -> Reply:
    s.require_gm()
    deadline = s.match.deadline
    if seen_deadline is not None and (not deadline or int(deadline.timestamp()) != seen_deadline):
        raise Stale("The deadline has changed since. /gm extend moves the present one.")
    if deadline is None:
        raise Illegal("No deadline is running. If the orders are locked, /gm reject reopens them.")
    deadlines.set_deadline(s, max(deadline, s.now) + read_duration(length))
    s.announce(say("{} extended the turn.", s.actor.person), deadlines.deadline_line(s))
    return Reply([deadlines.deadline_line(s)])


async def pause(s: Sitting, reason: str = "") -> Reply:
    s.require_gm()
    s.require_running()
    if s.match.pause is Pause.BY_GM:
        raise Illegal("The game is already paused.")
    s.match.pause = Pause.BY_GM
    s.announce(say("{} paused the game. {}", s.actor.person, reason))
    return reply("Paused. When you resume it, the deadline starts afresh.")


async def resume(s: Sitting) -> Reply:
    s.require_gm()
    if not s.match.pause:
        raise Illegal("The game is not paused.")
    deadlines.resume(s)
    s.flow.carry_on(s)
    return reply("The game goes on.")


async def resolve_now(s: Sitting) -> Reply:
    s.require_gm()
    if s.match.pause:
        raise Illegal("The game is paused. /gm resume comes first.")
    if s.match.phase not in (Phase.OPEN, Phase.BATTLES):
        raise Illegal("That ends a campaign's open turn or its live battles; neither is under way.")
    s.announce(say("{} has called time.", s.actor.person), pings=users(s.awaited))
    await s.flow.call_time(s)
    return reply("Turn {} is being resolved.", s.match.turn)


def _require_right_to_end(s: Sitting) -> None:
    if s.match.phase is not Phase.LOBBY or s.match.creator.id != s.actor.person.id:
        s.require_gm()
    if s.match.phase is Phase.OVER:
        raise Illegal(f"{s.match.name} is over.")


async def propose_end(s: Sitting, winner: str | None) -> Reply:
    _require_right_to_end(s)
    winner = s.seat(winner).name if winner else ""
    verdict = f"{s.title(winner)} as the winner" if winner else "no winner"
    question = say("End {} with {}? Every secret then becomes public.", s.match.name, verdict)
    return Reply([question], [Button("End the game", Action.END, winner, Tone.DANGER)])


async def end(s: Sitting, winner: str) -> Reply:
    _require_right_to_end(s)
    verdict = f"and awards it to {s.title(s.seat(winner))}" if winner else "without a winner"
    reason = with_full_stop(f"{s.actor.person.name} ends the game {verdict}")
    await ending.finish(s, Result(winner or None, reason, ending=Ending.BY_THE_GM))
    return reply("The game is over.")
