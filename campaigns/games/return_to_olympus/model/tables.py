"""The TOML tables in the game's `data`."""

from typing import Any

from campaigns.core.files import read_data


def read_table(name: str) -> dict[str, Any]:
    return read_data("campaigns.games.return_to_olympus", f"data/{name}")
