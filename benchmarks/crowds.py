"""Databases with very many campaigns."""

from dataclasses import replace
from random import Random

from sqlalchemy import insert

from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME
from campaigns.referee.flows.secret_orders import sheets
from campaigns.referee.gm import running
from campaigns.referee.queries import reports
from campaigns.referee.referee import Referee
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Actor
from campaigns.store.tables import Letter, Match
from campaigns.store.values import Person

GUILD = 1 << 50
GM = Actor(Person(10, "gm"), GUILD)
NATIONS = ("Athenians", "Spartans", "Thebans", "Corinthians")
PLAYERS = [replace(GM, person=Person(11 + number, name)) for number, name in enumerate(NATIONS)]


async def fill(referee: Referee, count: int) -> None:
    """Copies of one four-nation campaign with its orders written, due in two days."""
    new = lobby.NewMatch(GAME, Setup(GAME.scenarios["generated"]), 1, schedule="every 2 days")
    first, _ = await lobby.create(referee, GM, new)
    for player in PLAYERS:
        await referee.act(first, player, lobby.join, player.person.name)
    await referee.act(first, GM, running.change_settings, {"approve_after_hours": 0})
    await referee.act(first, GM, lobby.start)
    for player in PLAYERS:
        given = GAME.computer_orders(await referee.ask(first, player, reports.own_view), Random(0))
        await referee.act(first, player, sheets.write, "\n".join(map(str, given)), replacing=True)

    async with referee.database.writer.begin() as connection:
        await connection.execute(Letter.__table__.delete())
        for table in Match.metadata.sorted_tables:
            key = "id" if table is Match.__table__ else "match_id"
            rows = (await connection.execute(table.select())).mappings().all()
            bare = [{name: value for name, value in row.items() if name != "id"} for row in rows]
            for number in range(2, count + 1, 500) if key in table.c and rows else ():
                batch = range(number, min(number + 500, count + 1))
                await connection.execute(
                    insert(table), [{**row, key: n} for n in batch for row in bare]
                )
