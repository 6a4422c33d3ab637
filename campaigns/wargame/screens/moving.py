"""Choosing where a unit goes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from campaigns.core.events import Subject
from campaigns.core.menus import LONGEST_LABEL, Choice, Menu, chosen
from campaigns.core.orders.blanks import Offer
from campaigns.core.orders.words import Words, quote
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.screens.picking import hex_choices, is_long, picked

OTHER_ORDERS = "Do something else with it…"
_AT_A_RISK = "Assault, or take a risk…"


class Movement(Protocol):
    """What one view's seat may move now."""

    def movers(self) -> Sequence[Choice]:
        """Each value is a unit's id."""

    def destinations(self, unit: str) -> Mapping[Hex, str]:
        """Each hex that the unit may end in, with a few words on its terrain, cost or risk."""

    def hazards(self, unit: str) -> Mapping[Hex, str]:
        """Those of them at which a die may be rolled or a secret lost, with what to expect."""

    def dilemmas(self, unit: str) -> Mapping[Hex, Dilemma]:
        """Those of them to which the mover must choose the way."""


def move_menu(
    movement: Movement,
    path: Sequence[str],
    extras: Sequence[Choice] = (),
    ending: str = "",
) -> Menu:
    """The hexes for the unit `path[0]`, after any `extras`. Each order closes with `ending`."""
    unit, rest = picked(path[0], movement.movers()), path[1:]
    notes, asked = movement.destinations(unit.value), movement.dilemmas(unit.value)
    picture = Subject("unit", unit.value)
    hazards = movement.hazards(unit.value)
    if rest and is_hex(rest[-1]):
        hex = Hex.parse(rest[-1])
        if hex in asked:
            return Menu(asked[hex].reason, _ways(asked[hex]), picture)
        go = Choice(
            str(hex), f"Go to {hex}", order=moving(unit.value, hex, ending), stands_out=True
        )
        return Menu(f"{unit.label} to {hex}: {chosen(hazards, hex)}", [go], picture)

    def choice(hex: Hex) -> Choice:
        if hex in asked or hex in hazards:
            return Choice(str(hex), f"{hex}…", notes[hex], group=_AT_A_RISK)
        return Choice(str(hex), str(hex), notes[hex], moving(unit.value, hex, ending))

    hexes = sorted(notes)
    question = "to which column?" if is_long(hexes) and not rest else "where to?"
    others = [] if rest else [replace(it, group=OTHER_ORDERS) for it in extras]
    choices = [*others, *hex_choices(hexes, rest, choice)]
    return Menu(f"{unit.label}: {question}", choices, picture)


def moving(unit: str, hex: Hex, ending: str = "") -> str:
    return f"move {quote(unit)} {hex} {ending}".rstrip()


def mover_offers(movement: Movement) -> Iterator[Offer]:
    return (Offer(it.value, it.label, it.detail) for it in movement.movers())


def path_offers(movement: Movement, unit: str) -> Iterator[Offer]:
    """Autocomplete shows no detail, so the label of a way that is spelt out holds its warning."""
    asked = movement.dilemmas(unit)
    for hex, note in sorted(movement.destinations(unit).items()):
        if hex not in asked:
            yield Offer((hex,), detail=note)
            continue
        for way in asked[hex].options:
            if len(spelt := _path_in(way.order)) <= LONGEST_LABEL:
                hexes = tuple(Hex.parse(word) for word in spelt.split() if is_hex(word))
                yield Offer(hexes, f"{hex}: {way.summary}, by {spelt}")


def _ways(dilemma: Dilemma) -> list[Choice]:
    return [
        Choice(f"+{n}", f"{it.label}: {_path_in(it.order)}", it.detail, it.order)
        for n, it in enumerate(dilemma.options)
    ]


def _path_in(move: str) -> str:
    return " ".join(Words(move).rest()[2:])
