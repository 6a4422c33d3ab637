"""Whatever players and GMs do, in whatever order, a game is never stuck and its archive replays."""

import os
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from campaigns.core.errors import Refusal
from campaigns.core.rules import Setup
from campaigns.games import GAME_IDS, find_game
from campaigns.referee.archive import exports, imports
from campaigns.referee.flows import submissions
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.flows.taking_turns import offers
from campaigns.referee.gm import approval, drafts, edits, rollback, running
from campaigns.referee.queries import reports
from campaigns.referee.seats import lobby, roster
from campaigns.store.values import Person, Phase
from tests.campaigns.referee.campaign import (
    ANN,
    BOB,
    GAME,
    GM,
    begin_campaign,
    exported,
    stored,
    tick_at,
    verify,
)

SEEDS = int(os.environ.get("OLYMPUS_TEST_SEEDS", "1"))
STEPS = 80
EVE = replace(ANN, person=Person(5, "eve"))


async def begin(referee, game):
    if game is GAME:
        match_id = await begin_campaign(referee)
        await referee.act(
            match_id, GM, edits.change_options, {"battles": "live", "victory": "none"}
        )
        return match_id
    new = lobby.NewMatch(game, Setup(game.scenarios[game.default_scenario]), 1, gm=GM.person)
    match_id, _ = await lobby.create(referee, ANN, new)
    await referee.act(match_id, BOB, lobby.join, None)
    return match_id


async def play(s, chance):
    view = await s.view(s.own_seat().name)
    if s.match.phase is Phase.OPEN:
        await submissions.submit_sheet(s, "\n".join(map(str, s.game.computer_orders(view, chance))))
        await sheets.mark_ready(s, True)
    elif s.match.phase.takes_moves and s.viewer in s.match.acting:
        await submissions.submit(s, str(s.game.random_order(view, chance)))


async def agree(s):
    await offers.answer(s, s.match.offer.token if s.match.offer else "", agreed=True)


async def roll_back(s, chance):
    asked = await rollback.propose(s, max(1, s.match.turn - chance.randint(0, 2)), "chaos")
    await rollback.confirm(s, rollback.Rollback.read(asked.controls[0].argument))


def requests(chance, match):
    player, seat = chance.choice([ANN, BOB, EVE]), chance.choice(match.seats).name
    sitter = chance.choice([ANN, BOB, EVE]).person
    common = [(ANN, play, chance), (BOB, play, chance), (EVE, play, chance), (GM, approval.approve)]
    return [
        *common * 8,
        *[(player, offers.undo), (player, agree), (GM, running.resume)] * 3,
        (player, reports.panel),
        (player, reports.report),
        (player, exports.export),
        (GM, approval.review),
        (GM, approval.reject),
        (GM, drafts.amend, seat, 1, None),
        (GM, roll_back, chance),
        (GM, running.pause),
        (GM, running.resolve_now),
        (GM, running.extend, "1 day"),
        (GM, running.change_settings, {"approve_after_hours": chance.choice([None, 0, 2])}),
        (GM, roster.replace, seat, sitter),
        (GM, roster.admit, EVE.person, "Troy"),
        (GM, edits.edit, "add ship X corvette lasers 1 for Spartans at Athens", "chaos"),
        (GM, edits.edit, "war Spartans with Athenians", "chaos"),
        (GM, edits.edit, "add pirates Corsairs at Delos ships 1", "chaos"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game_id", GAME_IDS)
async def test_any_sequence_of_requests(referee, game_id, seed):
    chance, match_id = Random(seed), await begin(referee, find_game(game_id))
    for step in range(STEPS):
        if step == STEPS // 2:
            file = (await referee.ask(match_id, GM, exports.export)).files[0]
            match_id, _ = await imports.import_archive(referee, GM, 1, file.data, file.filename)
        with suppress(Refusal):
            await referee.act(
                match_id, *chance.choice(requests(chance, await stored(referee, match_id)))
            )
        await tick_at(referee, referee.clock() + timedelta(hours=chance.choice([0, 0, 0, 1, 30])))

        match = await stored(referee, match_id)
        assert not match.failures
        assert match.phase is not Phase.LOCKED
        assert match.phase is Phase.OVER or match.pause or match.wake_at > referee.clock()
        assert set(match.acting) <= {seat.name for seat in match.seats}

    assert verify(await exported(referee, match_id)) == 0
