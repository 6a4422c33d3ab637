import gzip
import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.core.errors import Refusal
from campaigns.referee.archive import exports, imports, verification
from campaigns.referee.clock import unattended
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import approval, running
from campaigns.referee.queries import reports
from campaigns.store.values import Pause
from tests.campaigns.referee.campaign import ANN, BOB, GM, draft, fight_at_delos, stored, verify


@pytest.fixture
async def archive(referee, match_id):
    await referee.act(match_id, ANN, sheets.give, "design Nemesis corvette missiles 4")
    await fight_at_delos(referee, match_id)
    await referee.act(match_id, ANN, sheets.give, "upgrade Athens")
    return (await referee.ask(match_id, GM, exports.export)).files[0].data


async def test_no_export_holds_an_unrevealed_secret(referee, match_id, archive):
    async with referee.reading(match_id) as s:
        revealed, sealed = [row.secret.encode() for row in await s.history.secrets()]
    record = (await referee.ask(match_id, BOB, exports.export)).files[0].data
    for data in (archive, record):
        assert revealed in data
        assert sealed not in data


async def test_a_record_holds_only_its_seats_orders(referee, match_id, archive):
    record = (await referee.ask(match_id, BOB, exports.export)).files[0].data
    assert b"war Athenians" in record
    assert b"Nemesis" in archive
    assert b"Nemesis" not in record
    assert b"upgrade Athens" not in record
    verify(record)


def change_a_roll(export):
    roll = export["dice"][0]["rolls"][-1]
    roll["value"] = roll["value"] % roll["sides"] + 1


def change_the_secret(export):
    export["dice"][0]["secret"] = "0" * 64


def drop_a_roll(export):
    export["dice"][0]["rolls"].pop()


def change_an_order(export):
    export["log"][-1]["orders"]["Spartans"].pop()


def change_a_report(export):
    export["log"][-1]["events"][0]["text"] = "Something else."


def change_a_position(export):
    export["whole"]["positions"][-1]["state"]["turn"] += 1


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (change_a_roll, "Dice entry 1: .*:"),
        (change_the_secret, "Dice entry 1: the secret"),
        (drop_a_roll, "Dice entry 1"),
        (change_an_order, "Log entry 4"),
        (change_a_report, "Log entry 4"),
        (change_a_position, "Log entry 4"),
    ],
)
def test_a_changed_archive_is_rejected_and_the_entry_named(archive, change, named):
    assert verify(archive) == 0
    export = json.loads(archive)
    change(export)
    with pytest.raises(verification.Mismatch, match=named):
        verify(json.dumps(export).encode())


async def test_an_archive_carries_the_game_to_another_server(referee, match_id, archive):
    gm, ann = replace(GM, guild_id=7), replace(ANN, guild_id=7)
    copy, _ = await imports.import_archive(referee, gm, 1, gzip.compress(archive), "game.json.gz")

    assert (await stored(referee, copy)).pause is Pause.BY_GM
    here = await referee.ask(match_id, ANN, reports.own_view)
    assert await referee.ask(copy, ann, reports.own_view) == here
    await referee.act(copy, gm, running.resume)
    await referee.act(copy, gm, running.resolve_now)
    await draft_and_approve(referee, copy, gm)
    again = (await referee.ask(copy, gm, exports.export)).files[0].data
    assert verify(again) == 0
    assert [bool(seal["secret"]) for seal in json.loads(again)["dice"]] == [
        True,
        False,
        True,
        False,
    ]


async def draft_and_approve(referee, match_id, gm):
    await unattended.draft_turn(referee, match_id)
    await referee.act(match_id, gm, approval.approve)


async def test_a_record_cannot_be_imported(referee, match_id):
    await draft(referee, match_id)
    record = (await referee.ask(match_id, BOB, exports.export)).files[0].data
    with pytest.raises(Refusal, match="Only an archive"):
        await imports.import_archive(referee, GM, 1, record, "record.json")


def leaves(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list) and key != "state":
            yield from leaves(child)


JUNK = st.sampled_from([None, -1, 0, 2, 10**30, "", "x", "\0", [], {}, True])


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 10_000), JUNK)
async def test_a_damaged_archive_is_refused_or_imported_whole(referee, archive, place, junk):
    export = json.loads(archive)
    places = list(leaves(export))
    node, key = places[place % len(places)]
    node[key] = junk
    try:
        copy, _ = await imports.import_archive(
            referee, GM, 1, json.dumps(export).encode(), "a.json"
        )
    except Refusal:
        return
    assert (await stored(referee, copy)).turn == 2


async def test_a_large_export_is_packed_and_one_past_discords_limit_refused(
    referee, match_id, archive, monkeypatch
):
    monkeypatch.setattr(exports, "_COMPRESS_ABOVE", len(archive) - 1)
    [file] = (await referee.ask(match_id, GM, exports.export)).files
    assert (file.filename, gzip.decompress(file.data)) == ("game-1-archive.json.gz", archive)
    monkeypatch.setattr(exports, "MAX_UPLOAD_BYTES", len(file.data) - 1)
    with pytest.raises(Refusal, match="olympus export 1"):
        await referee.ask(match_id, GM, exports.export)
