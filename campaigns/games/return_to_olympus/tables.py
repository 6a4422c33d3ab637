"""The TOML tables that lie beside this code."""

from importlib import resources
from typing import Any

from campaigns.core.files import read_toml


def read_table(name: str) -> dict[str, Any]:
    return read_toml((resources.files(__package__) / "data" / f"{name}.toml").read_text("utf-8"))
