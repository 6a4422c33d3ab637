"""Seeded games, kept with all that they told, to show that a change alters no result.

    python -m tests.recordings.recorder FOLDER GAMES_PER_SCENARIO [GAME ...]

Record this folder's again only together with a new `rules_version`.
"""

import json
import lzma
import sys
from pathlib import Path
from random import Random

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import ALL_SEEING, PUBLIC
from campaigns.core.orders.words import quote
from campaigns.core.rules import Setup
from campaigns.games import GAME_IDS, find_game
from campaigns.sandbox.table import Table

MOST_LINES = 500


def table_for(game, recording):
    setup = Setup(
        game.scenarios[recording["scenario"]], recording["options"], seed=recording["seed"]
    )
    return Table(game, setup, LoadedDice(seed=recording["seed"]))


def told(table, line):
    return [
        [event.text, "public" if event.audience is PUBLIC else list(event.audience)]
        + [part for part in (event.heading, event.topic, event.notable) if part]
        for event in table.run(line)
    ]


def views(table):
    viewers = {"public": PUBLIC, "all": ALL_SEEING, **{seat: seat for seat in table.seats[:2]}}
    return {name: table.game.view_json(table.view(viewer)) for name, viewer in viewers.items()}


def next_lines(table, chance, share_of_random):
    game, acting = table.game, table.game.acting(table.state)
    at_random = chance.random() < share_of_random
    if table.taking_orders:
        write = game.random_orders if at_random else game.computer_orders
        given = [(seat, order) for seat in acting for order in write(table.view(seat), chance)]
        return [*(f"{quote(seat)}: {order}" for seat, order in given), "resolve"]
    if not acting:
        return ["resolve"]
    choose = game.random_order if at_random else game.computer_order
    return [f"{quote(acting[0])}: {choose(table.view(acting[0]), chance)}"]


def record(game, scenario, seed):
    """By turns all random, all the computer's, and mixed; most with one of the game's options."""
    hints = ["", *game.option_hints]
    hint = hints[(seed + len(scenario)) % len(hints)] if seed else ""
    options = dict([hint.split("=")] if hint else [])
    try:
        game.seating(Setup(game.scenarios[scenario], options))
    except Refusal:
        options = {}
    recording = {"scenario": scenario, "options": options, "seed": seed, "steps": []}
    table, chance = table_for(game, recording), Random(seed)
    while not table.result and len(recording["steps"]) < MOST_LINES:
        lines = next_lines(table, chance, (1, 0, 0.4)[seed % 3])
        recording["steps"] += [[line, told(table, line)] for line in lines]
    return recording | {"views": views(table)}


def as_far_as(then, now):
    """What is there now, less the keys that it has gained since."""
    if isinstance(then, dict) and isinstance(now, dict) and then.keys() <= now.keys():
        is_table = all(isinstance(value, dict) for value in now.values())
        return {key: as_far_as(then.get(key), now[key]) for key in (now if is_table else then)}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def load(file):
    return json.loads(lzma.decompress(file.read_bytes()))


if __name__ == "__main__":
    folder, count, *named = sys.argv[1:]
    for game in map(find_game, named or GAME_IDS):
        games = [record(game, name, seed) for name in game.scenarios for seed in range(int(count))]
        Path(folder, f"{game.id}.json.xz").write_bytes(lzma.compress(json.dumps(games).encode()))
