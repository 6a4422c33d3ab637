"""Time zones, by the names that people give them."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import fuzz, process

from campaigns.core.errors import UnknownName, Unreadable
from campaigns.core.names import fold, listing, lookup, shorten

# Whoever says EST in July means New York's clocks, so each stands for a region.
_REGIONS = {
    "America/New_York": "ET, EST, EDT, Eastern",
    "America/Chicago": "CT, CST, CDT, Central",
    "America/Denver": "MT, MST, MDT, Mountain",
    "America/Los_Angeles": "PT, PST, PDT, Pacific",
    "America/Anchorage": "AKT, AKST, AKDT, Alaska",
    "Pacific/Honolulu": "HST, Hawaii",
    "America/Halifax": "ADT, Atlantic",
    "America/Sao_Paulo": "BRT",
    "Europe/London": "BST, UK, British",
    "Europe/Lisbon": "WET, WEST, Western European",
    "Europe/Berlin": "CET, CEST, MEZ, MESZ, Central European",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Europe/Moscow": "MSK",
    "Africa/Johannesburg": "SAST",
    "Asia/Kolkata": "India",
    "Asia/Singapore": "SGT",
    "Asia/Hong_Kong": "HKT",
    "Asia/Tokyo": "JST, Japan",
    "Asia/Seoul": "KST, Korea",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Sydney": "AET, AEST, AEDT, Australian Eastern",
    "Pacific/Auckland": "NZT, NZST, NZDT, New Zealand",
}
_ALIASES = {fold(name): zone for zone, names in _REGIONS.items() for name in names.split(", ")}
_AMBIGUOUS = {
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "ast": ("America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"),
    "gst": ("Asia/Dubai", "Atlantic/South_Georgia"),
}
_FILLER = re.compile(r"^(in|us) | (us|(standard|daylight|summer) time|time( ?zone)?)$")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+−-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_WIDEST_OFFSET = timedelta(hours=14)


def read_zone(typed: str) -> tzinfo:
    text = _FILLER.sub("", typed.lower().strip("() "))
    name = fold(text)
    if not name:
        raise Unreadable("Add your time zone after the time, as in: 19:00 CET, or 7pm Eastern.")
    if name in ("utc", "gmt", "z"):
        return UTC
    if found := _OFFSET.fullmatch(text):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        if offset > _WIDEST_OFFSET:
            raise Unreadable("No time zone is more than 14 hours from UTC.")
        return timezone(offset if found[1] == "+" else -offset)
    meanings = _meanings(name)
    if meanings[1:]:
        raise Unreadable(f'"{shorten(typed)}" can mean {listing(meanings, "or")}. Name one.')
    if not meanings:
        near = process.extractOne(name, _zones(), scorer=_likeness, score_cutoff=80)
        hint = f"Did you mean {near[0]}?" if near else "Name a large city, or an offset like UTC+2."
        raise UnknownName(f'There is no time zone called "{shorten(typed)}". {hint}')
    return ZoneInfo(meanings[0])


def _meanings(name: str) -> list[str]:
    if name in _AMBIGUOUS:
        return list(_AMBIGUOUS[name])
    if zone := _ALIASES.get(name) or lookup(name, _zones()):
        return [zone]
    cities = [zone for zone in _zones() if fold(zone.rpartition("/")[2]) == name]
    # A city may be listed twice, under its continent and under its country.
    return cities[:1] if len({zone.partition("/")[0] for zone in cities}) == 1 else cities


def _likeness(typed: str, zone: str, **_: object) -> float:
    return max(fuzz.ratio(typed, fold(it)) for it in (zone, zone.rpartition("/")[2]))


@cache
def _zones() -> list[str]:
    # "Etc/GMT+1" lies west of Greenwich, which misleads.
    return sorted(it for it in available_timezones() if "/" in it and not it.startswith("Etc/"))
