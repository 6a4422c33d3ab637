"""The TOML tables in the game's `data`."""

from importlib import resources
from typing import Any

from campaigns.core.files import read_toml


def read_table(name: str) -> dict[str, Any]:
    data = resources.files("campaigns.games.return_to_olympus") / "data"
    return read_toml((data / f"{name}.toml").read_text("utf-8"))
