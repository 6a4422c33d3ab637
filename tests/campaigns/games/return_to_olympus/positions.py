"""A campaign on the table: small galaxies, orders in notation, and dice that can be fixed."""

import json
from collections import defaultdict
from random import Random

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import ALL_SEEING, seen_by
from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME
from campaigns.sandbox import table as sandbox

# West - Middle - East - Far, with a home at each of West and East.
PLANETS = {
    "Athens": {"system": "West", "resources": "3/3", "owner": "A", "skydock": 3},
    "Delos": {"system": "Middle", "resources": "1/2"},
    "Naxos": {"system": "Middle", "resources": "2/1"},
    "Sparta": {"system": "East", "resources": "3/3", "owner": "B", "skydock": 3},
    "Thebes": {"system": "Far", "resources": "1/1", "owner": "C", "skydock": 1},
}


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {toml(each)}' for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


def ship(name, nation, at, hull="corvette", *, damage=0, logistics=None, defense=False, **systems):
    entry = {"name": name, "nation": nation, "at": at, "class": hull, "systems": systems}
    entry |= {"damage": damage, "defense": defense}
    return entry if logistics is None else entry | {"logistics": logistics}


def scenario(*ships, planets=None, stock=(100, 100), wars=(), allies=(), **tables):
    """`wars` and `allies` are pairs such as "AB"."""
    changes = planets or {}
    nations = [
        {
            "name": name,
            "metals": stock[0],
            "volatiles": stock[1],
            "wars": [other for one, other in wars if one == name],
            "allies": [other for one, other in allies if one == name],
        }
        for name in "ABC"
    ]
    tables = {
        "game": "return-to-olympus",
        "gates": [["West", "Middle"], ["Middle", "East"], ["East", "Far"]],
        "nations": nations,
        "planets": [
            {"name": name, **PLANETS.get(name, {}), **changes.get(name, {})}
            for name in PLANETS | changes
        ],
        "ships": ships,
    } | tables
    return "\n".join(f"{key} = {toml(value)}" for key, value in tables.items())


class Table:
    def __init__(self, text, seed=0, seats=(), **options):
        typed = {key: str(value) for key, value in options.items()}
        self.state = GAME.start(Setup(text, typed, seats, seed))
        self.pending = defaultdict(list)
        self.events = []
        self.dice = LoadedDice()

    def view(self, viewer=ALL_SEEING):
        return GAME.view(self.state, viewer)

    def sheet(self, seat):
        return GAME.sheet(self.view(seat), self.pending[seat])

    def planned(self, seat):
        return self.sheet(seat).planned()

    def give(self, seat, *lines):
        for line in lines:
            self.pending[seat] = list(self.sheet(seat).given(GAME.parse(line)).orders)
        return self

    def refusal(self, seat, line):
        with pytest.raises(Refusal) as caught:
            self.give(seat, line)
        return str(caught.value)

    def orders(self, seat):
        return [str(order) for order in self.pending[seat]]

    def warnings(self, seat):
        return self.sheet(seat).warnings()

    def resolve(self, *faces, turns=1, seed=0):
        for _ in range(turns):
            self.dice = LoadedDice(faces, seed)
            self._keep(GAME.resolve(self.state, self.pending, self.dice))
            self.pending.clear()
        return self

    def apply(self, seat, line):
        self._keep(GAME.apply(self.state, seat, GAME.parse(line), self.dice).events)
        return self

    def edit(self, *lines):
        self._keep([event for line in lines for event in GAME.edit(self.state, line)])
        return self

    def _keep(self, events):
        self.events = list(events)
        stored = GAME.load(GAME.dump(self.state))
        assert stored == self.state
        self.state = stored

    def told(self, viewer=ALL_SEEING):
        return "\n".join(event.text for event in seen_by(viewer, self.events))

    def shots(self):
        """Who fired on whom, in order."""
        lines = (event.text.partition(":")[0] for event in self.events)
        return [tuple(line.split(" fires on ")) for line in lines if " fires on " in line]

    def stock(self, seat):
        nation = self.view().nations[seat]
        return nation.metals, nation.volatiles

    def queue(self, seat):
        return self.view(seat).secrets.queue

    def panel(self, seat):
        return {section.heading: section.lines for section in GAME.panel(self.planned(seat))}

    @property
    def ships(self):
        return self.view().ships

    @property
    def planets(self):
        return self.view().planets


def table(*ships, options=None, **galaxy):
    return Table(scenario(*ships, **galaxy), **{"victory": "none"} | (options or {}))


def generated(nations=4, seed=0, **options):
    return Table(GAME.scenarios["generated"], seed, nations=nations, **options)


def everyones_orders(state, chance, player=GAME.random_orders):
    return {seat: player(GAME.view(state, seat), chance) for seat in GAME.acting(state)}


def play_turn(state, orders, seed):
    """One whole turn, with any live battles fought at random."""
    dice, chance = LoadedDice(seed=seed), Random(seed)
    events = list(GAME.resolve(state, orders, dice))
    while GAME.is_live(state):
        if acting := GAME.acting(state):
            seat = chance.choice(acting)
            order = GAME.random_order(GAME.view(state, seat), chance)
            events += GAME.apply(state, seat, GAME.parse(str(order)), dice).events
        else:
            events += GAME.resolve(state, {}, dice)
    return events


def positions(seed, turns, nations=3, **options):
    """Each turn of a random campaign: the state, and the orders about to be resolved."""
    state, chance = generated(nations, seed, **options).state, Random(seed)
    while GAME.turn(state) <= turns and GAME.result(state) is None:
        orders = everyones_orders(state, chance)
        yield copied(state), orders
        play_turn(state, orders, seed * 100 + GAME.turn(state))


def copied(state):
    return GAME.load(GAME.dump(state))


def situations():
    """Between them, every verb is legal: a busy turn, and the second round of a live battle."""
    ships = [
        ship("Owl", "A", "Delos"),
        ship("Lark", "A", "Athens", "frigate", damage=2),
        ship("Lion", "A", "Sparta", "cruiser"),
        ship("Kite", "A", "West"),
    ]
    busy = """
        edit ally A with C
        A: share designs with C; treaty C text Old friends
        resolve
        B: offer A 1 metals for 1 volatiles; treaty A text New friends
        C: sign A
        resolve
        A: design Spare corvette; design Big frigate; build Big at Athens
        A: move Kite to Thebes siege
    """
    live = "resolve\nA: fire Lion at Spear\nB: fire Spear at Lion"
    foe = ship("Spear", "B", "Sparta", "dreadnaught")
    for script, present in ((busy, ships), (live, [*ships, foe])):
        setup = Setup(scenario(*present, wars=["AB"]), {"battles": "live"})
        situation = sandbox.Table(GAME, setup, LoadedDice([1, 1, 1]))
        list(situation.run(script))
        yield situation
