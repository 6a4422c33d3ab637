"""Taking turns: live, or held for a GM between player-turns."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.core.desk import Tone
from campaigns.core.errors import Illegal
from campaigns.core.events import BOARD, PUBLIC, Event, seen_by
from campaigns.core.names import with_full_stop
from campaigns.core.rules import Ending, Result
from campaigns.referee.controls import Action, Button, Form
from campaigns.referee.flows import batches, ending, moves, phases, starting
from campaigns.referee.flows.flow import BeforeEdit, Challenge, Flow, Moved
from campaigns.referee.flows.taking_turns import board, player_turns
from campaigns.referee.messages import Code, Line, Post, Reply, plain, reply, say
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.values import Deed, Person, Phase, Seat, Timeout


class TakingTurns(Flow[Sitting]):
    default_schedule = "every 7 days"
    needs_gm = takes_latecomers = header_shows_clock = False
    resigning_means = "You lose the game."
    rejecting_means = "The player-turn is played again from its start."
    looking_back = "Earlier: {status}"
    onward_buttons = (Button("My desk", Action.MENU),)
    closing_buttons = (Button("Rematch", Action.REMATCH),)

    async def open_lobby(self, s: Sitting, challenge: Challenge) -> Reply:
        me, opponent = s.actor.person, challenge.opponent
        if opponent and opponent.id == me.id:
            raise Illegal("You cannot challenge yourself. Name another member, or me.")
        mine = s.seat(challenge.seat) if challenge.seat else s.match.seats[0]
        mine.hand_to(me)
        if challenge.computer:
            await starting.begin(s)
        elif opponent:
            _invite(s, next(seat for seat in s.match.seats if seat is not mine), opponent)
        told = "{} (game {}) is set up, and you play {}."
        return reply(told, s.match.name, s.match.id, s.title(mine))

    async def options_changed(self, s: Sitting) -> Reply:
        return reply("The options are changed.")

    async def seat_taken(self, s: Sitting) -> None:
        if all(seat.user_id and not seat.invited for seat in s.match.seats):
            await starting.begin(s)

    async def start(self, s: Sitting, title: Line, sealed: Line) -> None:
        await self.reopen(s, [title], sealed)

    async def take_over(self, s: Sitting, sealed: Line, *, is_held: bool) -> None:
        if is_held:
            s.post(Post([sealed]))
            await player_turns.hold(s, say("The last player-turn still needs approval."))
        else:
            await self.reopen(s, [], sealed)

    async def view(self, s: Sitting) -> Any:
        return await s.view(s.viewer)

    async def submit(self, s: Sitting, text: str) -> Reply:
        return await moves.submit(s, text)

    async def submit_sheet(self, s: Sitting, text: str, replaces: str | None) -> Reply:
        seat = s.own_seat()
        seat.unsent = ""
        try:
            phases.playing_seat(s)
        except Illegal as refusal:
            return batches.keep_unsent(seat, text, [plain(str(refusal))])
        return await moves.submit(s, text)

    async def orders_overview(self, s: Sitting) -> Reply:
        kept = [say("- {}", Code(line)) for line in s.own_seat().unsent.splitlines()]
        title = say("**Kept to hand**" if kept else "You can paste many orders at once.")
        return Reply([title, *kept], [Button("Write orders", Action.WRITE, tone=Tone.MAIN)])

    async def blank_form(self, s: Sitting) -> Form:
        return await batches.mending_form(s, "")

    async def after_moves(self, s: Sitting, moved: Moved) -> None:
        if not moved.silent:
            await player_turns.after_moves(s, moved)

    def moment(self, s: Sitting) -> int:
        return s.match.position

    async def call_time(self, s: Sitting) -> None:
        await player_turns.time_out(s)

    def at_stake(self, s: Sitting) -> Sequence[Seat]:
        return s.awaited

    async def resign(self, s: Sitting, seat: Seat) -> None:
        winner = next(other.name for other in s.match.seats if other is not seat)
        reason = with_full_stop(f"{s.actor.person.name} resigns. Victory for {s.title(winner)}")
        await ending.finish(s, Result(winner, reason, ending=Ending.RESIGNATION))

    async def before_commit(self, s: Sitting) -> None:
        if s.changes.of_hands:
            s.match.offer = None

    async def review(self, s: Sitting) -> Reply:
        if s.match.phase is not Phase.HELD:
            return reply("### Turn {} has no draft yet", s.match.turn)
        seen = s.illustration(await s.view(s.viewer))
        return Reply([say("A player-turn awaits approval.")], phases.verdicts(s), [seen])

    async def approve(self, s: Sitting) -> None:
        await player_turns.begin(s)

    async def opening(self, s: Sitting) -> int:
        return await player_turns.opening_of_last(s)

    async def carry_back(self, s: Sitting, left: int, *, is_rejection: bool) -> Sequence[Line]:
        for seat in s.match.seats:
            seat.missed = 0
        if is_rejection:
            await player_turns.repeat_secret_orders(s, left)
        await _reshuffle(s)
        return ()

    async def reopen(self, s: Sitting, told: Sequence[Line], sealed: Line) -> None:
        s.post(Post([*told, sealed]))
        await player_turns.begin(s)

    def rule_edits(self, s: Sitting, options: Mapping[str, str]) -> Sequence[str]:
        raise Illegal("A board game's options are fixed once it has begun.")

    async def after_edit(
        self,
        s: Sitting,
        before: BeforeEdit,
        notice: Sequence[Line],
        events: Sequence[Event],
        loud: bool,
    ) -> None:
        match = s.match
        if match.phase is Phase.LIVE and (match.result or match.acting != before.acting):
            await player_turns.begin(s, events, notice)
            return
        await board.show(s, events, turn_passed=False, notes=notice)

    def retire_controls(self, s: Sitting) -> None:
        board.retire(s)

    async def show_again(self, s: Sitting) -> None:
        await board.show(s, turn_passed=True)

    async def panel(self, s: Sitting, view: Any, lines: Sequence[Line]) -> Reply:
        if not s.seat_held:
            return Reply(lines, illustrations=[s.illustration(view)])
        if private := await _recent_secrets(s):
            lines = [*lines, say("**For your eyes only**"), *(say("- {}", e.text) for e in private)]
        picture = s.illustration(view, s.game.noted(BOARD, s.seat_held.jottings))
        return Reply(lines, [Button("Play", Action.MENU, tone=Tone.MAIN)], [picture])

    def terms(self, s: Sitting, approval: str) -> list[Line]:
        settings = s.match.settings
        late = (
            "loses" if settings.on_timeout is Timeout.FORFEIT else "has the computer move for them"
        )
        limit = settings.schedule.removeprefix("every ")
        judged = [say("- Approval of each player-turn is {}.", approval)] if s.gm_team else []
        return [say("- Time for a turn: {}. A player who runs out {}.", limit, late), *judged]


async def _reshuffle(s: Sitting) -> None:
    state = await s.state()
    if edits := s.game.reshuffling(state, secrets.token_hex(16)):
        jobs.edit_all(s.game, state, edits)
        await s.advance(state)
        s.log(Deed.EDIT, text="\n".join(edits), actor=None, silent=True)


def _invite(s: Sitting, seat: Seat, opponent: Person) -> None:
    seat.hand_to(opponent)
    seat.invited = True
    challenge = say("{}, {} challenges you to play {}.", opponent, s.actor.person, s.title(seat))
    answers = [Button("Accept", Action.JOIN, tone=Tone.MAIN), Button("Decline", Action.DECLINE)]
    judged = [say("Its GM is {}.", gm) for gm in s.match.gms]
    s.post(Post([challenge, *judged], answers, pings=[opponent.id]))


async def _recent_secrets(s: Sitting) -> list[Event]:
    entries = await s.standing_entries(range(s.match.turn - 1, s.match.turn + 1))
    events = seen_by(s.viewer, (event for entry in entries for event in entry.events))
    return [event for event in events if event.audience is not PUBLIC][-15:]
