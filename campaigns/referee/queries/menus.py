"""Finding an order by tapping through a game's menus. Nothing here changes the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from campaigns.core.errors import Illegal, Stale
from campaigns.core.events import PUBLIC
from campaigns.core.menus import Choice
from campaigns.referee import status
from campaigns.referee.flows import moves
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.messages import (
    MAX_ITEMS,
    Action,
    Button,
    Control,
    Item,
    Line,
    Reply,
    Select,
    paragraphs,
)
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

_BUTTONS_AT_MOST = 10
_BUTTON_LABEL = 40
_PAGE = MAX_ITEMS * 4
_MOVED_ON = "The game has moved on since that was drawn, so nothing was done. Use the latest post."


@dataclass(frozen=True, slots=True)
class Trail:
    """Where a player is in the menus. Steps are indices, since a button's id is short."""

    front: str = ""
    steps: tuple[int, ...] = ()
    first_shown: int = 0

    def argument(self, stamp: str) -> str:
        steps = ".".join(map(str, self.steps))
        return f"{stamp},{_tag(self.front)},{steps},{self.first_shown}"

    def then(self, step: int) -> "Trail":
        return Trail(self.front, (*self.steps, step))


@dataclass(frozen=True, slots=True)
class Pick:
    """An order found in a menu. It holds only while the view's stamp does."""

    order: str
    front: str
    stamp: str


def _tag(front: str) -> str:
    return sha256(front.encode()).hexdigest()[:6] if front else ""


def _follow(s: Sitting, view: Any, trail: Trail) -> tuple[list[str], Choice | None]:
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


async def open_menu(s: Sitting, front: str = "", news: Sequence[Line] = ()) -> Reply:
    view = await _own_view(s)
    if front and (s.match.phase is not Phase.LIVE or front not in s.campaign.fronts(view)):
        raise Stale(f"The battle at {front} is over.")
    return await s.compute(_draw, s, view, Trail(front), news)


async def choose_on_board(s: Sitting, public_stamp: str, value: str) -> Reply | Pick:
    """The menu under the public board opens the same choice in the player's own."""
    seat = moves.playing_seat(s)
    if public_stamp != s.game.stamp(await s.view(PUBLIC)):
        raise Stale(_MOVED_ON)
    view = await s.view(seat.name)
    values = [choice.value for choice in (await s.compute(s.game.menu, view, ())).choices]
    if seat.name not in s.match.acting or value not in values:
        raise Illegal(f"That is not yours to choose. {status.line(s, view)}")
    return await s.compute(_arrive, s, view, Trail().then(values.index(value)))


async def tap(s: Sitting, argument: str, value: str = "") -> Reply | Pick:
    stamp, tag, steps, first_shown = argument.split(",")[:4]
    view = await _own_view(s)
    fronts = s.campaign.fronts(view) if tag else {}
    front = next((topic for topic in fronts if _tag(topic) == tag), "")
    if tag != _tag(front) or stamp != _stamp(s, view, front):
        raise Stale(_MOVED_ON)
    trail = Trail(front, tuple(int(step) for step in steps.split(".") if step), int(first_shown))
    return await s.compute(_arrive, s, view, trail.then(int(value)) if value else trail)


async def require_fresh(s: Sitting, pick: Pick) -> None:
    if pick.stamp != _stamp(s, await _own_view(s), pick.front):
        raise Stale(_MOVED_ON)


async def _own_view(s: Sitting) -> Any:
    s.own_seat()
    s.require_running()
    return await sheets.planned_view(s)


def _arrive(s: Sitting, view: Any, trail: Trail) -> Reply | Pick:
    _, choice = _follow(s, view, trail)
    if choice is None or choice.order is None:
        return _draw(s, view, trail)
    return Pick(choice.order, trail.front, _stamp(s, view, trail.front))


def _draw(s: Sitting, view: Any, trail: Trail, news: Sequence[Line] = ()) -> Reply:
    menu = s.game.menu(view, _follow(s, view, trail)[0])
    stamp = _stamp(s, view, trail.front)
    controls = _choice_controls(menu.choices, trail, stamp)
    if trail.steps:
        back = Trail(trail.front, trail.steps[:-1])
        controls.append(Button("Back", Action.TAP, back.argument(stamp) + ",back"))
    if len(menu.choices) > _PAGE:
        following = trail.first_shown + _PAGE
        more = replace(trail, first_shown=following if following < len(menu.choices) else 0)
        controls.append(Button("More…", Action.TAP, more.argument(stamp) + ",more"))
    if not s.is_campaign and not trail.steps:
        controls.append(Button("Write orders", Action.WRITE))
    pictures = [s.illustration(view, menu.picture)] if menu.picture else []
    return Reply([*news, *paragraphs(menu.prompt)], controls, pictures)


def _choice_controls(choices: Sequence[Choice], trail: Trail, stamp: str) -> list[Control]:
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
