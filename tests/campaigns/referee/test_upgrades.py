"""A later release changes the shape of a state. These tests play that release."""

import json

import pytest

from campaigns.core.errors import TooNew
from campaigns.referee.archive import imports
from campaigns.referee.gm import approval
from campaigns.referee.sitting import POSTS
from campaigns.store.outbox import Lane, Outbox
from tests.campaigns.referee.campaign import GAME, GM, draft, exported, fight_at_delos, verify

pytestmark = pytest.mark.usefixtures("workers_in_threads")


@pytest.fixture
def earlier_release(monkeypatch):
    """It called `planets` `worlds`. Gives the function that upgrades to today's."""
    game, dump, load = type(GAME), GAME.dump, GAME.load

    def step(state):
        state["planets"] = state.pop("worlds")

    def upgrade():
        monkeypatch.setattr(game, "dump", lambda _, state: dump(state))
        monkeypatch.setattr(game, "load", lambda _, *stored: load(*stored))
        monkeypatch.setattr(game, "upgrades", (*game.upgrades, step))

    def old_dump(_, state):
        stored = json.loads(dump(state))
        stored["worlds"] = stored.pop("planets")
        return json.dumps(stored)

    def old_load(_, text, _format=None):
        step(stored := json.loads(text))
        return load(json.dumps(stored))

    monkeypatch.setattr(game, "dump", old_dump)
    monkeypatch.setattr(game, "load", old_load)
    return upgrade


async def test_a_game_its_draft_its_posts_and_its_archive_survive(
    earlier_release, referee, match_id
):
    await fight_at_delos(referee, match_id)
    await draft(referee, match_id)
    archive = await exported(referee, match_id)
    assert b'"worlds"' in archive

    earlier_release()
    referee = type(referee)(referee.database, referee.clock)

    queued = POSTS.validate_json(
        (await Outbox(referee.database).claim(Lane(match_id), referee.clock())).post
    )
    await referee.act(match_id, GM, approval.approve)
    copy, _ = await imports.import_archive(referee, GM, 1, archive, "old.json")
    for match, position, turn in [
        (match_id, 0, 3),
        (match_id, queued.position or 1, 1),
        (copy, 0, 2),
    ]:
        async with referee.reading(match) as s:
            view = await s.view("Athenians", position)
        assert (view.turn, view.planets["Athens"].owner) == (turn, "Athenians")
    assert verify(await exported(referee, match_id)) == 0


async def test_a_state_from_a_later_release_is_refused_by_name(referee, match_id, monkeypatch):
    monkeypatch.setattr(type(GAME), "rules_version", GAME.rules_version - 1)

    with pytest.raises(TooNew, match="host must upgrade"):
        async with referee.reading(match_id) as s:
            await s.state()
