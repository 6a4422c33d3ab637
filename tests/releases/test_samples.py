"""What any release stored must open whole in this one."""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

import renderers
from campaigns.core.rules import Setup
from campaigns.games import find_game
from campaigns.referee.archive import imports
from campaigns.referee.flows import submissions
from campaigns.referee.gm import approval
from campaigns.referee.queries import reports
from campaigns.referee.referee import Referee
from campaigns.referee.sitting import POSTS
from campaigns.store import directory
from campaigns.store.database import opened
from campaigns.store.outbox import Lane, Outbox
from tests.campaigns.referee.campaign import ANN, GM, GUILD, archive_of, stored, tick_at, verify
from tests.recordings.recorder import as_far_as

RELEASES = sorted(folder for folder in Path(__file__).parent.glob("[0-9]*"))
assert RELEASES, "The samples are missing."


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def referee(release, tmp_path, clock):
    file = tmp_path / "old.db"
    file.write_bytes(gzip.decompress((release / "olympus.db.gz").read_bytes()))
    async with opened(f"sqlite+aiosqlite:///{file}") as database:
        yield Referee(database, clock)


def kept(release, game_id, kind):
    return (release / f"{game_id}-{kind}.json.gz").read_bytes()


async def matches(referee):
    async with referee.database.reading() as session:
        return await directory.matches_in_server(session, GUILD, limit=100)


async def test_every_game_in_the_database_is_whole(referee, release):
    found = await matches(referee)
    assert len(found) == len(list(release.glob("*-archive.json.gz"))) >= 5
    for match in found:
        then = json.loads(gzip.decompress(kept(release, match.game_id, "archive")))
        now = await archive_of(referee, match.id)
        assert now["dice"] == then["dice"]
        assert as_far_as(then["seats"], now["seats"]) == then["seats"]
        assert as_far_as(then["log"], now["log"]) == then["log"]
        assert now["whole"]["orders"] == then["whole"]["orders"]
        for key in then["whole"].keys() & {"contests", "prepared_events"}:
            assert as_far_as(then["whole"][key], now["whole"][key]) == then["whole"][key]
        assert now["whole"]["positions"][-1]["state"] == then["whole"]["positions"][-1]["state"]
        find_game(match.game_id).seating(Setup(**then["whole"]["setup"]))
        [shown] = (await referee.ask(match.id, ANN, reports.picture, turn=match.turn)).illustrations
        assert renderers.draw(shown.game_id, shown.view)
        letter = await Outbox(referee.database).claim(Lane(match.id), referee.clock())
        assert POSTS.validate_json(letter.post)


async def test_the_waiting_draft_can_be_approved(referee):
    # The sample is a backup, so the turn is first drafted again with new dice.
    await tick_at(referee, referee.clock())
    assert "A speech" in str((await referee.ask(1, GM, approval.review)).lines)
    await referee.act(1, GM, approval.approve)
    async with referee.reading(1) as s:
        view = s.game.view_json(await s.view("Athenians"))
    assert (view["turn"], view["planets"]["Athens"]["skydock"]) == (3, 3 + 1)


async def test_the_board_games_can_be_played_on(referee):
    for match in [match for match in await matches(referee) if match.id != 1]:
        async with referee.reading(match.id, ANN) as s:
            order = s.game.computer_order(await s.view(s.viewer), Random(0))
        await referee.act(match.id, ANN, submissions.submit, str(order))
        assert (await stored(referee, match.id)).position == match.position + 1


async def test_every_export_verifies_and_every_archive_imports(referee, release):
    for match in await matches(referee):
        verify(kept(release, match.game_id, "record"), "r.gz")
        archive = kept(release, match.game_id, "archive")
        copy, _ = await imports.import_archive(referee, GM, 1, archive, "a.gz")
        assert (await stored(referee, copy)).turn == match.turn
