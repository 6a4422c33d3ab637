"""What one shot does (rule 4): the die, plus all weapons, less all armour."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import inf

from campaigns.games.return_to_olympus.model.designs import COUNTERED_BY, Design, Equipment, Fitting
from campaigns.games.return_to_olympus.model.hulls import Die


@dataclass(frozen=True, slots=True)
class Modifier:
    weapons: int
    armor: int
    doubled: tuple[Fitting, ...]

    @property
    def net(self) -> int:
        return self.weapons - self.armor

    def damage(self, rolled: int) -> int:
        return max(0, rolled + self.net)

    def __str__(self) -> str:
        doubled = f" ({', '.join(map(str, self.doubled))} doubled)" if self.doubled else ""
        weapons = f", +{self.weapons} weapons" if self.weapons else ""
        return weapons + (f", −{self.armor} armour{doubled}" if self.armor else "")


@lru_cache(maxsize=1 << 14)
def modifier(attacker: Design, defender: Design, pods: bool = False) -> Modifier:
    """An armour counts double, once, if the attacker has its weapon in play (rule 3b)."""
    in_play = [w for w in attacker.weapons if pods or w.equipment is not Equipment.ASSAULT_PODS]
    countering = {COUNTERED_BY[weapon.equipment] for weapon in in_play}
    doubled = tuple(armor for armor in defender.armors if armor.equipment in countering)
    return Modifier(
        weapons=sum(weapon.rating for weapon in in_play),
        armor=defender.armor_points + sum(armor.rating for armor in doubled),
        doubled=doubled,
    )


def intercepts(defender: Design, attacker: Design) -> bool:
    """Whether doubled Interceptors exceed the Assault Pods (rule 3b)."""
    return 2 * defender.rating_of(Equipment.INTERCEPTORS) > attacker.rating_of(
        Equipment.ASSAULT_PODS
    )


@lru_cache(maxsize=1 << 10)
def damage_ways(die: Die, net: int) -> tuple[tuple[int, int], ...]:
    """Each possible damage, and how many of the equally likely rolls give it."""
    rolls = product(range(1, die.sides + 1), repeat=die.count)
    return tuple(Counter(max(0, sum(faces) + net) for faces in rolls).items())


@lru_cache(maxsize=1 << 10)
def mean_damage(die: Die, net: int) -> float:
    ways: int = die.sides**die.count
    return sum(damage * count for damage, count in damage_ways(die, net)) / ways


@lru_cache(maxsize=1 << 13)
def mean_shots(die: Die, net: int, hull: int) -> float:
    """How many shots it takes, on average, to destroy a ship."""
    if hull <= 0:
        return 0
    hits = [(damage, count) for damage, count in damage_ways(die, net) if damage]
    if not hits:
        return inf
    ways: int = die.sides**die.count
    later = sum(count * mean_shots(die, net, hull - damage) for damage, count in hits)
    return (ways + later) / sum(count for _, count in hits)
