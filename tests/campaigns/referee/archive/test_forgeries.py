"""An archive is a file that anyone can edit."""

import json

import pytest

from campaigns.core.errors import Refusal
from campaigns.referee.archive import imports
from campaigns.referee.flows.secret_orders import sheets
from campaigns.store import directory
from tests.campaigns.referee.campaign import ANN, GAME, GM, GUILD, archive_of, fight_at_delos


@pytest.fixture
async def export(referee, match_id):
    await fight_at_delos(referee, match_id)
    await referee.act(match_id, ANN, sheets.give, "upgrade Athens")
    return await archive_of(referee, match_id)


def take_in(referee, export):
    return imports.import_archive(referee, GM, 1, json.dumps(export).encode(), "game.json")


def last_state(export):
    return export["whole"]["positions"][-1]["state"]


def newer_rules(export):
    export["rules_version"] += 1
    last_state(export)["nations"]["Athenians"]["metals"] = 999


def newer_position(export):
    export["whole"]["positions"][-1]["rules_version"] += 1


def newer_format(export):
    export["format"] += 1


def one_player_in_both_seats(export):
    export["seats"][1]["player"] = export["seats"][0]["player"]


def rival_as_deputy(export):
    export["seats"][1]["deputy"] = export["seats"][0]["player"]


def seat_without_a_nation(export):
    export["seats"].append({"name": "Ghosts", "player": None})


def nation_without_a_seat(export):
    export["seats"].pop()


def endless_sheet(export):
    export["whole"]["orders"]["2"]["Athenians"] *= 2000


def invented_result(export):
    export["result"] = {"winner": "Athenians", "reason": "Victory for Athenians."}


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (newer_rules, "newer Olympus Referee"),
        (newer_position, "newer Olympus Referee"),
        (newer_format, "newer Olympus Referee"),
        (one_player_in_both_seats, "ann holds two seats"),
        (rival_as_deputy, "ann holds two seats"),
        (seat_without_a_nation, "no side for the seat of Ghosts"),
        (nation_without_a_seat, "no seat for Spartans"),
        (endless_sheet, "2000 orders for turn 2; the limit is 300"),
        (invented_result, "when it is over"),
    ],
)
async def test_a_forgery_is_refused_and_leaves_nothing(referee, export, forge, reason):
    forge(export)

    with pytest.raises(Refusal, match=reason):
        await take_in(referee, export)

    async with referee.database.reading() as session:
        assert len(await directory.matches_in_server(session, GUILD, limit=9)) == 1


@pytest.fixture
def later_rules(monkeypatch, workers_in_threads, export):
    monkeypatch.setattr(type(GAME), "rules_version", GAME.rules_version + 1)


@pytest.mark.usefixtures("later_rules")
async def test_the_table_is_told_that_an_older_archive_was_not_replayed(referee, export):
    copy, _ = await take_in(referee, export)

    async with referee.reading(copy) as s:
        told = [event for entry in await s.history.entries() for event in entry.events]
    [notice] = [event for event in told if "not replayed" in event.text]
    assert notice.reaches("Spartans")


@pytest.mark.usefixtures("later_rules")
@pytest.mark.parametrize("emptied", ["planets", "systems", "nations"])
async def test_an_older_archive_must_still_make_sense(referee, export, emptied):
    last_state(export)[emptied] = {}

    with pytest.raises(Refusal):
        await take_in(referee, export)
