"""A form's field for Metals and Volatiles."""

import re

from campaigns.core.desk import Field
from campaigns.core.errors import Unreadable
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resources


def amounts_field(key: str, label: str) -> Field:
    return Field(key, label, hint="As in 5/0", max_length=15, required=False)


def amounts(typed: str) -> Resources:
    if not typed:
        return NOTHING
    if not (found := re.fullmatch(r"([0-9]+) */ *([0-9]+)", typed)):
        raise Unreadable(f'Give Metals/Volatiles as two numbers, such as 5/0, not "{typed}".')
    return Resources(int(found[1]), int(found[2]))
