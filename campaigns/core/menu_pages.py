"""A game's menus as pages of a desk. A path counts the choices that lead to its menu."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from campaigns.core.desk import (
    MAX_ITEMS,
    Buttons,
    Field,
    Note,
    Page,
    Part,
    Path,
    Pick,
    Question,
    Tap,
    Tone,
)
from campaigns.core.events import BOARD
from campaigns.core.menus import Choice, Menu, gone
from campaigns.core.orders.words import always_quote

_MOST_BUTTONS = 10
_LONGEST_BUTTON = 40
_MOST_LISTS = 3


@dataclass(frozen=True, slots=True)
class MenuPages:
    menu: Callable[[Sequence[str]], Menu]
    root: Path = ()
    after: Path = ()
    """Where an order leads."""
    deed: tuple[str, ...] = ()
    """What goes before each order."""

    def page(self, title: str, steps: Path) -> Page:
        back = (*self.root, *steps[:-1]) if steps else ()
        return Page(title, self.parts(self.follow(steps), steps), back)

    def follow(self, steps: Path) -> Menu:
        values: list[str] = []
        for step in steps:
            choices = self.menu(values).choices
            if not step.isdecimal() or int(step) >= len(choices) or choices[int(step)].order:
                raise gone()
            values.append(choices[int(step)].value)
        return self.menu(values)

    def parts(self, menu: Menu, steps: Path = ()) -> list[Part]:
        return [*heading(menu), *controls(self.taps(menu, steps))]

    def taps(self, menu: Menu, steps: Path = ()) -> list[tuple[Choice, Tap]]:
        return [(it, self._tap(it, (*steps, str(n)))) for n, it in enumerate(menu.choices)]

    def _tap(self, choice: Choice, steps: Path) -> Tap:
        if choice.order is None:
            return Tap(choice.label, (*self.root, *steps), detail=choice.detail)
        tap = Tap(choice.label, self.after, (*self.deed, choice.order), choice.detail)
        if not choice.asks:
            return tap
        form = Question(
            f"{choice.order}…",
            [Field("text", choice.asks.capitalize(), max_length=choice.longest_answer)],
            lambda it: replace(tap, orders=(f"{choice.order} {always_quote(it.one('text'))}",)),
        )
        return Tap(choice.label, form=form)


def heading(menu: Menu) -> list[Part]:
    return [menu.picture or BOARD, *map(Note, filter(None, menu.prompt.splitlines()))]


def controls(offered: Sequence[tuple[Choice, Tap]]) -> Iterator[Part]:
    listed = sorted((it for it in offered if not it[0].stands_out), key=lambda it: it[0].group)
    for group, run in groupby(listed, lambda it: it[0].group):
        taps = [tap for _, tap in run]
        is_brief = all(len(tap.label) <= _LONGEST_BUTTON and not tap.detail for tap in taps)
        if is_brief and len(taps) <= _MOST_BUTTONS and not group:
            yield Buttons(taps)
        else:
            yield from _lists(group or "Choose…", taps)
    yield Buttons([replace(tap, tone=Tone.MAIN) for choice, tap in offered if choice.stands_out])


def _lists(prompt: str, taps: Sequence[Tap]) -> list[Pick]:
    """Side by side, so that no choice costs more taps than another."""
    if not MAX_ITEMS < len(taps) <= MAX_ITEMS * _MOST_LISTS:
        return [Pick(prompt, taps)]
    shares = (taps[first : first + MAX_ITEMS] for first in range(0, len(taps), MAX_ITEMS))
    return [Pick(f"{share[0].label} … {share[-1].label}", share) for share in shares]
