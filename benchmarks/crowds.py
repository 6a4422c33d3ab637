"""Databases with very many campaigns."""

from dataclasses import replace
from random import Random

from sqlalchemy import insert

from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME
from campaigns.referee.clock.timekeeper import Timekeeper
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import running
from campaigns.referee.people import Actor
from campaigns.referee.queries import reports
from campaigns.referee.referee import Referee
from campaigns.referee.seats import lobby
from campaigns.store.tables import Letter, Match
from campaigns.store.values import Person

_BATCH = 100
GUILD = 1 << 50
GM = Actor(Person(10, "gm"), GUILD)
NATIONS = ("Athenians", "Spartans", "Thebans", "Corinthians")
PLAYERS = [replace(GM, person=Person(11 + number, name)) for number, name in enumerate(NATIONS)]


async def _write_orders(referee: Referee, match_id: int) -> None:
    for player in PLAYERS:
        view = await referee.ask(match_id, player, reports.own_view)
        given = "\n".join(map(str, GAME.computer_orders(view, Random(0))))
        await referee.act(match_id, player, sheets.write, given, replacing=True)


async def fill(referee: Referee, count: int, turn: int = 1, computers: int = 0) -> None:
    """Copies of one campaign of four people, with its orders written, due in two days."""
    new = lobby.NewMatch(GAME, Setup(GAME.scenarios["generated"]), 1, schedule="every 2 days")
    first, _ = await lobby.create(referee, GM, new)
    for player in PLAYERS:
        await referee.act(first, player, lobby.join, player.person.name)
    await referee.act(first, GM, running.change_settings, {"approve_after_hours": 0})
    await referee.act(first, GM, lobby.start, computers)
    for _ in range(turn - 1):
        await _write_orders(referee, first)
        await referee.act(first, GM, running.resolve_now)
        await Timekeeper(referee).tick()
    await _write_orders(referee, first)

    async with referee.database.writer.begin() as connection:
        await connection.execute(Letter.__table__.delete())
        for table in Match.metadata.sorted_tables:
            key = "id" if table is Match.__table__ else "match_id"
            rows = (await connection.execute(table.select())).mappings().all()
            bare = [{name: value for name, value in row.items() if name != "id"} for row in rows]
            for number in range(2, count + 1, _BATCH) if key in table.c and rows else ():
                batch = range(number, min(number + _BATCH, count + 1))
                await connection.execute(
                    insert(table), [{**row, key: n} for n in batch for row in bare]
                )
