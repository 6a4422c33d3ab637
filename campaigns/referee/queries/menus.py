"""Finding an order by tapping through a campaign's plain menus. Nothing here changes the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from campaigns.core.desk import MAX_ITEMS, Item, token
from campaigns.core.errors import Stale
from campaigns.core.game import Campaign
from campaigns.core.menu_pages import field_for
from campaigns.core.menus import Choice, moved_on
from campaigns.core.orders.words import always_quote
from campaigns.referee.controls import Action, Button, Control, Form, Payload, Select
from campaigns.referee.messages import Line, Reply, paragraphs
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

_BUTTONS_AT_MOST = 10
_BUTTON_LABEL = 40
_PAGE = MAX_ITEMS * 4


@dataclass(frozen=True)
class Trail(Payload):
    """Where a player is in the menus. Steps are indices, since a button's id is short."""

    action = Action.TAP
    stamp: str
    front_tag: str = ""
    steps: tuple[int, ...] = ()
    first_shown: int = 0
    control: str = ""
    """Tells apart the controls of one message, whose ids must differ."""

    def then(self, step: int) -> "Trail":
        return Trail(self.stamp, self.front_tag, (*self.steps, step))


@dataclass(frozen=True, slots=True)
class Pick:
    """An order found in a menu. It holds only while the view's stamp does."""

    order: str
    front: str
    stamp: str


async def open_menu(s: Sitting, front: str = "", news: Sequence[Line] = ()) -> Reply:
    view = await _own_view(s)
    if front and (s.match.phase is not Phase.BATTLES or front not in s.campaign.fronts(view)):
        raise Stale(f"The battle at {front} is over.")
    walk = _Walk(s, view, front)
    return await s.compute(lambda: walk.draw(walk.start(), news))


async def tap(s: Sitting, trail: Trail, step: str = "") -> Reply | Pick:
    walk = await _resumed(s, trail)
    return await s.compute(walk.arrive, trail.then(int(step)) if step else trail)


async def question(s: Sitting, trail: Trail) -> Form:
    """The form for a choice that needs words of the player's own."""
    _, choice = await s.compute((await _resumed(s, trail)).follow, trail)
    assert choice, "only a choice can ask"
    return Form(f"{choice.order}…", Action.ANSWER, str(trail), [field_for(choice)])


async def answer(s: Sitting, trail: Trail, text: str) -> Reply | Pick:
    found = await tap(s, trail)
    assert isinstance(found, Pick), "a choice that asks gives an order"
    return replace(found, order=f"{found.order} {always_quote(text)}")


async def require_fresh(s: Sitting, pick: Pick) -> None:
    if pick.stamp != _Walk(s, await _own_view(s), pick.front).start().stamp:
        raise moved_on()


async def _own_view(s: Sitting) -> Any:
    s.own_seat()
    s.require_running()
    if not isinstance(s.game, Campaign):
        raise moved_on()
    return await s.flow.view(s)


async def _resumed(s: Sitting, trail: Trail) -> "_Walk":
    view = await _own_view(s)
    fronts = s.campaign.fronts(view) if trail.front_tag else {}
    walk = _Walk(s, view, next((topic for topic in fronts if _tag(topic) == trail.front_tag), ""))
    if walk.start() != Trail(trail.stamp, trail.front_tag):
        raise moved_on()
    return walk


def _tag(front: str) -> str:
    return token(front)[:6] if front else ""


@dataclass(frozen=True, slots=True)
class _Walk:
    """One view's menus: all of them, or those of one live battle."""

    s: Sitting
    view: Any
    front: str = ""

    def start(self) -> Trail:
        path = [self.front] if self.front else []
        return Trail(self.s.game.stamp(self.view, path), _tag(self.front))

    def follow(self, trail: Trail) -> tuple[list[str], Choice | None]:
        """The path that a trail spells, and its last choice."""
        path, choice = [self.front] if self.front else [], None
        for step in trail.steps:
            choices = self.s.game.menu(self.view, path).choices
            if step >= len(choices):
                raise moved_on()
            choice = choices[step]
            path.append(choice.value)
        return path, choice

    def arrive(self, trail: Trail) -> Reply | Pick:
        path, choice = self.follow(trail)
        if choice is None or choice.order is None:
            return self.draw(trail, path=path)
        return Pick(choice.order, self.front, trail.stamp)

    def draw(self, trail: Trail, news: Sequence[Line] = (), path: Sequence[str] = ()) -> Reply:
        menu = self.s.game.menu(self.view, path or self.follow(trail)[0])
        controls = _choice_controls(menu.choices, trail)
        if trail.steps:
            back = replace(trail, steps=trail.steps[:-1], first_shown=0, control="back")
            controls.append(back.button("Back"))
        if len(menu.choices) > _PAGE:
            following = trail.first_shown + _PAGE
            first = following if following < len(menu.choices) else 0
            controls.append(replace(trail, first_shown=first, control="more").button("More…"))
        pictures = [self.s.illustration(self.view, menu.picture)] if menu.picture else []
        return Reply([*news, *paragraphs(menu.prompt)], controls, pictures)


def _choice_controls(choices: Sequence[Choice], trail: Trail) -> list[Control]:
    buttons = {
        index: Button(one.label, Action.ASK if one.asks else Action.TAP, str(trail.then(index)))
        for index, one in enumerate(choices[:_BUTTONS_AT_MOST])
    }
    brief = all(len(choice.label) <= _BUTTON_LABEL and not choice.detail for choice in choices)
    if brief and len(choices) <= _BUTTONS_AT_MOST:
        return [*buttons.values()]
    # A form must be the first answer to a tap, so a choice that asks is always a button.
    items = [Item(str(n), one.label, one.detail) for n, one in enumerate(choices) if not one.asks]
    shown = items[trail.first_shown : trail.first_shown + _PAGE]
    groups = [tuple(shown[first : first + MAX_ITEMS]) for first in range(0, len(shown), MAX_ITEMS)]
    selects = [
        Select(
            "Choose…" if len(groups) == 1 else f"{group[0].label} … {group[-1].label}",
            Action.TAP,
            group,
            str(replace(trail, control=str(number))),
        )
        for number, group in enumerate(groups)
    ]
    return [*selects, *(button for button in buttons.values() if button.action is Action.ASK)]
