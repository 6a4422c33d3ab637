"""The TOML files beside a game's code, and the faults in those that users upload."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from typing import Any

from campaigns.core.errors import Refusal, Unreadable
from campaigns.core.files import read_toml
from campaigns.core.names import shorten


def read_data(package: str, name: str) -> dict[str, Any]:
    """The file `NAME.toml` of a package. `name` may include a folder."""
    return read_toml((resources.files(package) / f"{name}.toml").read_text("utf-8"))


@contextmanager
def faults_at(*keys: str) -> Iterator[None]:
    """Make any refusal inside name this place in the scenario."""
    try:
        yield
    except Refusal as refusal:
        raise Unreadable(f"Scenario, {', '.join(map(shorten, keys))}: {refusal}") from None
