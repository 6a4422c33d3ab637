"""The kinds of event, and the heading under which each is told.

An event's `nations` begin with the one whose news it is: who declared, offered, fired or won, and
for a `LOSS`, who lost the ship.
"""

from enum import StrEnum, auto

from campaigns.core.events import PUBLIC, Event


class Kind(StrEnum):
    TRUCE = auto()
    WAR = auto()
    PEACE = auto()
    ALLIANCE = auto()
    ALLIANCE_ENDED = auto()
    PROPOSAL = auto()
    TREATY = auto()
    TREATY_ENDED = auto()
    TREATY_BROKEN = auto()
    SHARING = auto()
    OFFER = auto()
    OFFER_REFUSED = auto()
    TRADE = auto()
    GIFT = auto()
    CESSION = auto()
    """What the public sees of a trade or gift: ships or planets changing hands."""
    MOVE = auto()
    LIVE_BATTLE = auto()
    BATTLE = auto()
    ASSAULT = auto()
    """A battle with Planetary Defenses."""
    SIEGE = auto()
    SIEGE_HELD = auto()
    SIEGE_LIFTED = auto()
    TIE = auto()
    CONQUEST = auto()
    COLONY = auto()
    SKYDOCK = auto()
    COMMISSION = auto()
    RENAME = auto()
    SCRAPPING = auto()
    NEW_NATION = auto()
    FACE = auto()
    PLANET_NAMED = auto()
    ELIMINATION = auto()
    GAME_OVER = auto()
    HOUSE_RULE = auto()
    EDIT = auto()
    FAILURE = auto()
    PROGRESS = auto()
    STALL = auto()
    SHIP_READY = auto()
    REPAIR = auto()
    RESUPPLY = auto()
    LEDGER = auto()

    # Only in a battle's own post, which has headings of its own.
    LINE_UP = auto()
    SHOT = auto()
    PODS = auto()
    LOSS = auto()
    CAPTURE = auto()
    RETREAT = auto()
    ESCAPE = auto()
    HANDOVER = auto()
    OUTCOME = auto()


HEADINGS = {
    "Diplomacy": (
        Kind.TRUCE,
        Kind.WAR,
        Kind.PEACE,
        Kind.ALLIANCE,
        Kind.ALLIANCE_ENDED,
        Kind.PROPOSAL,
        Kind.TREATY,
        Kind.TREATY_ENDED,
        Kind.TREATY_BROKEN,
        Kind.SHARING,
    ),
    "Trade": (Kind.OFFER, Kind.OFFER_REFUSED, Kind.TRADE, Kind.GIFT, Kind.CESSION),
    "Movement": (Kind.MOVE,),
    "Battles": (Kind.LIVE_BATTLE, Kind.BATTLE),
    "Sieges": (
        Kind.ASSAULT,
        Kind.SIEGE,
        Kind.SIEGE_HELD,
        Kind.SIEGE_LIFTED,
        Kind.TIE,
        Kind.CONQUEST,
    ),
    "Colonies and Skydocks": (Kind.COLONY, Kind.SKYDOCK),
    "Shipyards": (Kind.COMMISSION, Kind.RENAME, Kind.SCRAPPING),
    "Nations": (Kind.NEW_NATION, Kind.FACE, Kind.PLANET_NAMED, Kind.ELIMINATION, Kind.GAME_OVER),
    "House rules": (Kind.HOUSE_RULE,),
    "By the GM's hand": (Kind.EDIT,),
    "Failed orders": (Kind.FAILURE,),
    "Your work": (Kind.PROGRESS, Kind.STALL, Kind.SHIP_READY, Kind.REPAIR, Kind.RESUPPLY),
    "Your ledger": (Kind.LEDGER,),
}
"""In the order of a turn."""
_UNDER = {kind: heading for heading, kinds in HEADINGS.items() for kind in kinds}


def public(kind: Kind, text: str, *nations: str, place: str = "", notable: bool = False) -> Event:
    heading = _UNDER[kind]
    return Event(text, PUBLIC, heading, notable=notable, kind=kind, nations=nations, place=place)


def private(kind: Kind, text: str, *nations: str, place: str = "", to: str = "") -> Event:
    """For the nations that it concerns, or only for the one that it is `to`."""
    readers, failed = (to,) if to else nations, kind is Kind.FAILURE
    heading = _UNDER[kind]
    return Event(text, readers, heading, notable=failed, kind=kind, nations=nations, place=place)
