"""Reading format 1, for its databases and its archives alike."""

import re
from collections.abc import Mapping
from typing import Any

from campaigns.core.names import shorten
from campaigns.core.rules import Ending

_ENDINGS = {
    r".* resigns\. Victory for .*": Ending.RESIGNATION,
    r"Time has run out for .*": Ending.TIME,
    r"The players agree to a draw\.": Ending.AGREEMENT,
    r".* ends the game (and awards it to .*|without a winner)\.": Ending.BY_THE_GM,
}


def ending_of(reason: str) -> Ending:
    """A result said only in words how the game ended."""
    found = (ending for words, ending in _ENDINGS.items() if re.fullmatch(words, reason))
    return next(found, Ending.BY_THE_RULES)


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
