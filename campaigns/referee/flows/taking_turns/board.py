"""The public board of a board game: edited in place within a player-turn, posted anew between."""

from collections.abc import Sequence

from campaigns.core.desk import MAX_ITEMS, Item, Tone
from campaigns.core.events import BOARD, PUBLIC, Event, seen_by
from campaigns.referee import status
from campaigns.referee.clock import deadlines
from campaigns.referee.controls import Action, Button, Control, Select
from campaigns.referee.messages import BOARD_SLOT, Line, Post, each, say
from campaigns.referee.people import people, users
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

# An edit cannot spill into a second message, so a long player-turn continues in a new post.
_ROOM_IN_PLACE, _ROOM_IN_A_POST = 800, 1000


async def show(
    s: Sitting, events: Sequence[Event] = (), *, turn_passed: bool, notes: Sequence[Line] = ()
) -> None:
    match = s.match
    news = tuple(event.text for event in seen_by(PUBLIC, events))
    so_far = match.board_lines + news
    in_place = not (turn_passed or notes) and sum(len(text) + 3 for text in so_far) < _ROOM_IN_PLACE
    lines = [*notes, *(say("- {}", text) for text in (so_far if in_place else news))]
    if not in_place:
        retire(s)
        match.board_post += 1
    match.board_lines = so_far if in_place else (*map(str, notes), *news)
    if sum(len(text) + 3 for text in match.board_lines) > _ROOM_IN_A_POST:
        s.post(Post(lines))
        lines, match.board_lines = [], ()

    view = await s.view(PUBLIC)
    lines.append(say("**{}**", status.line(s, view)))
    controls: list[Control] = []
    if match.phase is Phase.LIVE and not match.result and s.awaited:
        lines += [each(people(s.awaited), "{}, it is your move."), deadlines.deadline_line(s)]
        controls = await s.compute(_controls, s, view)
    pings = users(s.awaited) if turn_passed and controls else []
    s.post(Post(lines, controls, [BOARD], pings=pings, slot=BOARD_SLOT, rewrites=in_place))


def retire(s: Sitting) -> None:
    """The latest board keeps its picture and what happened, and loses its call to move."""
    if s.match.board_post:
        lines = [say("- {}", text) for text in s.match.board_lines] or [say("-# An earlier board.")]
        s.post(Post(lines, slot=BOARD_SLOT, rewrites=True, retires=True))


def _controls(s: Sitting, public_view: object) -> list[Control]:
    stamp, menu = s.game.stamp(public_view), s.game.menu(public_view, ())
    buttons: list[Control] = [
        Button("Play", Action.MENU, tone=Tone.MAIN),
        Button("My view", Action.PANEL, "all"),
        Button("Undo", Action.UNDO, stamp),
    ]
    items = tuple(Item(it.value, it.label, it.detail) for it in menu.choices if not it.order)
    if not 0 < len(items) <= MAX_ITEMS:
        return buttons
    return [Select(menu.prompt, Action.BOARD_MENU, items, stamp), *buttons]
