"""The steps from which each strategy makes its turn. Each takes only idle ships and spare stock."""

from collections.abc import Callable, Sequence

from galaxy import COUNTERS, HULLS, Galaxy, Json, size, wealth

LARGEST_NAVY = 120


class Planner(Galaxy):
    def __init__(self, view: Json) -> None:
        super().__init__(view)
        self.lines: list[str] = []
        self.secrets = self.nation["secrets"]
        self.stock = dict(self.secrets["stock"])
        self.income = sum(self.nation["output"].values())
        self.queue = self.secrets["queue"]
        self.outlay = 0
        for work in self.queue:
            if work["kind"] == "construction" and not self.planets[work["planet"]]["besieged"]:
                price = work["price"]
                self._pay(price["fixed"]["metals"], price["fixed"]["volatiles"], price["either"])
                self.outlay += sum(price["fixed"].values()) + price["either"]
        docked = {work["ship"] for work in self.queue if work["kind"] != "upgrade"}
        self.idle = [ship for ship in self.warships(self.seat) if ship["name"] not in docked]
        self.truce_left = self.options["truce"] + 1 - self.turn
        self.turns_left = (self.options["victory"]["last_turn"] or 999) - self.turn + 1

    def _pay(self, metals: int, volatiles: int, either: int = 0) -> bool:
        left = {
            "metals": self.stock["metals"] - metals,
            "volatiles": self.stock["volatiles"] - volatiles,
        }
        if min(left.values()) < 0 or sum(left.values()) < either:
            return False
        larger, smaller = sorted(left, key=left.__getitem__, reverse=True)
        share = min(either, left[larger])
        self.stock = {larger: left[larger] - share, smaller: left[smaller] - (either - share)}
        return True

    def _pay_times(self, planet: Json, times: int) -> bool:
        return self._pay(*(times * planet["resources"][it] for it in ("metals", "volatiles")))

    def send(self, ships: Sequence[Json], place: str, *, siege: bool = False) -> None:
        self.idle = [ship for ship in self.idle if ship not in ships]
        for speed in sorted({HULLS[ship["hull_class"]].speed for ship in ships}):
            names = [f'"{it["name"]}"' for it in ships if HULLS[it["hull_class"]].speed == speed]
            for first in range(0, len(names), 30):
                party = ", ".join(names[first : first + 30])
                self.lines.append(f'move {party} to "{place}"' + " siege" * siege)

    # The economy

    def settle(self, settlers: int) -> None:
        free = [planet for planet in self.planets.values() if not planet["owner"]]
        for planet in sorted(free, key=wealth, reverse=True):
            if here := [ship for ship in self.idle if ship["at"] == planet["name"]]:
                free.remove(planet)
                self.send([settler := min(here, key=size)], planet["name"])
                if self._pay_times(planet, 2):
                    self.lines.append(f'colonize "{planet["name"]}" with "{settler["name"]}"')
                settlers -= 1
        free = [planet for planet in free if not self.foreign(planet)]
        for ship in [ship for ship in self.idle if size(ship) == 1][: max(0, settlers)]:
            if goal := max(
                free, key=lambda it: wealth(it) / self.turns(ship, it) ** 1.2, default=None
            ):
                free.remove(goal)
                self.send([ship], goal["name"])
                settlers -= 1
        self.build("corvette", 0, 0, most=min(settlers, len(free)))

    def develop(self, highest: int = 6) -> None:
        richest = sorted(self.realm, key=wealth, reverse=True)
        limits = dict(zip((planet["name"] for planet in richest), (6, 5), strict=False))
        for planet in sorted(richest, key=lambda planet: planet["skydock"]):
            may = planet["skydock"] < min(highest, limits.get(planet["name"], 4))
            times = planet["skydock"] * self.options["upgrade_cost"]
            if may and not planet["besieged"] and self._pay_times(planet, times):
                self.lines.append(f'upgrade "{planet["name"]}"')

    @property
    def is_developed(self) -> bool:
        return all(planet["skydock"] >= 4 or planet["besieged"] for planet in self.realm)

    def build(
        self,
        hull_class: str,
        armor: int,
        weapons: int,
        *,
        most: int = 50,
        share: float = 1,
        defense_at: Json | None = None,
        counter: bool = False,
    ) -> int:
        """At most `share` of the income goes on ships that take more than a turn."""
        hull = HULLS[hull_class]
        yards = [defense_at] if defense_at else self.realm
        yards = [it for it in yards if it["skydock"] >= hull.dock and not it["besieged"]]
        if self.options["armor_cap"] == "half":
            spare = max(0, armor - hull.rating * (3 if defense_at else 2) // 4)
            armor, weapons = armor - spare, weapons + spare
        most = min(most, LARGEST_NAVY - len(self.nation["ships"]) - len(self.queue))
        price, copies = armor + weapons + hull.size, 0
        means = share * (self.income + sum(self.stock.values()) / hull.size)
        while (
            yards and copies < most and self.outlay + price <= means and hull.size < self.turns_left
        ):
            if not self._pay(armor, weapons, hull.size):
                break
            copies, self.outlay = copies + 1, self.outlay + price
        if copies:
            kind = hull_class + " defense" * bool(defense_at)
            name = f"Mark {hull.size}.{armor}.{weapons}" + "D" * bool(defense_at)
            yard = max(yards, key=lambda it: (not self.foreign(it), wealth(it)))
            self.lines.append(f'design "{name}" {kind} {self._loadout(armor, weapons, counter)}')
            self.lines.append(f'build {copies} "{name}" at "{yard["name"]}"')
        return copies

    def _loadout(self, armor: int, weapons: int, counter: bool) -> str:
        guns, plates = list(COUNTERS), list(COUNTERS)
        if counter:
            seen = self.equipment_seen()
            guns.sort(key=lambda gun: seen[COUNTERS[gun]])
            plates.sort(key=lambda gun: -seen[gun])
        return " ".join(
            f"{name} {min(5, left)}"
            for names, points in ((guns, weapons), (map(COUNTERS.get, plates), armor))
            for name, left in zip(names, range(points, 0, -5), strict=False)
        )

    def defenses(self, planet: Json) -> list[int]:
        """The class numbers of those that it has or is building."""
        here = (it for it in self.queue if it["planet"] == planet["name"] and "design" in it)
        return [
            size(it)
            for it in (*self.at[planet["name"]], *(it["design"] for it in here))
            if it["defense"]
        ]

    def post_lookouts(self, *, counter: bool = False) -> None:
        for planet in self.realm:
            if self.truce_left <= 1 and not self.defenses(planet):
                self.build("corvette", 7, 2, most=1, defense_at=planet, counter=counter)

    # War

    def rivals(self) -> list[str]:
        return [
            n for n, it in self.view["nations"].items() if n != self.seat and not it["eliminated"]
        ]

    def declare(self, wanted: Callable[[str], bool]) -> None:
        for nation in self.rivals() if self.truce_left <= 0 else ():
            if not self.at_war(nation) and wanted(nation):
                self.lines.append(f'war "{nation}"')
                if not self.options["war_notice"]:
                    self.nation["stances"][nation] = "war"

    def declare_on_the_weakest(self, odds: float) -> None:
        navy = self.warships(self.seat)
        chances = {nation: self.odds(navy, self.warships(nation)) for nation in self.rivals()}
        best = max(chances, key=chances.__getitem__, default="")
        is_busy = any(self.at_war(nation) and chances[nation] < 2 * odds for nation in chances)
        if best and not is_busy and chances[best] >= odds and sum(map(size, navy)) >= 8:
            self.declare(lambda nation: nation == best)

    def _enemy_planets(self) -> list[Json]:
        return [planet for planet in self.planets.values() if self.at_war(planet["owner"])]

    def _enemies_at(self, planet: Json) -> list[Json]:
        return [ship for ship in self.foreign(planet) if self.at_war(ship["nation"])]

    def resupply(self) -> None:
        for ship in [ship for ship in self.idle if not ship["logistics"]]:
            need = HULLS[ship["hull_class"]].dock
            docks = [it for it in self.realm if it["skydock"] >= need and not it["besieged"]]
            if docks:
                self.send([ship], min(docks, key=lambda it: self.turns(ship, it))["name"])

    def _strike(self, planet: Json, odds: float, turns: int) -> bool:
        """With as many as give those odds. If they need more than a turn, they meet at the Gate."""
        enemies, party = self._enemies_at(planet), []
        ready = (ship for ship in self.idle if self.turns(ship, planet) <= turns)
        for ship in sorted(ready, key=lambda it: (it["at"] != planet["name"], -size(it))):
            party.append(ship)
            if self.odds(party, enemies) >= odds:
                siege = turns == 1 and self.at_war(planet["owner"])
                self.send(party, planet["name"] if turns == 1 else planet["system"], siege=siege)
                return True
        return False

    def relieve(self) -> None:
        for planet in sorted(self.realm, key=wealth, reverse=True):
            if self._enemies_at(planet):
                any(self._strike(planet, 2, turns) for turns in (1, 2))

    def blockade(self, *, largest: int = 8) -> None:
        """One ship for each unguarded planet."""
        open_planets = [it for it in self._enemy_planets() if not self._enemies_at(it)]
        pairs = [(ship, it) for ship in self.idle if size(ship) <= largest for it in open_planets]
        pairs.sort(key=lambda it: (it[0]["at"] != it[1]["name"], self.turns(*it), -wealth(it[1])))
        for ship, planet in pairs:
            if ship in self.idle and planet in open_planets:
                open_planets.remove(planet)
                self.send([ship], planet["name"], siege=True)

    def assault(self, odds: float, *, in_force: bool) -> None:
        """The nearest and richest planets. In force, the whole navy joins the first attack."""
        targets = self._enemy_planets()
        targets += [it for it in self.planets.values() if not it["owner"] and self._enemies_at(it)]
        targets.sort(key=lambda it: (self.seat not in it["besiegers"], -wealth(it)))
        for turns in (1, 2, 3):
            for planet in list(targets):
                if self.idle and self._strike(planet, odds, turns):
                    targets.remove(planet)
                    if in_force:
                        near = [it for it in self.idle if self.turns(it, planet) == turns == 1]
                        self.send(near, planet["name"], siege=self.at_war(planet["owner"]))
                        self.send(self.idle, planet["system"])

    def gather(self) -> None:
        """At the planet that is nearest to all of its own."""

        def remoteness(planet: Json) -> tuple[int, int]:
            jumps = self.jumps(planet["system"])
            return sum(jumps.get(it["system"], 9) * wealth(it) for it in self.realm), -planet[
                "skydock"
            ]

        if self.realm:
            self.send(self.idle, min(self.realm, key=remoteness)["name"])
