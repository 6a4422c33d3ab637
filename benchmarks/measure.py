"""Medians, the yardstick, and the lines of the report."""

import statistics
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from tempfile import TemporaryDirectory

import psutil


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(
    works: Iterable[Callable[[], object]], yardstick: Callable[[], object]
) -> tuple[float, float]:
    """The two medians. They take turns, so that a busy machine slows both alike."""
    pairs = [(seconds(work), seconds(yardstick)) for work in works]
    ours, theirs = zip(*pairs, strict=True)
    return statistics.median(ours), statistics.median(theirs)


def chess_board() -> object:
    """The usual way for a Discord bot to draw a board."""
    import cairosvg
    import chess.svg

    return cairosvg.svg2png(chess.svg.board(chess.Board(), size=800).encode())


def resident_bytes(process: psutil.Process) -> int:
    """With its workers."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for one in (process, *process.children(recursive=True)):
            total += one.memory_info().rss
    return total


def report(
    what: str, ours: float, theirs: float, target: float, unit: str = "ms", note: str = ""
) -> None:
    scale = 1000 if unit == "ms" else 1 / 2**20
    verdict = "ok" if ours / theirs <= target else "MISSED"
    print(
        f"{what:<46}{ours * scale:8.2f} beside {theirs * scale:7.2f} {unit:<4}"
        f"{ours / theirs:6.2f}x (target {target:g}, {verdict}) {note}",
        flush=True,
    )


@asynccontextmanager
async def scratch_database() -> AsyncIterator[str]:
    with TemporaryDirectory() as folder:
        yield f"sqlite+aiosqlite:///{folder}/bench.db"
