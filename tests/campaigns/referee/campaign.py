"""A campaign below the Discord layer, where requests can really race."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from campaigns.core.rules import Setup
from campaigns.games import find_game
from campaigns.referee.archive import exports, unpacking
from campaigns.referee.clock import unattended
from campaigns.referee.clock.timekeeper import Timekeeper
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import approval
from campaigns.referee.people import Actor
from campaigns.referee.seats import lobby
from campaigns.store.values import Deed, Person

GUILD = 900_000_000_000_000_001
GM, CO_GM, ANN, BOB = (
    Actor(Person(800_000_000_000_000_000 + number, name), GUILD)
    for number, name in enumerate(["gm", "co-gm", "ann", "bob"])
)
GAME = find_game("return-to-olympus")


async def begin_campaign(referee):
    setup = Setup(GAME.scenarios["first-colony"])
    new = lobby.NewMatch(GAME, setup, channel_id=1, schedule="every 2 days", gm=CO_GM.person)
    match_id, _ = await lobby.create(referee, GM, new)
    await referee.act(match_id, ANN, lobby.join, "Athenians")
    await referee.act(match_id, BOB, lobby.join, "Spartans")
    await referee.act(match_id, GM, lobby.start)
    return match_id


async def stored(referee, match_id):
    async with referee.reading(match_id) as s:
        return s.match


async def resolutions(referee, match_id):
    async with referee.reading(match_id) as s:
        return [e for e in await s.history.entries() if e.deed is Deed.RESOLVE]


async def exported(referee, match_id, actor=GM, kind=None):
    return (await referee.ask(match_id, actor, exports.export, kind)).files[0].data


async def archive_of(referee, match_id, actor=GM):
    return json.loads(await exported(referee, match_id, actor))


def verify(export, filename="game.json"):
    """Check a file or its JSON as `olympus verify` does. Returns how much was not replayed."""
    with TemporaryDirectory() as folder:
        file = Path(folder, filename)
        file.write_bytes(export if isinstance(export, bytes) else json.dumps(export).encode())
        _, walk = unpacking.verify(file, Path(folder))
    return walk and walk.not_replayed


async def tick_at(referee, moment):
    """A tick by a bot that has been running all along."""
    referee.clock.now = moment
    timekeeper = Timekeeper(referee)
    await timekeeper.beat()
    await timekeeper.tick()


async def draft(referee, match_id):
    for player in (ANN, BOB):
        await referee.act(match_id, player, sheets.mark_ready, True)
    await unattended.draft_turn(referee, match_id)


async def fight_at_delos(referee, match_id):
    await referee.act(match_id, ANN, sheets.give, "move Owl to Delos")
    await referee.act(
        match_id, BOB, sheets.write, "war Athenians; move Spear to Delos", replacing=True
    )
    await draft(referee, match_id)
    await referee.act(match_id, GM, approval.approve)
