"""An archive grows by what happened, and passes through memory a piece at a time."""

import tracemalloc

import jsonpatch
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import to_json

from campaigns.core.rules import Setup
from campaigns.games import find_game
from campaigns.referee.archive import imports, patches
from campaigns.referee.flows import submissions
from campaigns.referee.seats import lobby
from tests.campaigns.referee.campaign import ANN, BOB, GM, archive_of, exported, stored

TANKS = 60


def crowded_field():
    units = ",".join(
        f'{{id="{side[0]}{n}",type="heavy-tank",side="{side}",hex="{n:02}{row}"}}'
        for side, row in (("attacker", 10), ("defender", 50))
        for n in range(1, TANKS + 1)
    )
    start = 'start={side="attacker",phase="move"}'
    return f'game="ogre"\n{start}\nmap={{columns=60,rows=60}}\nunits=[{units}]'


async def finished_after(referee, moves):
    new = lobby.NewMatch(find_game("ogre"), Setup(crowded_field()), 1, gm=GM.person)
    match_id, _ = await lobby.create(referee, ANN, new)
    await referee.act(match_id, BOB, lobby.join, None)
    orders = ";".join(f"move a{n} {n:02}11" for n in range(1, moves + 1))
    await referee.act(match_id, ANN, submissions.submit, orders)
    assert (await stored(referee, match_id)).position == moves + 1
    return match_id


@pytest.mark.slow
async def test_an_order_adds_far_less_than_a_position(referee):
    short, long = [await finished_after(referee, moves) for moves in (10, 50)]
    position = len(to_json((await archive_of(referee, short))["whole"]["positions"][0]))

    growth = len(await exported(referee, long)) - len(await exported(referee, short))

    assert growth / 40 < position / 20


@pytest.mark.slow
@pytest.mark.usefixtures("workers_in_threads")
async def test_an_imports_memory_does_not_grow_with_the_game(referee):
    peaks = []
    for moves in (6, 6, 60):
        archive = await exported(referee, await finished_after(referee, moves))
        tracemalloc.start()
        await imports.import_archive(referee, GM, 1, archive, "game.json")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()

    assert peaks[2] < 1.5 * peaks[1]


KEYS = st.sampled_from(["a", "b", "-", "~/", "0", ""])
TREES = st.recursive(
    st.sampled_from([0, 1, True, None, "x"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
)


@pytest.mark.slow
@given(TREES, TREES)
def test_any_applier_of_json_patch_rebuilds_a_position_with_its_key_order(old, new):
    old, new = {"state": old}, {"state": new}

    assert to_json(jsonpatch.apply_patch(old, [*patches.changes(old, new)])) == to_json(new)
