"""A match at a glance: its first message, and `/game status`."""

from campaigns.core.desk import Tone
from campaigns.core.events import BOARD, PUBLIC
from campaigns.referee import status
from campaigns.referee.clock import deadlines, interruptions
from campaigns.referee.controls import Action, Button, Control
from campaigns.referee.gm import running
from campaigns.referee.messages import (
    Argument,
    Channel,
    Code,
    Line,
    Post,
    Reply,
    Role,
    each,
    plain,
    say,
)
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase, Seat


async def first_message(s: Sitting) -> Post:
    controls: list[Control] = [Button("My desk", Action.PANEL), Button("Map", Action.MAP)]
    if s.match.phase is Phase.LOBBY:
        # A GM starts from the desk, which asks about computers first.
        start = controls[0] if s.flow.needs_gm else Button("Start", Action.START)
        controls = [Button("Join", Action.JOIN, tone=Tone.MAIN), start]
    elif not s.match.position:
        controls = []
    subjects = [BOARD] if s.match.position else []
    return Post(await _lines(s, of_the_moment=False), controls, subjects, s.match.position)


async def report(s: Sitting) -> Reply:
    lines = await _lines(s, of_the_moment=True)
    if place := await s.history.place(""):
        lines.append(say("Its post: {}", Channel(place.thread_id)))
    stuck = await interruptions.stuck_letter(s)
    if stuck and stuck.trouble:
        lines.append(say("⚠️ Posts are waiting. {}", stuck.trouble))
    return Reply(lines)


async def _lines(s: Sitting, *, of_the_moment: bool) -> list[Line]:
    match = s.match
    with_clock = of_the_moment or s.flow.header_shows_clock
    phase = Phase.LIVE if match.phase is Phase.HELD and not with_clock else match.phase
    state = status.phase_text(phase, match.turn)
    lines = [say("### {}", match.name), say("{}, game {}: **{}**", s.game.title, match.id, state)]
    if match.phase is Phase.OVER and match.result:
        lines.append(plain(match.result.reason))
    elif match.pause or (match.deadline and with_clock):
        lines.append(deadlines.deadline_line(s))
    team: list[Argument] = [*match.gms, *map(Role, match.gm_roles)]
    if team:
        lines.append(each(team, "GM: {}"))
    lines += [_seat_line(s, seat, readiness=of_the_moment) for seat in match.seats]
    lines += [say("**Terms**"), *running.settings_lines(s)]
    if match.position:
        rules = s.game.house_rules(await s.view(PUBLIC))
        return lines + [say("- House rule: {}", Code(f"{k}={v}")) for k, v in rules.items()]
    return lines + [say("- {}", term) for term in await s.compute(s.game.terms, match.setup)]


def _seat_line(s: Sitting, seat: Seat, *, readiness: bool) -> Line:
    note = ""
    if seat.invited:
        note = " (challenged)"
    elif s.is_out(seat):
        note = " (out of the game)"
    elif seat.deputy and not seat.computer:
        return say(
            "- {} for {} (away; {} looks after it)", seat.players[0], s.title(seat), seat.deputy
        )
    elif seat.computer and s.match.phase is Phase.LOBBY:
        return say("- {} is reserved", s.title(seat))
    elif seat.computer and seat.user_id:
        note = " (away; the computer looks after it)"
    elif readiness and s.match.phase is Phase.OPEN and seat.ready:
        note = " (ready)"
    holder = seat.person or ("The computer" if seat.computer else "An open seat")
    return say("- {} for {}{}", holder, s.title(seat), note)
