"""How one game's board looks."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Look:
    name: str

    def extended(self, package: str, name: str) -> "Look":
        """With the symbols, badges and markers of a game's own `NAME.toml`."""
        return self


MARS, ARCTIC, BATTLEFIELD = Look("mars"), Look("arctic"), Look("battlefield")
