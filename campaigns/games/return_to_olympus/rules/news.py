"""The headings of the digest and of private reports, and the events that go under them."""

from enum import StrEnum

from campaigns.core.events import PUBLIC, Event


class Heading(StrEnum):
    DIPLOMACY = "Diplomacy"
    TRADE = "Trade"
    MOVEMENT = "Movement"
    BATTLES = "Battles"
    SIEGES = "Sieges"
    COLONIES = "Colonies and Skydocks"
    SHIPYARDS = "Shipyards"
    NATIONS = "Nations"
    RULES = "House rules"
    EDITS = "By the GM's hand"
    FAILED = "Failed orders"
    WORK = "Your work"
    LEDGER = "Your ledger"


def public(heading: Heading, text: str, *, notable: bool = False) -> Event:
    return Event(text, PUBLIC, heading.value, notable=notable)


def private(heading: Heading, text: str, *seats: str, notable: bool = False) -> Event:
    return Event(text, seats, heading.value, notable=notable)


def failure(text: str, *seats: str) -> Event:
    return private(Heading.FAILED, text, *seats, notable=True)
