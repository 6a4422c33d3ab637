import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from campaigns.core.errors import Refusal
from campaigns.core.rules import Setup
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import approval, requests
from campaigns.referee.referee import Referee
from campaigns.referee.seats import lobby
from campaigns.store import directory, maintenance
from campaigns.store.database import opened
from campaigns.store.directory import Shards
from campaigns.store.tables import Match
from tests.campaigns.referee.campaign import (
    ANN,
    BOB,
    GAME,
    GM,
    GUILD,
    archive_of,
    begin_campaign,
    draft,
    fight_at_delos,
    stored,
    tick_at,
    verify,
)


async def row_counts(database):
    async with database.reader.connect() as connection:
        return {
            table.name: await connection.scalar(select(func.count()).select_from(table))
            for table in Match.metadata.sorted_tables
        }


async def test_a_backup_taken_during_play_restores_to_a_playable_game(sqlite_url, tmp_path, clock):
    async with opened(sqlite_url) as database:
        referee = Referee(database, clock)
        match_id = await begin_campaign(referee)
        await referee.act(match_id, ANN, sheets.give, "upgrade Athens")
        designs = [f"design D{number} corvette" for number in range(20)]
        await asyncio.gather(
            *(referee.act(match_id, ANN, sheets.give, design) for design in designs),
            asyncio.to_thread(maintenance.back_up, database, tmp_path / "copy.db"),
        )
        with pytest.raises(Refusal, match="exists already"):
            maintenance.back_up(database, tmp_path / "copy.db")

    async with opened(f"sqlite+aiosqlite:///{tmp_path / 'copy.db'}") as restored:
        assert await maintenance.damage(restored) == []
        referee = Referee(restored, clock)
        saved = list(map(str, await referee.ask(match_id, ANN, sheets.pending, "Athenians")))
        assert saved == ["upgrade Athens", *designs][: max(len(saved), 1)]
        await fight_at_delos(referee, match_id)
        assert (await stored(referee, match_id)).turn == 2


async def test_a_sqlite_database_moves_whole(referee, tmp_path, clock):
    async with opened(f"sqlite+aiosqlite:///{tmp_path / 'old.db'}") as source:
        old = Referee(source, clock)
        first, second = await begin_campaign(old), await begin_campaign(old)
        await fight_at_delos(old, first)
        assert await maintenance.copy_all(source, referee.database) == 2
        assert await row_counts(referee.database) == await row_counts(source)
        assert await archive_of(referee, first) == await archive_of(old, first)
        with pytest.raises(Refusal, match="not empty"):
            await maintenance.copy_all(source, referee.database)

    await fight_at_delos(referee, second)
    assert await begin_campaign(referee) == 3


async def test_forgetting_a_server_leaves_nothing_of_it_and_all_of_others(referee):
    elsewhere = lobby.NewMatch(GAME, Setup(GAME.scenarios["first-colony"]), channel_id=1)
    await lobby.create(referee, replace(GM, guild_id=7), elsewhere)
    before = await row_counts(referee.database)
    match_id = await begin_campaign(referee)
    await referee.act(match_id, ANN, requests.request, "A wish")
    await fight_at_delos(referee, match_id)

    async with referee.database.writing() as session:
        assert await directory.forget_server(session, GUILD) == 1
    assert await row_counts(referee.database) == before


async def test_a_process_keeps_time_only_for_its_own_shards(referee, match_id):
    deadline, mine = (await stored(referee, match_id)).deadline, (GUILD >> 22) % 3
    async with referee.database.reading() as session:
        due = [await directory.matches_due(session, deadline, Shards((n,), 3)) for n in range(3)]
    assert [list(ids) for ids in due] == [[match_id] if n == mine else [] for n in range(3)]


async def test_a_restored_game_does_not_reuse_dice_that_were_seen(sqlite_url, tmp_path, clock):
    async with opened(sqlite_url) as database:
        live = Referee(database, clock)
        match_id = await begin_campaign(live)
        await live.act(match_id, ANN, sheets.give, "move Owl to Delos")
        await live.act(
            match_id, BOB, sheets.write, "war Athenians; move Spear to Delos", replacing=True
        )
        await draft(live, match_id)
        maintenance.back_up(database, tmp_path / "copy.db")
        await tick_at(live, clock())
        assert (await stored(live, match_id)).secret == 1

    async with opened(f"sqlite+aiosqlite:///{tmp_path / 'copy.db'}") as restored:
        referee = Referee(restored, clock)
        await tick_at(referee, clock())
        await referee.act(match_id, GM, approval.approve)
        archive = await archive_of(referee, match_id)
    assert verify(archive) == 0
    streams = [{roll["label"].split(":")[0] for roll in seal["rolls"]} for seal in archive["dice"]]
    assert streams == [{"setup"}, {"Delos"}, set()]
