"""Giving orders in any game: by notation, by a shared slash command, or through menus."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from campaigns.core.errors import Illegal, Stale
from campaigns.core.events import PUBLIC
from campaigns.core.game import Choice
from campaigns.referee import moves, orders
from campaigns.referee.messages import (
    MAX_FORM_TEXT,
    MAX_ITEMS,
    Action,
    Button,
    Code,
    Control,
    Form,
    Item,
    Line,
    Reply,
    Select,
    Tone,
    paragraphs,
    say,
)
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

_BUTTONS_AT_MOST = 10
_BUTTON_LABEL = 40
_PAGE = MAX_ITEMS * 4
_MOVED_ON = "The game has moved on since that was drawn, so nothing was done. Use the latest post."


def writes_orders(s: Sitting) -> bool:
    return s.is_campaign and s.match.phase is not Phase.LIVE


async def submit(s: Sitting, text: str, front: str = "") -> Reply:
    """One order, or several with semicolons or line breaks between them."""
    if writes_orders(s):
        lines = orders.numbered_lines(text)
        if len(lines) != 1:
            return await orders.write(s, text, replacing=False)
        return await orders.give(s, orders.own_order(lines[0][1], s.own_seat().name))
    batch = await moves.play_batch(s, text)
    if batch.unplayed:
        return orders.keep_unsent(s.own_seat(), "\n".join(batch.unplayed), batch.lines)
    return await _next_step(s, batch.lines, front)


async def submit_phrase(s: Sitting, verb: str, *blanks: str) -> Reply:
    return await submit(s, s.game.phrase(verb, *blanks))


async def _next_step(s: Sitting, news: Sequence[Line], front: str) -> Reply:
    seat, view = s.own_seat().name, await s.view(s.viewer)
    to_act = s.campaign.fronts(view).get(front) == seat if s.is_campaign else seat in s.match.acting
    if to_act and s.match.phase is Phase.LIVE:
        return _draw(s, view, _Trail(front), news)
    return Reply([*news, say("**{}**", s.game.status(view))])


async def orders_overview(s: Sitting) -> Reply:
    if s.is_campaign:
        return await orders.listing(s)
    kept = [say("- {}", Code(line)) for line in s.own_seat().unsent.splitlines()]
    lines = (
        [say("**Kept to hand**"), *kept] if kept else [say("You can paste many orders at once.")]
    )
    return Reply(lines, [Button("Write orders", Action.WRITE, tone=Tone.MAIN)])


async def writing_form(s: Sitting, *, unsent: bool) -> Form:
    seat = s.own_seat()
    s.require_running()
    text, seen = seat.unsent if unsent or not s.is_campaign else "", ""
    if writes_orders(s):
        saved = await orders.pending(s, seat.name)
        text, seen = text or "\n".join(map(str, saved)), orders.sheet_stamp(s, saved)
    if len(text) > MAX_FORM_TEXT:
        raise Illegal("Those orders are too long for a form. Send a file with /orders instead.")
    label = "These replace all your orders for the turn" if seen else "One order a line"
    hint = s.game.notation[0]
    return Form(f"Orders for turn {s.match.turn}", label, Action.WRITTEN, seen, text, hint)


async def submit_sheet(s: Sitting, text: str, seen: str | None = None) -> Reply:
    """A form or a file. In a campaign it is the whole turn."""
    if seen or writes_orders(s):
        return await orders.write(s, text, replacing=True, seen=seen)
    seat = s.own_seat()
    seat.unsent = ""
    if s.match.phase is not Phase.LIVE or s.match.pause:
        return orders.keep_unsent(seat, text, [say("The game is not taking moves just now.")])
    return await submit(s, text)


@dataclass(frozen=True, slots=True)
class _Trail:
    """Where a player is in the menus. Steps are indices, since a button's id is short."""

    front: str = ""
    steps: tuple[int, ...] = ()
    first_shown: int = 0

    def argument(self, stamp: str) -> str:
        steps = ".".join(map(str, self.steps))
        return f"{stamp},{_tag(self.front)},{steps},{self.first_shown}"

    def then(self, step: int) -> "_Trail":
        return _Trail(self.front, (*self.steps, step))


def _tag(front: str) -> str:
    return sha256(front.encode()).hexdigest()[:6] if front else ""


def _follow(s: Sitting, view: Any, trail: _Trail) -> tuple[list[str], Choice | None]:
    """The path that a trail spells, and its last choice."""
    path, choice = [trail.front] if trail.front else [], None
    for step in trail.steps:
        choices = s.game.menu(view, path).choices
        if step >= len(choices):
            raise Stale(_MOVED_ON)
        choice = choices[step]
        path.append(choice.value)
    return path, choice


def _stamp(s: Sitting, view: Any, front: str) -> str:
    return s.game.stamp(view, [front] if front else [])


async def open_menu(s: Sitting, front: str = "") -> Reply:
    s.own_seat()
    s.require_running()
    view = await orders.planned_view(s)
    if front and (s.match.phase is not Phase.LIVE or front not in s.campaign.fronts(view)):
        raise Stale(f"The battle at {front} is over.")
    return _draw(s, view, _Trail(front))


async def choose_on_board(s: Sitting, public_stamp: str, value: str) -> Reply:
    """The menu under the public board opens the same choice in the player's own."""
    seat = moves.playing_seat(s)
    if public_stamp != s.game.stamp(await s.view(PUBLIC)):
        raise Stale(_MOVED_ON)
    view = await s.view(seat.name)
    values = [choice.value for choice in s.game.menu(view, ()).choices]
    if seat.name not in s.match.acting or value not in values:
        raise Illegal(f"That is not yours to choose. {s.game.status(view)}")
    return await _arrive(s, view, _Trail().then(values.index(value)))


async def tap(s: Sitting, argument: str, value: str = "") -> Reply:
    s.own_seat()
    s.require_running()
    stamp, tag, steps, first_shown = argument.split(",")[:4]
    view = await orders.planned_view(s)
    fronts = s.campaign.fronts(view) if tag else {}
    front = next((topic for topic in fronts if _tag(topic) == tag), "")
    if tag != _tag(front) or stamp != _stamp(s, view, front):
        raise Stale(_MOVED_ON)
    trail = _Trail(front, tuple(int(step) for step in steps.split(".") if step), int(first_shown))
    return await _arrive(s, view, trail.then(int(value)) if value else trail)


async def _arrive(s: Sitting, view: Any, trail: _Trail) -> Reply:
    _, choice = _follow(s, view, trail)
    if choice is None or choice.order is None:
        return _draw(s, view, trail)
    answer = await submit(s, choice.order, trail.front)
    if writes_orders(s) and not trail.front:
        return _draw(s, await orders.planned_view(s), _Trail(), answer.lines)
    return answer


def _draw(s: Sitting, view: Any, trail: _Trail, news: Sequence[Line] = ()) -> Reply:
    menu = s.game.menu(view, _follow(s, view, trail)[0])
    stamp = _stamp(s, view, trail.front)
    controls = _choice_controls(menu.choices, trail, stamp)
    if trail.steps:
        back = _Trail(trail.front, trail.steps[:-1])
        controls.append(Button("Back", Action.TAP, back.argument(stamp) + ",back"))
    if len(menu.choices) > _PAGE:
        following = trail.first_shown + _PAGE
        more = replace(trail, first_shown=following if following < len(menu.choices) else 0)
        controls.append(Button("More…", Action.TAP, more.argument(stamp) + ",more"))
    if not s.is_campaign and not trail.steps:
        controls.append(Button("Write orders", Action.WRITE))
    pictures = [s.illustration(view, menu.picture)] if menu.picture else []
    return Reply([*news, *paragraphs(menu.prompt)], controls, pictures)


def _choice_controls(choices: Sequence[Choice], trail: _Trail, stamp: str) -> list[Control]:
    brief = all(len(choice.label) <= _BUTTON_LABEL and not choice.detail for choice in choices)
    if brief and len(choices) <= _BUTTONS_AT_MOST:
        return [
            Button(choice.label, Action.TAP, trail.then(index).argument(stamp))
            for index, choice in enumerate(choices)
        ]
    items = [Item(str(index), one.label, one.detail) for index, one in enumerate(choices)]
    shown = items[trail.first_shown : trail.first_shown + _PAGE]
    groups = [tuple(shown[first : first + MAX_ITEMS]) for first in range(0, len(shown), MAX_ITEMS)]
    return [
        Select(
            "Choose…" if len(groups) == 1 else f"{group[0].label} … {group[-1].label}",
            Action.TAP,
            group,
            f"{trail.argument(stamp)},{number}",
        )
        for number, group in enumerate(groups)
    ]
