"""Thirty turns through the real bot, with everything that happens to a game over months."""

import json
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.demo.director import Director
from campaigns.games import find_game
from campaigns.store.values import Phase
from tests.bot.table import choose, last, on_screen, public, said
from tests.campaigns.referee.campaign import verify

BERLIN = ZoneInfo("Europe/Berlin")


class Saga(Director):
    """On most turns people only say that they are ready, which keeps thirty turns quick."""

    away = ()
    deadlines = ()

    async def turn(self, *writers):
        match = await self.match()
        self.deadlines += (match.deadline.astimezone(BERLIN),)
        present = [seat for seat in self.players if seat in match.acting and seat not in self.away]
        for seat in present:
            if seat in writers:
                await self.write_orders(seat)
            await self.type(self.players[seat], "ready")
        await self.stage.wait(match.deadline)
        assert "is approved" in said(await self.type(self.gm, "gm approve"))

    async def turns_until(self, turn, *writers):
        while (await self.match()).turn < turn:
            await self.turn(*writers)
            if (await self.match()).phase is Phase.BATTLES:
                await self.stage.wait((await self.match()).deadline)
                await self.type(self.gm, "gm approve")

    def posted(self, text):
        return [post for post in public(self.post) if text in on_screen(post.content)]


@pytest.mark.slow
async def test_a_campaign_of_thirty_turns(stage):
    saga = Saga(stage, find_game("return-to-olympus"))
    await saga.open_game(people=4, options="victory=turn-30")
    gm, players = saga.gm, saga.players
    athenians, spartans, thebans, corinthians = players
    await saga.type(gm, "gm settings", resolve_when_ready=False)
    await saga.turns_until(4, *players)

    # A trade
    await saga.type(
        players[athenians],
        "trade",
        action="offer",
        nation=spartans,
        give="2 metals",
        get="1 volatiles",
    )
    await saga.turn()
    await saga.type(players[spartans], "trade", action="accept", nation=athenians)
    await saga.turn()
    assert "2 Metals" in said(await saga.type(players[spartans], "report"))

    # A drop-out, the caretaker, and a substitute
    saga.away = (thebans,)
    await saga.turns_until(9)
    assert saga.posted(f"{thebans} has missed 2 turns")
    players[thebans], saga.away = stage.member("substitute"), ()
    await saga.type(gm, "gm replace", seat=thebans, member=players[thebans])

    # A late joiner
    players["Cretans"] = stage.member("latecomer")
    await saga.type(gm, "gm admit", member=players["Cretans"], name="Cretans")
    await saga.turns_until(12, "Cretans", thebans)

    # A GM's edit sets up a live battle
    arena = "add system Arena near Olympus; add planet Sand in Arena resources 1/1"
    ships = "; ".join(
        f"add ship {name} cruiser lasers 1 for {nation} at Sand"
        for name, nation in (("Red", athenians), ("Blue", corinthians))
    )
    change = f"{arena}; {ships}; war {athenians} with {corinthians}"
    assert "is made" in said(await saga.type(gm, "gm edit", change=change, reason="the games"))
    for seat in (athenians, corinthians):
        await saga.type(players[seat], "play", order="battles live")
    await saga.turn()
    assert (await saga.match()).phase is Phase.BATTLES
    while (await saga.match()).phase is Phase.BATTLES:
        planet, seat = next(iter(saga.game.fronts(await saga._view(athenians)).items()))
        shot = "fire Red at Blue" if seat == athenians else "fire Blue at Red"
        order, answer = (
            (shot, "fires on") if planet == "Sand" else (f"handover {planet}", "doctrine")
        )
        assert answer in said(await saga.type(players[seat], "play", order=order))
    await saga.type(gm, "gm approve")

    # A rollback
    await saga.turns_until(16, spartans)
    await choose(
        gm, last(await saga.type(gm, "gm rollback", turn=14, reason="a slip")), "Roll back"
    )
    assert (await saga.match()).turn == 14

    # Three days offline, across a deadline
    await saga.turns_until(20)
    missed = (await saga.match()).deadline
    await stage.wait(missed - timedelta(days=1))
    await stage.restart(after=timedelta(days=3))
    match = await saga.match()
    assert (match.turn, match.phase) == (20, Phase.OPEN)
    assert match.deadline > stage.clock.now
    assert saga.posted("was offline")

    await saga.turns_until(30)
    await saga.turn()
    assert (await saga.match()).phase is Phase.OVER

    # The clocks went forward on 28 March, and the deadlines stayed at 19:00.
    assert {due.utcoffset() for due in saga.deadlines} == {timedelta(hours=1), timedelta(hours=2)}
    assert {f"{due:%a %H:%M}" for due in saga.deadlines} == {"Mon 19:00", "Thu 19:00"}

    data = await last(await saga.type(players["Cretans"], "game export")).attachments[0].read()
    assert verify(data) == 0
    export = json.loads(data)
    assert all(seal["secret"] for seal in export["dice"])
    assert {"edit", "admit", "order", "restore"} <= {entry["deed"] for entry in export["log"]}
