"""A form's field for Metals and Volatiles."""

import re

from campaigns.core.desk import Field
from campaigns.core.errors import Refusal, Unreadable
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resource, Resources
from campaigns.games.return_to_olympus.rules.diplomacy.goods import read_amounts


def amounts_field(key: str, label: str) -> Field:
    return Field(key, label, hint="As in 5/0", max_length=40, required=False)


def amounts(typed: str) -> Resources:
    if not typed:
        return NOTHING
    try:
        given = read_amounts(Words(re.sub(" */ *", "/", typed)))
    except Refusal as refusal:
        raise Unreadable(f"Give Metals/Volatiles, such as 5/0. {refusal}") from None
    return Resources(given[Resource.METALS], given[Resource.VOLATILES])
