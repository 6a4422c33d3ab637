"""A campaign played up to a turn, in which every command is then given once."""

from random import Random
from typing import Any

from benchmarks.features.stopwatch import Stopwatch
from benchmarks.features.visitor import Visitor
from campaigns.games.return_to_olympus.game import GAME
from campaigns.referee.queries import reports

_NATION = "Athenians"
_TAPS = 160


async def visit(stopwatch: Stopwatch, nations: int, turns: int) -> None:
    gm, player, friend, newcomer = (
        Visitor(stopwatch, stopwatch.stage.member(name)) for name in ("gm", "ann", "bob", "eve")
    )
    await gm.type("game new", options="victory=none", schedule="every 2 days")
    await player.type("game join", name=_NATION)
    await friend.type("game join", name="Spartans")
    await friend.type("game leave")
    await gm.type("story draw", more=nations - 1)
    await gm.type("story seat", nation=_NATION, member=player.member)
    await gm.type("gm settings", resolve_when_ready=False)
    await gm.type("game start")

    async def view() -> Any:
        actor = stopwatch.stage.actor(player.member)
        return await stopwatch.stage.referee.ask(1, actor, reports.own_view)

    for _ in range(turns - 1):
        if orders := GAME.computer_orders(await view(), Random(0)):
            await player.type("play", order="; ".join(map(str, orders)))
        await player.type("ready")
        await gm.type("gm resolve")
        await gm.type("gm approve")

    names = _names(await view())
    await player.complete_everything(names)
    await player.wander("panel", _TAPS, does_deeds=True)
    await gm.wander("panel", _TAPS // 2, does_deeds=False)
    for command, options in _players_commands(names):
        await player.type(command, **options)
    await player.type("game away", friend=friend.member)
    await player.type("game away", back=True)
    for command, options in _gms_commands(names, turns):
        await gm.type(command, **options)
    await gm.confirm("gm rollback", turn=turns - 1, reason="A slip.")
    await gm.type("gm team", add=friend.member)
    await gm.type("gm admit", member=newcomer.member, name="Latecomers")
    await gm.type("story contest", board="ogre", challenger=_NATION, defender="Latecomers")
    await gm.type("story decide", contest=1, challenger="won")
    await gm.type("gm replace", seat="Latecomers")
    archive = (await gm.type("game export", kind="archive")).response.attachments[0]
    await gm.type("game import", file=(archive.filename, await archive.read()))
    await gm.confirm("gm end")
    await gm.type("game replay")


def _names(view: Any) -> dict[str, str]:
    own = view.nations[_NATION]
    ships = [it for it in view.ships.values() if it.nation == _NATION and not it.defense]
    rival = max(
        (it for it in view.nations.values() if it is not own), key=lambda it: len(it.planets)
    )
    ship = ships[0].name if ships else "none"
    return {"planet": own.planets[0], "ship": ship, "what": ship, "nation": rival.name}


def _players_commands(names: dict[str, str]) -> list[tuple[str, dict[str, Any]]]:
    planet, ship, rival = names["planet"], names["ship"], names["nation"]
    looks = ("design", "fleet", "report", "orders", "map", "help", "nation", "letter")
    return [
        *((command, {}) for command in looks),
        *((f"game {command}", {}) for command in ("list", "status", "chronicle", "log", "export")),
        ("design", {"name": "Dart", "hull": "corvette", "systems": "lasers 2"}),
        ("blueprint", {"name": "Dart"}),
        ("build", {"blueprint": "Dart", "planet": planet, "name": "Darter"}),
        ("queue", {"action": "cancel", "ship": "Darter"}),
        ("move", {"what": ship, "to": planet}),
        ("doctrine", {"what": ship, "setting": "target", "value": "weakest"}),
        ("repair", {"ship": ship}),
        ("colonize", {"planet": planet, "ship": ship}),
        *((command, {"planet": planet}) for command in ("upgrade", "siege")),
        ("planet", {"planet": planet, "description": "Windy."}),
        ("diplomacy", {"stance": "ally", "nation": rival}),
        ("trade", {"action": "give", "nation": rival, "give": "1 metals"}),
        ("treaty", {"nation": rival, "text": "No raids.", "kind": "public"}),
        ("letter", {"to": "GM", "text": "Greetings."}),
        *((command, {"text": "Hear us."}) for command in ("request", "proclaim")),
        ("map", {"place": planet}),
        ("map", {"turn": 2}),
        ("rules", {"topic": "siege"}),
        ("roll", {"dice": "3d6"}),
        ("game notify", {"by_dm": True}),
    ]


def _gms_commands(names: dict[str, str], turn: int) -> list[tuple[str, dict[str, Any]]]:
    grant = f"grant {_NATION} 5 metals"
    return [
        ("gm edit", {"change": grant}),
        ("gm answer", {"request": "1", "text": "So be it."}),
        ("gm options", {"options": "max_rounds=10"}),
        ("gm schedule", {"schedule": "every 3 days"}),
        ("gm extend", {"by": "1 day"}),
        ("gm pause", {}),
        ("gm resume", {}),
        ("story save", {}),
        ("story lead", {"nation": names["nation"]}),
        ("story prepare", {"turn": turn + 1, "words": "A comet.", "edits": grant}),
        ("gm resolve", {}),
        ("gm review", {}),
        ("gm narrate", {}),
        ("gm amend", {"seat": _NATION, "strike": 1}),
        ("gm reject", {}),
    ]
