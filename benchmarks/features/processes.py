"""Each `olympus` command as a process, beside one that only imports discord.py."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil

from benchmarks.features.rows import Row
from benchmarks.fields import largest_field
from benchmarks.measure import resident_bytes

OLYMPUS = (sys.executable, "-c", "from bot.cli import app; app()")
_YARDSTICK = (sys.executable, "-c", "import discord")
_ROUNDS = 5
_START_TARGET = 1.5


def _run(command: Sequence[str], folder: Path, database: str = "") -> tuple[float, int]:
    """Its time on the processor, and its peak memory. Bytecode is kept, as in any install."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "DISCORD_TOKEN": "a.b.c"}
    environment["OLYMPUS_DATABASE_URL"] = database or f"sqlite+aiosqlite:///{folder}/none.db"
    before, peak = os.times(), 0
    quiet = subprocess.DEVNULL
    with psutil.Popen(command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process))
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), peak


def _row(what: str, arguments: str, folder: Path, database: str = "") -> Row:
    taken, peak = _run([*OLYMPUS, *arguments.split()], folder, database)
    command = arguments.replace(f"{folder}/", "").partition(" sqlite")[0]
    return Row(f"olympus {command}", what, taken, _run(_YARDSTICK, folder)[0], peak_bytes=peak)


def starts(games: Sequence[str], folder: Path) -> Iterator[Row]:
    for game in games:
        pairs = [
            (_run([*OLYMPUS, "play", game], folder), _run(_YARDSTICK, folder))
            for _ in range(_ROUNDS)
        ]
        ours, theirs = (statistics.median(it[side][0] for it in pairs) for side in (0, 1))
        yield Row(f"olympus play {game}", "", ours, theirs, _START_TARGET, pairs[-1][0][1])


def sandboxes(games: Sequence[str], folder: Path) -> Iterator[Row]:
    (field := folder / "field.toml").write_text(largest_field())
    for arguments in (
        "--help",
        f"play ogre --scenario {field} --image {folder}/field.png",
        f"play return-to-olympus --option nations=100 --image {folder}/galaxy.png",
        f"demo battle-for-olympus --out {folder}/demo",
        *(f"simulate {game}" for game in games),
    ):
        yield _row("", arguments, folder)


def hosts(what: str, folder: Path, database: str, server: int) -> Iterator[Row]:
    """On a database whose first game is the one to move."""
    for arguments in (
        "doctor",
        f"backup {folder}/copy.db",
        f"export 1 {folder}/game.json.gz",
        f"verify {folder}/game.json.gz",
        f"import {folder}/game.json.gz",
        f"move-database sqlite+aiosqlite:///{folder}/moved.db",
        f"forget-server {server} --yes",
    ):
        yield _row(what, arguments, folder, database)
