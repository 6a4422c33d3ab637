"""Made-up views, busier and odder than play would soon give."""

import math
from dataclasses import replace
from itertools import count, product
from random import Random

from campaigns.games.return_to_olympus.model.designs import Design, Equipment, fit
from campaigns.games.return_to_olympus.model.faces import Face
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import (
    Conquest,
    Fate,
    Jump,
    Move,
    Planet,
    Route,
    Shot,
    Stance,
    Standing,
    StarSystem,
)
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.view import (
    BattleView,
    CombatantView,
    NationView,
    ShipView,
    SideView,
    View,
)

_PARTS = (
    ["Ar", "De", "Ky", "Me", "Na", "Pa", "Sa", "Te", "Ol", "Eu"],
    ["", "li", "the", "ro", "ga", "ni", "do", "xa", "mi", "ke"],
    ["s", "na", "kos", "ra", "ia", "mos", "ne", "on", "tis", "dos"],
)
_ODD = [
    "W" * 36,
    "東京帝国",
    "🚀 @everyone **x**",
    "مصر",
    "Z̷̢͈a̶l̵g̸o",
    "Ἀθῆναι",
    "The Most Serene Republic of the Rim",
]


def plain_names():
    names = ["".join(parts) for parts in product(*_PARTS)]
    Random(1).shuffle(names)
    return (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in names)


def odd_names():
    return (f"{_ODD[number % len(_ODD)]} {number}"[-40:] for number in count())


def design(hull_class, defense=False):
    ratings = {Equipment.LASERS: 2, Equipment.ABLATIVE: 2, Equipment.INTERCEPTORS: 1}
    return Design("Lancer", hull_class, fit(ratings), defense)


def galaxy(nations, ships=40, names=plain_names):
    """Spokes of three systems round a hub, with moves, a plan, a siege and a conquest."""
    name, chance = names(), Random(nations)
    seats = [next(name) for _ in range(nations)]
    hub = next(name)
    spots, gates, holders = {hub: (0, 0)}, [], {hub: None}
    spokes = [[next(name) for _ in range(3)] for _ in seats]
    for number, (inner, home, outer) in enumerate(spokes):
        for system, radius, turn in ((inner, 1, 0), (home, 2, 0), (outer, 2, 0.5)):
            angle = math.tau * (number + turn) / nations
            spots[system] = radius * math.cos(angle), radius * math.sin(angle)
            holders[system] = seats[number]
        gates += [(hub, inner), (inner, home), (home, outer)]
    planets, systems = {}, {}
    for number, (system, (x, y)) in enumerate(spots.items()):
        here = [next(name) for _ in range(3 if number % 3 == 0 else 2)]
        for planet in here:
            owner = holders[system] if chance.random() < 0.7 or planet == here[0] else None
            wealth = Resources(chance.randint(1, 4), chance.randint(1, 4))
            skydock = chance.randint(1, 6) if owner else 0
            planets[planet] = Planet(planet, system, wealth, owner, skydock)
        links = tuple(b if a == system else a for a, b in gates if system in (a, b))
        systems[system] = StarSystem(system, x, y, links, tuple(here))

    fleet, moves = {}, []
    for number in range(ships):
        seat, (inner, home, outer) = seats[number % nations], spokes[number % nations]
        first = {system: systems[system].planets[0] for system in (hub, inner, home, outer)}
        at = chance.choice([*first.values(), hub, None])
        hull_class, defense = chance.choice(list(HullClass)), at == first[home] and number % 3 == 0
        jump = None if at else Jump(home, inner)
        route = Route(first[hub], (home, inner, hub), 1, 15) if number == 0 else None
        at, jump = (first[outer], None) if route else (at, jump)
        ship = next(name)
        fleet[ship] = ShipView(ship, seat, hull_class, defense, at, jump, None, route=route)
        if at in (hub, None):
            path = (inner, hub) if at else (home, inner)
            moves.append(Move(seat, (ship,), first[path[0]], at, path))

    besieged, taken = (systems[system].planets[0] for system in spokes[1][:2])
    planets[besieged] = replace(planets[besieged], besieged=True, besiegers=(seats[0],))
    planets[taken] = replace(planets[taken], owner=seats[0])
    view = View(
        seat=None,
        turn=12,
        result=None,
        live=False,
        options=Options(),
        next_options=None,
        systems=systems,
        planets=planets,
        nations={seat: _nation(seat, n, planets, fleet, chance) for n, seat in enumerate(seats)},
        ships=fleet,
        moves=tuple(moves),
        treaties=(),
        battles=(),
        conquests=(Conquest(taken, seats[0], seats[1]),),
        new_colonies=(systems[spokes[0][2]].planets[0],),
    )
    return with_battle(view, 3, 2, names=names)


def chain(owners, wars=(), ships=(), moves=()):
    """Systems S0, S1... in a row, whose planets P00, P01... are held by nations "A", "B" and "C".

    `owners` has a string for each system, with "-" for an unclaimed planet.
    """
    systems, planets = {}, {}
    for number, held in enumerate(owners):
        name, here = f"S{number}", tuple(f"P{number}{n}" for n in range(len(held)))
        gates = tuple(f"S{n}" for n in (number - 1, number + 1) if 0 <= n < len(owners))
        systems[name] = StarSystem(name, number, 0, gates, here)
        for planet, owner in zip(here, held, strict=True):
            planets[planet] = Planet(planet, name, Resources(1, 2), owner.strip("-") or None, 1)
    fleet = {
        f"Owl {n}": ShipView(f"Owl {n}", nation, HullClass.DESTROYER, False, at, None, None)
        for n, (nation, at) in enumerate(ships)
    }
    nations = {
        seat: replace(
            _nation(seat, index, planets, fleet, Random(0)),
            stances={war.replace(seat, ""): Stance.WAR for war in wars if seat in war},
        )
        for index, seat in enumerate("ABC")
    }
    news = {"moves": tuple(moves), "battles": (), "conquests": (), "new_colonies": ()}
    return replace(
        galaxy(2), systems=systems, planets=planets, nations=nations, ships=fleet, **news
    )


def _nation(seat, index, planets, fleet, chance):
    pace = chance.uniform(1, 3)
    return NationView(
        name=seat,
        index=index,
        face=Face(),
        pirate=False,
        eliminated=False,
        protected_until=0,
        stances={},
        stances_since={},
        planets=tuple(planet.name for planet in planets.values() if planet.owner == seat),
        ships=tuple(ship.name for ship in fleet.values() if ship.nation == seat),
        output=Resources(9, 9),
        known_designs=(design(HullClass.DESTROYER),),
        history=tuple(
            Standing(turn, 1 + int(turn * pace / 5), int(12 + pace * turn**1.5), turn, 4 * turn)
            for turn in range(1, 13)
        ),
    )


def with_battle(view, *sizes, live=False, names=plain_names):
    """The view with one battle, at its first planet, between fleets of these sizes."""
    name, chance = names(), Random(2)
    sides = []
    for nation, size in zip(view.nations, sizes, strict=False):
        ships = []
        for number in range(size):
            plan = design(chance.choice(list(HullClass)), defense=number == 5)
            fate = chance.choice([Fate.FIGHTING] * 4 + list(Fate)) if number else Fate.FIGHTING
            before = plan.stats.integrity - chance.randint(0, 1)
            hull = 0 if fate is Fate.DESTROYED else chance.randint(1, before)
            die = plan.stats.die_at(hull) if hull else None
            ships.append(
                CombatantView(next(name), nation, plan, before, hull, fate, None, False, 3, die)
            )
        sides.append(SideView(nation, tuple(ships), (), by_doctrine=not live))
    planet, first, second = next(iter(view.planets)), sides[0].ships[0], sides[1].ships[0]
    battle = BattleView(
        planet=planet,
        turn=view.turn - (not live),
        siege=False,
        sides=tuple(sides),
        round=3,
        outcome=None if live else f"{first.nation} hold the orbit of {planet}.",
        victors=() if live else (first.nation,),
        shooter=first if live else None,
        last_shot=Shot(second.name, first.name, 2),
    )
    return replace(view, battles=(battle,), live=live)
