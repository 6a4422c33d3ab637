"""Somebody who types commands and wanders round a desk, with the stopwatch running."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import simcord
from discord import app_commands

from benchmarks.features.stopwatch import Stopwatch
from bot import compose
from bot.compose import ControlId
from bot.demo.transcript import components_of
from campaigns.referee.controls import Action
from campaigns.referee.desks.pages import Move, Step

_TAPS_FROM_THE_FRONT = 8


@dataclass(frozen=True)
class _Control:
    kind: str
    """The same for the pages of all planets, say."""
    move: Move
    custom_id: str
    value: str | None


class Visitor:
    def __init__(self, stopwatch: Stopwatch, member: simcord.MemberActor) -> None:
        self.member = member
        self._stopwatch = stopwatch
        self._stage = stopwatch.stage

    async def type(self, command: str, /, **options: Any) -> simcord.InteractionResult:
        where = self._stage.post(1) if self._stage.forum.threads else self._stage.lounge
        self._stopwatch.commands.add(command)
        what = f"/{command} {' '.join(f'{key}:' for key in options)}".strip()
        return await self._stopwatch.time(what, self.member.slash(where, command, **options))

    async def confirm(self, command: str, /, **options: Any) -> None:
        question = (await self.type(command, **options)).response
        yes = next(it for it in components_of(question.message) if getattr(it, "custom_id", None))
        tap = self.member.click(question, custom_id=yes.custom_id)
        await self._stopwatch.time(f"/{command}, confirmed", tap)

    async def complete_everything(self, filled: dict[str, str]) -> None:
        """Each option that completes, blank and with one letter, after those before it."""
        for command in self._stage.bot.tree.walk_commands():
            options = command.parameters if isinstance(command, app_commands.Command) else []
            before: dict[str, str] = {}
            for option in (it.display_name for it in options if it.autocomplete):
                for typed in ("", "a"):
                    name = command.qualified_name
                    asked = self.member.autocomplete(
                        self._stage.post(1), name, option, typed, **before
                    )
                    await self._stopwatch.time(f"complete /{name} {option}:", asked)
                before |= {option: filled[option]} if option in filled else {}

    async def wander(self, opener: str, taps: int, *, does_deeds: bool) -> None:
        """Always by the kind of control that has been tried least."""
        tried, chance, desk = Counter[str](), Random(0), None
        for number in range(taps):
            offered = [it for it in _controls(desk) if does_deeds or it.move is not Move.DO]
            if not offered or number % _TAPS_FROM_THE_FRONT == 0:
                desk = (await self.type(opener)).response
                continue
            control = min(offered, key=lambda it: (tried[it.kind], chance.random()))
            tried[control.kind] += 1
            tap = (
                self.member.click(desk, custom_id=control.custom_id)
                if control.value is None
                else self.member.select(desk, [control.value], custom_id=control.custom_id)
            )
            await self._stopwatch.time(f"tap in /{opener}: {control.kind}", tap)


def _controls(desk: Any) -> Iterator[_Control]:
    for part in components_of(desk.message) if desk else ():
        if not getattr(part, "custom_id", None) or part.disabled:
            continue
        action, _, argument = ControlId.parse(part.custom_id)
        values = [option.value for option in getattr(part, "options", ())]
        for value in (values or [None]) if action == Action.DESK else ():
            step = Step.read(argument if value is None else compose.chosen(value))
            page = "/".join([*step.path[:1], *"*" * len(step.path[1:])]) or "front"
            yield _Control(f"{step.move.name.lower()} {page}", step.move, part.custom_id, value)
