"""The desk's pages. The front page is whatever comes next: a draft, a unit to move, or a target."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Protocol

from campaigns.core.desk import (
    MAX_ITEMS,
    NOTES,
    Answers,
    Buttons,
    Field,
    Item,
    Jottings,
    Note,
    Page,
    Part,
    Path,
    Pencil,
    Pick,
    Question,
    Tap,
    Tone,
    named_by,
    token,
)
from campaigns.core.errors import Refusal, Unreadable
from campaigns.core.events import BOARD, Subject
from campaigns.core.menu_pages import MenuPages, controls, heading
from campaigns.core.menus import Choice, Menu, gone
from campaigns.core.names import counted, some
from campaigns.wargame.desk import drafts, notes
from campaigns.wargame.desk.drafts import Pencilled
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.markup import Markup, showing_offer
from campaigns.wargame.screens.moving import move_menu, moving

_UNIT, _AFTER, _FIRE, _END, _SEVERAL, _CHANGE = "unit", "after", "fire", "end", "several", "change"
_HEXES_AT_HAND = 3
_MOST_LINES = 14
_MOST_BUTTONS, _LONGEST_BUTTON = 7, 30
_SUGGEST = Tap("Suggest my moves", (), (Pencil.DRAFT, drafts.SUGGEST))


class Game(drafts.Playable, Protocol):
    def menu(self, view: Any, path: Sequence[str]) -> Menu: ...


class Desk:
    def __init__(self, game: Game, view: Any, jottings: Jottings, title: str) -> None:
        self._game, self._view, self._jottings, self._title = game, view, jottings, title
        self._hand = game.hand(view)

    def page(self, path: Path) -> Page:
        page = notes.page(self._jottings) if path == (NOTES,) else self._page(path)
        return notes.marked(page, self._jottings)

    def _page(self, path: Path) -> Page:
        if not path or path[0] == _AFTER:
            return self._draft_page() if self._draft else self._front(path[1:])
        if path[0].isdecimal():
            return self._menus().page(self._title, path)
        rooms: dict[str, Callable[[Path], Page]] = {
            _UNIT: self._unit_page,
            _FIRE: self._volley_page,
            _END: self._end_page,
            _SEVERAL: self._several_page,
            _CHANGE: self._change_page,
        }
        if path[0] not in rooms or not self._hand.is_in_play:
            raise gone()
        return rooms[path[0]](path[1:])

    def _menus(self, *start: str, root: Path = (), after: Path = ()) -> MenuPages:
        def menu(values: Sequence[str]) -> Menu:
            path = [*start, *values]
            return self._game.menu(self._view, path) if path else self._root

        return MenuPages(menu, root, after)

    @cached_property
    def _root(self) -> Menu:
        return self._game.menu(self._view, ())

    @cached_property
    def _offered(self) -> list[tuple[Choice, Tap]]:
        return self._menus().taps(self._root)

    @property
    def _ending(self) -> list[Tap]:
        return [tap for choice, tap in self._offered if choice.order == "done"]

    @cached_property
    def _unmoved(self) -> list[str]:
        return list(self._hand.unmoved()) if self._hand.is_in_play else []

    @cached_property
    def _movers(self) -> dict[str, Choice]:
        movement = self._hand.movement() if self._hand.is_in_play else None
        return {it.value: it for it in movement.movers()} if movement else {}

    # The front page

    def _front(self, last: Path) -> Page:
        """`last` names the unit that has just moved, or been passed over."""
        if unit := self._next_unit(last):
            return self._unit_page((token(unit),))
        volleys = self._hand.volleys() if self._hand.is_in_play else None
        parts = heading(self._root)
        if volleys:
            parts += controls(MenuPages(volleys.menu, (_FIRE,)).taps(volleys.menu(())))
        is_busy = bool(volleys or self._movers)
        return Page(self._title, [*parts, *self._the_rest(is_busy, bool(volleys))])

    def _next_unit(self, last: Path) -> str:
        roll_call = self._hand.roll_call()
        order = [*(it for it in self._unmoved if it not in roll_call), *roll_call]
        passed = next((n for n, it in enumerate(order, 1) if (token(it),) == last), 0)
        return next((unit for unit in order[passed:] if unit in self._unmoved), "")

    def _the_rest(self, is_busy: bool, can_fire: bool = False, *first: Tap) -> Iterator[Part]:
        """What the root menu offers besides. What ends the phase comes last, and alone."""
        others = [
            it for it in self._offered if it[0].order != "done" and it[0].value not in self._movers
        ]
        if is_busy:
            units = [
                Tap(it.label, (_UNIT, token(it.value)), detail=it.detail)
                for it in self._movers.values()
            ]
            yield Pick(
                "Another unit, or another order…" if units else "Another order…",
                [*units, *(tap for _, tap in others)],
            )
        elif len(others) <= _MOST_BUTTONS and all(
            len(it.label) <= _LONGEST_BUTTON for it, _ in others
        ):
            yield from (
                Note(it.detail, f"{it.label}:", is_small=True)
                for it, _ in others
                if it.order and it.detail
            )
            yield Buttons([tap for _, tap in others])
        else:
            yield from controls(others)
        yield Buttons([*first, *([_SUGGEST] if self._hand.is_in_play else [])])
        if self._hand.is_in_play and not self._ending:
            yield from self._what_must_come_first()
        is_early = bool(self._unmoved) or can_fire
        for tap in self._ending:
            if tap.detail:
                yield Note(tap.detail, f"{tap.label}:", is_small=True)
            yield Buttons(
                [Tap(f"{tap.label}…", (_END,)) if is_early else replace(tap, tone=Tone.MAIN)]
            )

    def _what_must_come_first(self) -> Iterator[Note]:
        try:
            self._game.parse("done").vet(self._view)
        except Refusal as refusal:
            yield Note(str(refusal), "Before the phase can end:", is_small=True)

    def _end_page(self, _: Path) -> Page:
        left = f"{some(self._unmoved)} yet to move." if self._unmoved else "You can still attack."
        taps = [replace(tap, tone=Tone.DANGER) for tap in self._ending]
        return Page("End the phase?", [Note(left), Buttons(taps)])

    # Moving and firing

    def _unit_page(self, path: Path) -> Page:
        unit = named_by(path[0] if path else "", self._movers)
        pages = self._menus(unit, root=(_UNIT, path[0]), after=(_AFTER, path[0]))
        if path[1:]:
            return pages.page(self._title, path[1:])
        menu = pages.menu(())
        at_hand = [
            Tap(str(hex), pages.after, (moving(unit, hex),)) for hex in self._likely_hexes(unit)
        ]
        several = [Tap("Move several…", (_SEVERAL,))] if self._unmoved[1:] else []
        rest = self._the_rest(True, False, Tap("Skip it", pages.after), *several)
        parts = [*heading(menu), Buttons(at_hand), *controls(pages.taps(menu)), *rest]
        return Page(f"{self._title}: {len(self._unmoved)} yet to move", parts)

    def _likely_hexes(self, unit: str) -> list[Hex]:
        """The few that are nearest to a landmark, and the one that is farthest from all."""
        landmarks = list(self._hand.landmarks())
        hexes = self._hand.quiet_hexes(unit) if landmarks else []
        hexes.sort(key=lambda hex: min(map(hex.distance, landmarks)))
        return list(dict.fromkeys([*hexes[:_HEXES_AT_HAND], *hexes[-1:]]))

    def _volley_page(self, steps: Path) -> Page:
        if not (steps and (volleys := self._hand.volleys())):
            raise gone()
        page = MenuPages(volleys.menu, (_FIRE,)).page(self._title, steps)
        return page if steps[1:] else replace(page, back=())

    def _several_page(self, _: Path) -> Page:
        landmarks = [*self._hand.landmarks().items()][:MAX_ITEMS]
        if not self._unmoved:
            raise gone()
        goals = [
            Tap(f"{hex}: {name}", (), (Pencil.DRAFT, drafts.TOWARDS, str(hex)))
            for hex, name in landmarks
        ]
        units = tuple(Item(it, self._movers[it].label) for it in self._unmoved[:MAX_ITEMS])
        places = tuple(Item(str(hex), f"{hex}: {name}") for hex, name in landmarks)
        fields = [
            Field("units", "Which units, if not all", units, len(units), required=False),
            *([Field("landmark", "Towards", places, required=False)] if places else []),
            Field("hex", "Or towards the hex", max_length=4, required=False),
        ]
        parts: list[Part] = [
            Markup(hexes=tuple(hex for hex, _ in landmarks)),
            Note("Each goes as near as it can without a risk. You see it drawn before it counts."),
            Pick(f"All {len(self._unmoved)} towards…", goals),
            Buttons(
                [
                    Tap(
                        "Choose the units or the hex",
                        form=Question("Move several", fields, _towards),
                    )
                ]
            ),
        ]
        return Page("Move several", parts)

    # The draft

    @cached_property
    def _draft(self) -> list[Pencilled]:
        return drafts.pencilled(self._game, self._view, self._jottings.draft)

    def _drawn(self, draft: Sequence[Pencilled], over: Subject = BOARD) -> Markup:
        moves = (replace(arrow, label=it.mover[:4]) for it in draft for arrow in it.moves)
        attacks = (arrow for it in draft for arrow in it.attacks)
        return replace(Markup.of(over), moves=tuple(moves), attacks=tuple(attacks))

    def _draft_page(self) -> Page:
        volleys, movement = self._hand.volleys(), self._hand.movement()

        def outlook(it: Pencilled) -> str:
            if volleys:
                return volleys.odds(it.order)
            hazards = movement.hazards(it.mover) if movement and it.mover in self._movers else {}
            return hazards.get(it.moves[0].end, "") if it.moves else ""

        changes = [
            Tap(it.order, (_CHANGE, str(n)), detail=outlook(it)) for n, it in enumerate(self._draft)
        ]
        told = [Note(tap.detail, f"{tap.label}:") for tap in changes if tap.detail][:_MOST_LINES]
        plain = [tap.label.removeprefix("move ") for tap in changes if not tap.detail]
        rolls = bool(told) or any(it.rolls for it in self._draft)
        accept = Tap(
            "Accept, and roll" if rolls else "Accept", (), (Pencil.ACCEPT,), tone=Tone.MAIN
        )
        kept = {it.order for it in self._draft}
        lost = [order for order in self._jottings.draft if order not in kept]
        parts: list[Part] = [
            self._drawn(self._draft),
            *([Note(f"{some(lost)}.", "⚠️ No longer possible:")] if lost else []),
            *([Note(f"{some(plain, 2 * _MOST_LINES)}.")] if plain else []),
            *told,
            Pick("Change or strike…", changes),
            Buttons([Tap("Drop the draft", (), (Pencil.DRAFT, drafts.DROP)), accept]),
        ]
        return Page(f"A draft of {counted(len(self._draft), 'order')}", parts)

    def _change_page(self, path: Path) -> Page:
        if not (path and path[0].isdecimal() and int(path[0]) < len(self._draft)):
            raise gone()
        changed = self._draft[place := int(path[0])]
        strike = Buttons([Tap("Strike it", (), (Pencil.DRAFT, drafts.STRIKE, path[0]))])
        movement = self._game.hand(
            drafts.without(self._game, self._view, self._draft, place)
        ).movement()
        if not movement or changed.mover not in (it.value for it in movement.movers()):
            return Page(changed.order, [self._drawn([changed]), strike])

        def menu(values: Sequence[str]) -> Menu:
            found = showing_offer(move_menu(movement, [changed.mover, *values]))
            offer = replace(Markup.of(found.picture or BOARD), over=BOARD)
            return replace(found, picture=self._drawn([changed], offer))

        pages = MenuPages(menu, (_CHANGE, path[0]), (), (Pencil.DRAFT, drafts.SWAP, path[0]))
        page = pages.page(changed.order, path[1:])
        return replace(page, parts=[*page.parts, strike])


def _towards(answers: Answers) -> Tap:
    if not (goal := answers.one("hex") or answers.one("landmark")):
        raise Unreadable("Choose a place for them to go towards.")
    return Tap("", (), (Pencil.DRAFT, drafts.TOWARDS, goal, *answers.get("units", ())))
