"""Times each request inside the bot, from its arrival to the end of its reply."""

import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any
from unittest.mock import patch

import psutil
import simcord

from benchmarks.measure import chess_board, resident_bytes, seconds
from bot.demo.stage import Stage
from bot.interactions import calls

_THINKING_TIME = timedelta(seconds=2)
_REQUESTS_FOR_A_YARDSTICK = 10


class Stopwatch:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.times: defaultdict[tuple[str, bool], list[tuple[float, float]]] = defaultdict(list)
        """By request, and by whether its reply had a file: each time, with the yardstick's."""
        self.commands: set[str] = set()
        self._boards = [seconds(chess_board) for _ in range(3)]
        self._requests = 0
        self.peak_bytes = 0
        self._marks: list[float] = []
        self._replied = 0.0
        bot = stage.bot
        bot.tree._call = self._between_marks(bot.tree._call)
        bot.on_interaction = self._between_marks(bot.on_interaction)
        # Public posts follow the reply, and are not what its reader waits for.
        bot.follow_up = self._after_a_mark(bot.follow_up)

    def _after_a_mark(self, work: Callable[..., Awaitable[None]]) -> Callable[..., Any]:
        async def marked(*args: Any) -> None:
            self._replied = self._replied or time.perf_counter()
            await work(*args)

        return marked

    def _between_marks(self, work: Callable[..., Awaitable[None]]) -> Callable[..., Any]:
        async def marked(*args: Any) -> None:
            self._marks.append(time.perf_counter())
            await work(*args)
            self._marks.append(time.perf_counter())

        return marked

    async def time(self, what: str, request: Awaitable[Any]) -> Any:
        self._marks, self._replied = [], 0.0
        self.stage.clock.now += _THINKING_TIME
        with patch.object(calls, "report_error", wraps=calls.report_error) as refusing:
            result = await request
        what += " (refused)" * refusing.called
        answers = [result.response, *result.followups] if _is_answer(result) else []
        has_file = any(answer and answer.attachments for answer in answers)
        taken = (self._replied or self._marks[-1]) - self._marks[0]
        self.times[what, has_file].append((taken, statistics.median(self._boards[-3:])))
        self._requests += 1
        if has_file or self._requests % _REQUESTS_FOR_A_YARDSTICK == 0:
            self.peak_bytes = max(self.peak_bytes, resident_bytes(psutil.Process()))
        if self._requests % _REQUESTS_FOR_A_YARDSTICK == 0:
            self._boards.append(seconds(chess_board))
        return result


def _is_answer(result: object) -> bool:
    return isinstance(result, simcord.InteractionResult)
