"""When turns fall due. Times of day are kept in the GM's zone, so they survive daylight saving."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim

from campaigns.core.errors import Unreadable
from campaigns.core.names import find, lookup, shorten

MANUAL = "manual"
EXAMPLES = ("Mon, Thu 19:00 Europe/Berlin", "every 2 days", "daily 8pm America/New_York", MANUAL)

_DAY = timedelta(days=1)
_SHORTEST, _LONGEST = timedelta(minutes=10), timedelta(days=90)
_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": _DAY, "w": 7 * _DAY}
_WEEKDAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_DURATION = re.compile(r"([0-9]{1,5})?\s*(m|min|minute|h|hr|hour|d|day|w|week)s?")
_TIME = re.compile(r"\b(?:at\s+)?([0-9]{1,2})(?:[:.]([0-9]{2})\s*(am|pm)?|\s*(am|pm))\b")


@dataclass(frozen=True, slots=True)
class Schedule:
    gap: timedelta | None = None
    """The shortest time between deadlines; None if there are none."""
    cron: str = ""
    zone: str = "UTC"

    def deadline_after(self, opened: datetime) -> datetime | None:
        """The deadline of a turn that opens now. A slot too close to be played is skipped."""
        if self.gap is None:
            return None
        if not self.cron:
            return opened + self.gap
        weekly = not self.cron.endswith("*")
        earliest = opened + (min(self.gap / 2, _DAY) if weekly else self.gap - _DAY / 2)
        slots = CronSim(self.cron, earliest.astimezone(ZoneInfo(self.zone)))
        # Inside the hour that autumn repeats, cronsim can offer a time already past.
        return next(utc for slot in slots if (utc := slot.astimezone(UTC)) > earliest)


def read_duration(text: str) -> timedelta:
    found = _DURATION.fullmatch(text.strip().lower())
    if not found:
        raise Unreadable(f'Give a length of time such as "12 hours", not "{shorten(text)}".')
    duration = int(found[1] or 1) * _UNITS[found[2][0]]
    if not _SHORTEST <= duration <= _LONGEST:
        raise Unreadable("A length of time must lie between 10 minutes and 90 days.")
    return duration


def read_schedule(text: str) -> Schedule:
    words = " ".join(text.lower().split())
    if words in (MANUAL, "none"):
        return Schedule()
    time = _TIME.search(words)
    if not time:
        if gap := _interval(words):
            return Schedule(gap)
        raise _unreadable(text)
    days, zone = words[: time.start()].strip(" ,"), _read_zone(words[time.end() :].strip(" ,"))
    clock = _read_clock(time)
    if gap := _interval(days):
        if gap % _DAY:
            raise Unreadable("A time of day goes with whole days, as in: every 2 days 19:00 UTC.")
        return Schedule(gap, f"{clock} * * *", zone)
    names = [name for name in re.split(r"[\s,&/]+", days) if name not in ("and", "every", "on")]
    weekdays = sorted({_read_weekday(name, text) for name in names})
    if not weekdays:
        raise _unreadable(text)
    gaps = [b - a for a, b in zip(weekdays, [*weekdays[1:], weekdays[0] + 7], strict=True)]
    return Schedule(min(gaps) * _DAY, f"{clock} * * {','.join(map(str, weekdays))}", zone)


def _interval(words: str) -> timedelta | None:
    length = {"daily": "day", "weekly": "week"}.get(words, words.removeprefix("every "))
    return read_duration(length) if _DURATION.fullmatch(length) else None


def _read_clock(time: re.Match[str]) -> str:
    hour, minute, half = int(time[1]), int(time[2] or 0), time[3] or time[4]
    if minute > 59 or not (1 <= hour <= 12 if half else hour < 24):
        raise Unreadable(f"{time[0]} is not a time of day.")
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    return f"{minute} {hour}"


def _read_weekday(name: str, text: str) -> int:
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) >= 3 and f"{weekday}s".startswith(name):
            return number
    raise _unreadable(text)


def _read_zone(name: str) -> str:
    if not name:
        raise Unreadable("Add your time zone after the time, as in: 19:00 Europe/Berlin.")
    if known := lookup(name, _zones()):
        return known
    cities = [zone for zone in _zones() if lookup(name, [zone.rpartition("/")[2]])]
    return cities[0] if len(cities) == 1 else find(name, _zones(), "time zone")


@cache
def _zones() -> list[str]:
    # "EST" never keeps summer time and "Etc/GMT+1" lies west of Greenwich: both mislead.
    return sorted(
        zone
        for zone in available_timezones()
        if zone == "UTC" or ("/" in zone and not zone.startswith("Etc/"))
    )


def _unreadable(text: str) -> Unreadable:
    examples = ", ".join(f'"{example}"' for example in EXAMPLES)
    return Unreadable(f'"{shorten(text)}" is not a schedule. These are: {examples}.')
