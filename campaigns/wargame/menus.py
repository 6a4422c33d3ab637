"""Moving and attacking by tapping, and by autocomplete.

A game's root menu lists `Movement.movers` or `Fire.attackers`, its own choices, and `done`.
Any path that starts with a unit then goes to `move_menu` or `attack_menu`. Their pictures are
`Subject("unit", ID)` and `Subject("attack", "TARGET with ID ...")`, which `read_attack` reads.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Protocol

from campaigns.core.errors import Stale
from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted, fold, listing, lookup, shorten
from campaigns.core.orders.words import Words
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.orders import Attack, Done, Move

_LONGEST_LIST = 50
_LONGEST_LABEL = 100
_MOST_ADDED_SINGLY = 16
_EVERYONE = "*"

Dilemmas = Callable[[str], Mapping[Hex, Dilemma]]
"""For a unit, those of its destinations to which the mover must choose the way."""


class Movement(Protocol):
    """What one view's seat may move now."""

    def movers(self) -> Sequence[Choice]:
        """Each value is a unit's id."""

    def destinations(self, unit: str) -> Mapping[Hex, str]:
        """Each hex that the unit may end in, with a few words on its terrain, cost or risk."""


class Fire(Protocol):
    """What one view's seat may attack now."""

    def attackers(self) -> Sequence[Choice]:
        """Those with a target. Each value is one word that may follow `with`."""

    def targets(self, attacker: str) -> Sequence[Choice]:
        """Each value is an `Attack.target`."""

    def may_join(self, attack: Attack, attacker: str) -> bool:
        """Whether this attacker, which has the same target, may add its fire to the others'."""

    def preview(self, attack: Attack) -> Sequence[str]:
        """The strengths and odds in the first line; then modifiers, and each result's chance."""


def done(label: str = "End the phase", detail: str = "") -> Choice:
    return Choice("done", label, detail, order=str(Done()))


def move_menu(
    movement: Movement,
    path: Sequence[str],
    extras: Sequence[Choice] = (),
    dilemmas: Dilemmas = lambda unit: {},
) -> Menu:
    """The hexes for the unit `path[0]`, after any `extras`. Very many are sorted into columns."""
    unit = _chosen(path[0], movement.movers())
    hexes = sorted(movement.destinations(unit.value).items())
    picture = Subject("unit", unit.value)
    asked = {str(hex): dilemma for hex, dilemma in dilemmas(unit.value).items()}
    if len(path) > 1 and is_hex(path[-1]):
        if path[-1] not in asked:
            raise _stale()
        return Menu(asked[path[-1]].reason, _ways(asked[path[-1]]), picture)
    if len(path) > 1:
        hexes = [(hex, note) for hex, note in hexes if f"{hex.column:02}" == path[1]]
        extras = ()
    elif len(hexes) > _LONGEST_LIST:
        columns = [
            _column([hex for hex, _ in found])
            for _, found in groupby(hexes, key=lambda entry: entry[0].column)
        ]
        return Menu(f"{unit.label}: to which column?", [*extras, *columns], picture)
    moves = [
        Choice(str(hex), f"{hex}…", _fitted(note))
        if str(hex) in asked
        else Choice(str(hex), str(hex), _fitted(note), str(Move(unit.value, (hex,))))
        for hex, note in hexes
    ]
    return Menu(f"{unit.label}: where to?", [*extras, *moves], picture)


def attack_menu(fire: Fire, path: Sequence[str], extras: Sequence[Choice] = ()) -> Menu:
    """The path is an attacker, a target, then more attackers. `extras` precede the targets."""
    first = _chosen(path[0], fire.attackers())
    targets = fire.targets(first.value)
    if len(path) == 1:
        return Menu(f"{first.label}: at what?", [*extras, *targets], Subject("unit", first.value))
    target = _chosen(path[1], targets)
    able = _able(fire, target.value)
    attack = Attack(target.value, (first.value,))
    for value in path[2:]:
        if value == _EVERYONE:
            attack = _joined_by_all(fire, attack, able)
        else:
            attack = _joined(attack, _chosen(value, _joiners(fire, attack, able)).value)
    preview = fire.preview(attack)
    choices = [Choice("fire", "Attack", _fitted(preview[0]), str(attack))]
    everyone = _joined_by_all(fire, attack, able)
    if (more := len(everyone.units) - len(attack.units)) > 1:
        choices.append(Choice(_EVERYONE, f"Add all {more}", _fitted(fire.preview(everyone)[0])))
    if len(path) - 2 < _MOST_ADDED_SINGLY:
        for other in _joiners(fire, attack, able):
            odds = fire.preview(_joined(attack, other.value))[0]
            choices.append(Choice(other.value, _fitted(f"Add {other.label}"), _fitted(odds)))
    prompt = "\n".join([f"Attack {target.label} with {listing(attack.units)}.", *preview])
    return Menu(prompt, choices, Subject("attack", str(attack).removeprefix("attack ")))


def read_attack(subject: Subject) -> Attack:
    """The attack that a menu's picture is to show."""
    return Attack.read(Words(subject.name))


def complete_move(
    movement: Movement, words: Sequence[str], dilemmas: Dilemmas = lambda unit: {}
) -> Sequence[Choice]:
    """What may follow `move` and these words."""
    movers = movement.movers()
    if not words:
        return movers
    unit = lookup(words[0], (mover.value for mover in movers))
    if unit is None or [fold(word) for word in words[1:]] not in ([], ["to"]):
        return []
    asked, choices = dilemmas(unit), []
    for hex, note in sorted(movement.destinations(unit).items()):
        if hex not in asked:
            choices.append(Choice(str(hex), str(hex), _fitted(note)))
        else:
            choices += _spelt_paths(hex, asked[hex])
    return choices


def complete_attack(fire: Fire, words: Sequence[str]) -> Sequence[Choice]:
    """What may follow `attack` and these words."""
    targets = {
        target.value: replace(target, detail="")
        for attacker in fire.attackers()
        for target in fire.targets(attacker.value)
    }
    if not words:
        return list(targets.values())
    folded = [fold(word) for word in words]
    joint = folded.index("with") if "with" in folded else len(words)
    if (target := lookup(" ".join(words[:joint]), targets)) is None:
        return []
    if joint == len(words):
        return [Choice("with", "with")]
    able = _able(fire, target)
    attack = Attack(target, ())
    for typed in words[joint + 1 :]:
        if (unit := lookup(typed, (it.value for it in _joiners(fire, attack, able)))) is None:
            return []
        attack = _joined(attack, unit)
    return [
        replace(other, detail=_fitted(fire.preview(_joined(attack, other.value))[0]))
        for other in _joiners(fire, attack, able)
    ]


def _chosen(value: str, choices: Sequence[Choice]) -> Choice:
    for choice in choices:
        if choice.value == value:
            return choice
    raise _stale()


def _stale() -> Stale:
    return Stale("That choice is no longer open. Start again from the menu.")


def _ways(dilemma: Dilemma) -> list[Choice]:
    return [
        Choice(f"+{n}", _fitted(f"{it.label}: {_path_in(it.order)}"), _fitted(it.detail), it.order)
        for n, it in enumerate(dilemma.options)
    ]


def _spelt_paths(hex: Hex, dilemma: Dilemma) -> list[Choice]:
    """Autocomplete shows no detail, so the label holds the warning."""
    return [
        Choice(path, _fitted(f"{hex}: {it.summary}, by {path}"))
        for it in dilemma.options
        if len(path := _path_in(it.order)) <= _LONGEST_LABEL
    ]


def _path_in(move: str) -> str:
    return " ".join(Words(move).rest()[2:])


def _column(hexes: Sequence[Hex]) -> Choice:
    column = f"{hexes[0].column:02}"
    span = f"{counted(len(hexes), 'hex', 'hexes')}, {hexes[0]} to {hexes[-1]}"
    return Choice(column, f"Column {column}", span if len(hexes) > 1 else str(hexes[0]))


def _able(fire: Fire, target: str) -> list[Choice]:
    return [
        attacker
        for attacker in fire.attackers()
        if any(choice.value == target for choice in fire.targets(attacker.value))
    ]


def _joiners(fire: Fire, attack: Attack, able: Sequence[Choice]) -> list[Choice]:
    return [
        other
        for other in able
        if other.value not in attack.units
        and (not attack.units or fire.may_join(attack, other.value))
    ]


def _joined(attack: Attack, unit: str) -> Attack:
    return Attack(attack.target, (*attack.units, unit))


def _joined_by_all(fire: Fire, attack: Attack, able: Sequence[Choice]) -> Attack:
    for other in able:
        if _joiners(fire, attack, [other]):
            attack = _joined(attack, other.value)
    return attack


def _fitted(text: str) -> str:
    return shorten(text, _LONGEST_LABEL)
