"""Work in a process of its own. It imports little, so that the peak memory is the work's."""

import re
import statistics
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import loky

from benchmarks.measure import chess_board


class Fresh(NamedTuple):
    seconds: float
    peak_bytes: int
    yardstick: float


def processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def in_a_fresh_process(work: Callable[[], object], game_id: str) -> Fresh:
    """With nothing cached, but the game's renderer loaded."""
    with loky.ProcessPoolExecutor(1) as worker:
        return worker.submit(_measured, work, game_id).result()


def _measured(work: Callable[[], object], game_id: str) -> Fresh:
    import_module(f"renderers.{game_id.replace('-', '_')}")
    seconds = processor_seconds(work)
    # `getrusage` would count the parent's memory too.
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    yardstick = statistics.median(processor_seconds(chess_board) for _ in range(9))
    return Fresh(seconds, int(peak) * 1024, yardstick)
