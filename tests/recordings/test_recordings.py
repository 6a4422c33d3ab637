"""Recorded games play out as they did. OLYMPUS_TEST_RECORDINGS names a folder with others."""

import os
from pathlib import Path

import pytest

from campaigns.games import GAME_IDS, find_game
from tests.recordings.recorder import as_far_as, load, table_for, told, views

FOLDER = Path(os.environ.get("OLYMPUS_TEST_RECORDINGS", Path(__file__).parent))


@pytest.mark.parametrize("game_id", GAME_IDS)
@pytest.mark.slow
def test_the_same_orders_give_the_same_events_and_views(game_id):
    game = find_game(game_id)
    for recording in load(FOLDER / f"{game_id}.json.xz"):
        table, name = table_for(game, recording), (recording["scenario"], recording["seed"])
        for line, events in recording["steps"]:
            assert told(table, line) == events, (name, line)
            order = line.partition(": ")[2]
            assert not order or str(game.parse(order)) == order
        assert as_far_as(recording["views"], views(table)) == recording["views"], name
