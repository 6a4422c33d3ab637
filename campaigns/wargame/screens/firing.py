"""Choosing an attack."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu, chosen
from campaigns.core.names import listing, some
from campaigns.core.orders.blanks import Offer
from campaigns.core.orders.words import quote
from campaigns.wargame.screens.picking import picked

_MOST_ADDED_SINGLY = 16
_EVERYONE = "*"


@dataclass(frozen=True, slots=True, kw_only=True)
class Aim(Subject):
    """An attack that is being considered, which is also what its menu's picture shows."""

    kind: str = "attack"
    target: str
    """A unit or a hex, or several words such as `O1 treads`."""
    units: tuple[str, ...]

    def __str__(self) -> str:
        target = (quote(word, ["with"]) for word in self.target.split(" "))
        units = (quote(unit, ["and"]) for unit in self.units)
        return " ".join(["attack", *target, "with", *units])


class Fire(Protocol):
    """What one view's seat may attack now."""

    def attackers(self) -> Sequence[Choice]:
        """Those with a target. Each value is one word that may follow `with`."""

    def targets(self, attacker: str) -> Sequence[Choice]:
        """Each value is an `Aim.target`."""

    def may_join(self, attack: Aim, attacker: str) -> bool:
        """Whether this attacker, which has the same target, may add its fire to the others'."""

    def preview(self, attack: Aim) -> Sequence[str]:
        """The strengths and odds in the first line; then modifiers, and each result's chance."""


def attack_menu(fire: Fire, path: Sequence[str], extras: Sequence[Choice] = ()) -> Menu:
    """The path is an attacker, a target, then more attackers. `extras` precede the targets."""
    first = picked(path[0], fire.attackers())
    targets = fire.targets(first.value)
    if len(path) == 1:
        return Menu(f"{first.label}: at what?", [*extras, *targets], Subject("unit", first.value))
    target = picked(path[1], targets)
    able = _able(fire, target.value)
    attack = Aim(target=target.value, units=(first.value,))
    for value in path[2:]:
        if value == _EVERYONE:
            attack = _joined_by_all(fire, attack, able)
        else:
            attack = _joined(attack, picked(value, _joiners(fire, attack, able)).value)
    preview = fire.preview(attack)
    choices = [Choice("fire", "Attack", preview[0], str(attack), stands_out=True)]
    everyone = _joined_by_all(fire, attack, able)
    if (more := len(everyone.units) - len(attack.units)) > 1:
        choices.append(Choice(_EVERYONE, f"Add all {more}", fire.preview(everyone)[0]))
    if len(path) - 2 < _MOST_ADDED_SINGLY:
        for other in _joiners(fire, attack, able):
            odds = fire.preview(_joined(attack, other.value))[0]
            choices.append(Choice(other.value, f"Add {other.label}", odds))
    prompt = "\n".join([f"Attack {target.label} with {listing(attack.units)}.", *preview])
    return Menu(prompt, choices, attack)


class Volleys:
    """Each target, with everything that bears on it. A path is a target, then attackers to swap."""

    def __init__(self, fire: Fire, is_worth_listing: Callable[[str], bool] = bool) -> None:
        self._fire = fire
        self._targets: dict[str, Choice] = {}
        self._able: dict[str, list[Choice]] = {}
        for attacker in fire.attackers():
            for target in fire.targets(attacker.value):
                if is_worth_listing(target.value):
                    self._targets.setdefault(target.value, target)
                    self._able.setdefault(target.value, []).append(attacker)

    def __bool__(self) -> bool:
        return bool(self._targets)

    def menu(self, path: Sequence[str]) -> Menu:
        if not path:
            return Menu("", [self._choice(target) for target in self._targets.values()])
        target, attack = chosen(self._targets, path[0]), self._by_all(path[0])
        able = {it.value: it for it in self._able[target.value]}
        for unit in (chosen(able, value).value for value in path[1:]):
            attack = _without(attack, unit) if unit in attack.units else _joined(attack, unit)
        preview = self._fire.preview(attack)
        choices = [Choice("fire", "Attack", order=str(attack), stands_out=True)]
        if len(path) <= _MOST_ADDED_SINGLY:
            choices += self._adjustments(attack, able)
        prompt = "\n".join([f"Attack {target.label} with {listing(attack.units)}.", *preview])
        return Menu(prompt, choices, attack)

    def odds(self, order: str) -> str:
        """Of a drafted attack, as things stand."""
        target, _, units = order.removeprefix("attack ").partition(" with ")
        attack = Aim(target=target, units=tuple(units.split()))
        able = {it.value for it in self._able.get(target, ())}
        return self._fire.preview(attack)[0] if able and able.issuperset(attack.units) else ""

    def _by_all(self, target: str) -> Aim:
        return _joined_by_all(self._fire, Aim(target=target, units=()), self._able[target])

    def _choice(self, target: Choice) -> Choice:
        attack = self._by_all(target.value)
        odds = f"{some(attack.units)}: {self._fire.preview(attack)[0]}"
        return Choice(target.value, target.label, odds, group="Attack with all that bears…")

    def _adjustments(self, attack: Aim, able: Mapping[str, Choice]) -> Iterator[Choice]:
        changes = [
            (it, "Add", _joined(attack, it.value))
            for it in _joiners(self._fire, attack, [*able.values()])
        ]
        changes += [(able[it], "Leave out", _without(attack, it)) for it in attack.units]
        for unit, verb, changed in changes:
            if changed.units:
                odds = self._fire.preview(changed)[0]
                yield Choice(unit.value, f"{verb} {unit.label}", odds, group="Change who fires…")


def _without(attack: Aim, unit: str) -> Aim:
    return Aim(target=attack.target, units=tuple(it for it in attack.units if it != unit))


def target_offers(fire: Fire) -> list[Offer]:
    targets = (target for it in fire.attackers() for target in fire.targets(it.value))
    return list({it.value: Offer(it.value, it.label) for it in targets}.values())


def attacker_offers(fire: Fire, target: str, units: tuple[str, ...]) -> Iterator[Offer]:
    """Who may add their fire to these units'."""
    attack = Aim(target=target, units=units)
    for other in _joiners(fire, attack, _able(fire, target)):
        yield Offer(other.value, other.label, fire.preview(_joined(attack, other.value))[0])


def _able(fire: Fire, target: str) -> list[Choice]:
    return [
        attacker
        for attacker in fire.attackers()
        if any(choice.value == target for choice in fire.targets(attacker.value))
    ]


def _joiners(fire: Fire, attack: Aim, able: Sequence[Choice]) -> list[Choice]:
    return [
        other
        for other in able
        if other.value not in attack.units
        and (not attack.units or fire.may_join(attack, other.value))
    ]


def _joined(attack: Aim, unit: str) -> Aim:
    return Aim(target=attack.target, units=(*attack.units, unit))


def _joined_by_all(fire: Fire, attack: Aim, able: Sequence[Choice]) -> Aim:
    for other in able:
        if _joiners(fire, attack, [other]):
            attack = _joined(attack, other.value)
    return attack
