"""Recorded games play out as they did. OLYMPUS_TEST_RECORDINGS names a folder with others."""

import os
from pathlib import Path

import pytest

from campaigns.games import GAME_IDS, find_game
from tests.recordings.recorder import load, table_for, told, views

FOLDER = Path(os.environ.get("OLYMPUS_TEST_RECORDINGS", Path(__file__).parent))


def as_far_as(then, now):
    """A view may gain keys."""
    if isinstance(then, dict) and isinstance(now, dict) and then.keys() <= now.keys():
        is_table = all(isinstance(value, dict) for value in now.values())
        return {key: as_far_as(then.get(key), now[key]) for key in (now if is_table else then)}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_same_orders_give_the_same_events_and_views(game_id):
    game = find_game(game_id)
    for recording in load(FOLDER / f"{game_id}.json.xz"):
        table, name = table_for(game, recording), (recording["scenario"], recording["seed"])
        for line, events in recording["steps"]:
            assert told(table, line) == events, (name, line)
            order = line.partition(": ")[2]
            assert not order or str(game.parse(order)) == order
        assert as_far_as(recording["views"], views(table)) == recording["views"], name
