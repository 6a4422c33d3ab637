"""Choosing an attack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import listing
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
    choices = [Choice("fire", "Attack", preview[0], str(attack))]
    everyone = _joined_by_all(fire, attack, able)
    if (more := len(everyone.units) - len(attack.units)) > 1:
        choices.append(Choice(_EVERYONE, f"Add all {more}", fire.preview(everyone)[0]))
    if len(path) - 2 < _MOST_ADDED_SINGLY:
        for other in _joiners(fire, attack, able):
            odds = fire.preview(_joined(attack, other.value))[0]
            choices.append(Choice(other.value, f"Add {other.label}", odds))
    prompt = "\n".join([f"Attack {target.label} with {listing(attack.units)}.", *preview])
    return Menu(prompt, choices, attack)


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
