"""A board game between two people, whose orders the computer chooses."""

from random import Random

from benchmarks.features.stopwatch import Stopwatch
from benchmarks.features.visitor import Visitor
from bot.demo.commands import slash_command
from campaigns.games import find_game
from campaigns.referee.queries import reports

_ORDERS, _TAPS = 30, 80
_ORDERS_IN_SHORT_GAMES = {"battle-for-olympus": 8}


async def visit(stopwatch: Stopwatch, game_id: str, scenario: str = "") -> None:
    stage, game = stopwatch.stage, find_game(game_id)
    gm, *players = (Visitor(stopwatch, stage.member(name)) for name in ("gm", "ann", "bob"))
    file = {"file": ("field.toml", scenario.encode())} if scenario else {}
    await Visitor(stopwatch, stage.manager).type("setup", channel=stage.forum)
    await players[0].type("game new", game=game_id, gm=gm.member, **file)
    await players[1].type("game join")

    async def mover() -> Visitor:
        async with stage.referee.reading(1) as s:
            return next(it for it in players if it.member.id == s.acting_seats[0].user_id)

    for _ in range(_ORDERS_IN_SHORT_GAMES.get(game_id, _ORDERS)):
        player = await mover()
        view = await stage.referee.ask(1, stage.actor(player.member), reports.own_view)
        order = game.computer_order(view, Random(0))
        command, options = slash_command(str(order), campaign=False)
        await player.type(command, **options)
    await player.type("undo")
    player = await mover()
    await player.complete_everything({})
    await player.wander("play", _TAPS, does_deeds=True)
    for command in ("panel", "map", "help", "game log", "game export", "game draw"):
        await player.type(command)
    await player.type("note", hex="0505", words="Watch this.")
    await next(it for it in players if it is not player).type("game extend", by="1 day")
    await player.type("game pause", length="2 days")
    await player.confirm("game resign")
    await gm.type("game replay")
