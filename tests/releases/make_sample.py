"""Keep a sample of what this release stores: `python -m tests.releases.make_sample VERSION`.

Run it once for each release, and never change a sample afterwards.
"""

import asyncio
import gzip
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.demo.stage import HandClock
from campaigns.core.rules import Setup
from campaigns.games import DEFAULT_GAME, GAME_IDS, find_game
from campaigns.referee.archive import exports
from campaigns.referee.flows import moves
from campaigns.referee.flows.flow import Challenge
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.flows.taking_turns import jottings
from campaigns.referee.gm import edits, requests
from campaigns.referee.referee import Referee
from campaigns.referee.seats import lobby
from campaigns.referee.story import contests, letters, prepared
from campaigns.store import maintenance
from campaigns.store.database import opened
from tests.campaigns.referee.campaign import ANN, BOB, GM, begin_campaign, draft, fight_at_delos
from tests.conftest import MONDAY_NOON

_ORDERS_PLAYED = 8


async def _campaign(referee):
    """Match 1: a battle behind it, some of a story, and a draft with an order and a request."""
    match_id = await begin_campaign(referee)
    await referee.act(match_id, GM, edits.edit, "grant Spartans 5 metals", "a prize")
    await fight_at_delos(referee, match_id)
    await referee.act(match_id, ANN, sheets.give, "upgrade Athens")
    await referee.act(match_id, ANN, sheets.give, 'motto "Wisdom first"')
    await referee.act(match_id, BOB, sheets.give, 'treaty Athenians text "No more of that."')
    await referee.act(match_id, ANN, letters.send_typed, "Spartans", "Withdraw.")
    await referee.act(
        match_id, GM, prepared.prepare, None, 5, "A comet.", "grant Spartans 1 metals"
    )
    await referee.act(match_id, BOB, requests.request, "A speech")
    return match_id


async def _found(referee, game):
    """Olympica is a contest in the campaign, and the others are against the computer."""
    if game.id == "olympica":
        wanted = contests.Wanted(game, "", "Athenians", "Spartans", "grant Athenians 2 metals")
        return (await contests.open_contest(referee, 1, GM, wanted))[0]
    setup = Setup(game.scenarios[game.default_scenario])
    new = lobby.NewMatch(game, setup, 1, challenge=Challenge(computer=True), gm=GM.person)
    return (await lobby.create(referee, ANN, new))[0]


async def _board_game(referee, game):
    """Some way into the game, with ann about to act."""
    match_id = await _found(referee, game)
    if game.takes_notes:
        await referee.act(match_id, ANN, jottings.note, "0505", "Watch this.")
    while True:
        async with referee.writing(match_id) as s:
            seat = s.acting_seats[0]
            if s.match.position > _ORDERS_PLAYED and seat.person == ANN.person:
                return match_id
            order = game.computer_order(await s.view(seat.name), Random(0))
            await moves.play(s, seat.name, [str(order)])


async def _write(folder):
    with TemporaryDirectory() as scratch:
        async with opened(f"sqlite+aiosqlite:///{scratch}/live.db") as database:
            referee = Referee(database, HandClock(MONDAY_NOON))
            matches = {DEFAULT_GAME: await _campaign(referee)}
            for game in (find_game(one) for one in GAME_IDS if one != DEFAULT_GAME):
                matches[game.id] = await _board_game(referee, game)
            await draft(referee, matches[DEFAULT_GAME])
            files = {}
            for game_id, match_id in matches.items():
                for kind, asker in (("archive", GM), ("record", ANN)):
                    reply = await referee.ask(match_id, asker, exports.export, kind)
                    files[f"{game_id}-{kind}.json"] = reply.files[0].data
            maintenance.back_up(database, Path(scratch, "copy.db"))
        _store(folder, files, Path(scratch, "copy.db"))


def _store(folder, files, database):
    folder.mkdir()
    for name, data in {**files, "olympus.db": database.read_bytes()}.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    asyncio.run(_write(Path(__file__).parent / sys.argv[1]))
