"""Reading the log of format 1, for its databases and its archives alike."""

from collections.abc import Mapping
from typing import Any

from campaigns.core.names import shorten


def name_deed(entry: dict[str, Any], answered: dict[int, Mapping[str, Any]]) -> bool:
    """Amendments and answers were plain notes, which a rollback could not have taken back.

    Takes each entry in turn, as JSON, with the answered requests that no entry has claimed yet.
    Returns whether it changed the entry.
    """
    if entry["deed"] != "note" or not entry["events"]:
        return False
    told = entry["events"][-1]
    if told["heading"] == "Amended by the GM":
        entry["deed"] = "amend"
        return True
    for number, request in answered.items():
        opening = f'You asked "{shorten(request["text"], 200)}". The GM answers: '
        if list(told["audience"]) == [request["seat"]] and told["text"].startswith(opening):
            entry |= {"deed": "answer", "requests": [number]}
            del answered[number]
            return True
    return False
