"""A seat played by a Python file. This runs the user's code, so the bot must never import it."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from campaigns.core.errors import Refusal, Unreadable
from campaigns.sandbox.simulation import Script


def load(file: Path) -> Script:
    if not file.is_file():
        raise Unreadable(f"There is no file {file}.")
    program = _Program(file.resolve())
    if not callable(program.names.get("orders")):
        raise Unreadable(f"{file} must define orders(view), which returns a list of orders.")
    return Script(program.orders)


class _Program:
    """Two players' folders may each hold a `helpers.py`, so each keeps its own neighbours."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._modules: dict[str, Any] = {}
        with self._running():
            self.names = runpy.run_path(str(file), run_name=file.stem)

    def orders(self, view: Any) -> list[str]:
        with self._running():
            lines = self.names["orders"](view)
        if not isinstance(lines, list | tuple) or not all(isinstance(it, str) for it in lines):
            raise Unreadable(f"{self._file}: orders(view) must return a list of strings.")
        return list(lines)

    @contextmanager
    def _running(self) -> Iterator[None]:
        folder, before = self._file.parent, set(sys.modules)
        sys.path.insert(0, str(folder))
        sys.modules.update(self._modules)
        try:
            # Its prints must not spoil --json.
            with redirect_stdout(sys.stderr):
                yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if folder in Path(frame.filename).parents]
            told = [*traceback.format_list(own), *traceback.format_exception_only(error)]
            raise Refusal(f"{self._file} failed:\n{''.join(told)}".rstrip()) from None
        finally:
            sys.path.remove(str(folder))
            for name in sys.modules.keys() - before:
                if _lies_in(folder, name.partition(".")[0]):
                    self._modules[name] = sys.modules.pop(name)


def _lies_in(folder: Path, package: str) -> bool:
    return (folder / f"{package}.py").exists() or (folder / package).is_dir()
