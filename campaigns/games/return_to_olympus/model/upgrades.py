"""The steps by which a state that an earlier release stored takes the present shape."""

from typing import Any


def date_the_sieges(state: dict[str, Any]) -> None:
    """Format 1 did not say when a planet falls. Its only wait was `siege_delay`."""
    delay = state["options"]["siege_delay"]
    for planet in state["planets"].values():
        if held := planet["turns_defenseless"]:
            planet["falls_on"] = state["turn"] + max(0, delay - held)
