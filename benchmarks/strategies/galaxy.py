"""A seat's view as the strategies read it. They share no code with the computer that they test."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import ceil
from typing import Any, NamedTuple

Json = dict[str, Any]


class Hull(NamedTuple):
    size: int
    mean_roll: float
    rating: int
    speed: float
    dock: int


HULLS = {
    "corvette": Hull(1, 2.5, 6, 0.5, 2),
    "frigate": Hull(2, 3.5, 8, 0.5, 2),
    "destroyer": Hull(3, 4.5, 12, 0.5, 3),
    "light-cruiser": Hull(4, 5, 16, 1, 3),
    "cruiser": Hull(5, 5.5, 20, 1, 4),
    "battlecruiser": Hull(6, 7, 26, 1.5, 5),
    "battleship": Hull(7, 9, 30, 2, 5),
    "dreadnaught": Hull(8, 11, 36, 2, 6),
}
COUNTERS = {
    "kinetics": "ablative",
    "lasers": "reflective-coating",
    "missiles": "point-defense",
    "particle-beams": "magnetic-shields",
    "electronic-warfare": "security-suite",
    "bombers": "interceptors",
}


def wealth(planet: Json) -> int:
    return sum(planet["resources"].values())


def size(ship: Json) -> int:
    return HULLS[ship["hull_class"]].size


class Galaxy:
    def __init__(self, view: Json) -> None:
        self.view, self.seat, self.turn = view, view["seat"], view["turn"]
        self.options, self.planets = view["options"], view["planets"]
        self.nation = view["nations"][self.seat]
        self.realm = [self.planets[name] for name in self.nation["planets"]]
        self.at = defaultdict(list)
        for ship in view["ships"].values():
            self.at[ship["at"]].append(ship)
        self._jumps: dict[str, dict[str, int]] = {}

    def jumps(self, start: str) -> dict[str, int]:
        if start not in self._jumps:
            found = self._jumps[start] = {start: 0}
            for here in (queue := [start]):
                for there in self.view["systems"][here]["gates"]:
                    if there not in found:
                        found[there] = found[here] + 1
                        queue.append(there)
        return self._jumps[start]

    def turns(self, ship: Json, planet: Json) -> int:
        place = ship["at"] or ship["jump"][1]
        system = self.planets[place]["system"] if place in self.planets else place
        time = self.jumps(planet["system"]).get(system, 99) * HULLS[ship["hull_class"]].speed
        return ceil(time + (ship["jump_time_left"] or 0) + 0.5)

    def at_war(self, nation: str | None) -> bool:
        return bool(self.nation["stances"].get(nation) == "war")

    def foreign(self, planet: Json) -> list[Json]:
        return [ship for ship in self.at[planet["name"]] if ship["nation"] != self.seat]

    def warships(self, nation: str) -> list[Json]:
        ships = (self.view["ships"][name] for name in self.view["nations"][nation]["ships"])
        return [ship for ship in ships if not ship["defense"]]

    def equipment_seen(self) -> Counter[str]:
        seen: Counter[str] = Counter()
        for ship in self.view["ships"].values():
            if ship["nation"] != self.seat and ship["design"]:
                weight = size(ship) * (3 if self.at_war(ship["nation"]) else 1)
                seen.update({name: weight * rating for name, rating in ship["design"]["fittings"]})
        return seen

    def fittings(self, ship: Json) -> dict[str, int]:
        """An unseen ship is taken to be like another of its class, or else half armour."""
        alike = (
            design
            for design in self.view["nations"][ship["nation"]]["known_designs"]
            if (design["hull_class"], design["defense"]) == (ship["hull_class"], ship["defense"])
        )
        if design := ship["design"] or next(alike, None):
            return dict(design["fittings"])
        half = HULLS[ship["hull_class"]].rating * (3 if ship["defense"] else 2) // 4
        return {"guns": half, "armour": half}

    def odds(self, ours: Iterable[Json], theirs: Iterable[Json]) -> float:
        """The ratio of the rounds that each side needs to destroy the other."""
        we, they = self._kinds(ours), self._kinds(theirs)
        return _rounds(they, we) / _rounds(we, they) if they else 99

    def _kinds(self, ships: Iterable[Json]) -> Counter[Any]:
        return Counter((it["hull_class"], tuple(self.fittings(it).items())) for it in ships)


def _rounds(firers: Counter[Any], targets: Counter[Any]) -> float:
    rounds = 0.0
    for (hull_class, fittings), count in targets.items():
        hull = 2 * HULLS[hull_class].size
        damage = sum(n * min(hull, _damage(*firer, dict(fittings))) for firer, n in firers.items())
        rounds += count * hull / max(damage, 0.001)
    return rounds


def _damage(hull_class: str, fittings: Iterable[tuple[str, int]], target: dict[str, int]) -> float:
    guns = {name: rating for name, rating in fittings if name in COUNTERS or name == "guns"}
    armor = sum(n for name, n in target.items() if name in COUNTERS.values() or name == "armour")
    doubled = sum(target.get(COUNTERS.get(name, ""), 0) for name in guns)
    net, mean = sum(guns.values()) - armor - doubled, HULLS[hull_class].mean_roll
    return mean + net if net >= 0 else max(0, 2 * mean - 1 + net) ** 2 / (4 * mean - 2)
