"""When turns fall due. Times of day are kept in the GM's zone, so they survive daylight saving."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo

from cronsim import CronSim

from campaigns.core.errors import Unreadable
from campaigns.core.names import shorten
from campaigns.referee.clock.zones import read_zone

MANUAL = "manual"
EXAMPLES = ("Mon, Thu 19:00 Europe/Berlin", "every 2 days", "daily 8pm America/New_York", MANUAL)

_DAY = timedelta(days=1)
_SHORTEST, LONGEST = timedelta(minutes=10), timedelta(days=90)
_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": _DAY, "w": 7 * _DAY}
_WEEKDAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_DAY_SETS = {"weekday": "mon-fri", "weekend": "sat-sun"}
_IN_FIGURES = {
    "noon|midday": "12:00",
    "midnight": "0:00",
    "daily|nightly|every night": "every day",
    "weekly": "every week",
    "fortnightly": "every 2 weeks",
    "hourly": "every hour",
    "other|second|two": "2",
    "third|three": "3",
    "one|an?(?= (?:hour|day|week))": "1",
}
_LENGTH = r"([0-9]{1,5}(?:\.[0-9])?)? ?(minute|min|m|hour|hr|h|day|d|week|w)s?(?![a-z])"
_DURATION = re.compile(rf"{_LENGTH}(?:,? (?:and )?{_LENGTH}|{_LENGTH})*")
_TIME = re.compile(
    r"\b(?:at )?(?:12 (?=12:|0:))?([0-9]{1,2})(?:[:.]([0-9]{2}) ?([ap]m)?| ?([ap]m))\b"
)
_DAYS_BEGIN = re.compile(
    r"\b(?:on|every|each|week(?:day|end)s?|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)s?\b"
)


@dataclass(frozen=True, slots=True)
class Schedule:
    gap: timedelta | None = None
    """The shortest time between deadlines; None if there are none."""
    cron: str = ""
    zone: tzinfo = UTC

    def deadline_after(self, opened: datetime) -> datetime | None:
        """The deadline of a turn that opens now. A slot too close to be played is skipped."""
        if self.gap is None:
            return None
        if not self.cron:
            return opened + self.gap
        weekly = not self.cron.endswith("*")
        earliest = opened + (min(self.gap / 2, _DAY) if weekly else self.gap - _DAY / 2)
        slots = CronSim(self.cron, earliest.astimezone(self.zone))
        # Inside the hour that autumn repeats, cronsim can offer a time already past.
        return next(utc for slot in slots if (utc := slot.astimezone(UTC)) > earliest)


def _plain(text: str) -> str:
    """In lower case, with figures for words."""
    words = re.sub(
        r"\b([ap])\.? ?m\b\.?|(?<=[0-9])([ap])\.m\b\.?", r"\1\2m", " ".join(text.lower().split())
    )
    for spoken, written in _IN_FIGURES.items():
        words = re.sub(rf"\b(?:{spoken})\b", written, words)
    return words.rstrip(".")


def read_duration(text: str) -> timedelta:
    if not _DURATION.fullmatch(words := _plain(text)):
        raise Unreadable(f'Give a length of time such as "12 hours", not "{shorten(text)}".')
    lengths = re.findall(rf"(?<![a-z]){_LENGTH}|(?<=[a-z])(?=[0-9]){_LENGTH}", words)
    duration = sum(
        (float(n or m or 1) * _UNITS[(u or v)[0]] for n, u, m, v in lengths), timedelta()
    )
    if not _SHORTEST <= duration <= LONGEST:
        raise Unreadable("A length of time must lie between 10 minutes and 90 days.")
    return duration


def read_schedule(text: str) -> Schedule:
    words = _plain(text)
    if words in (MANUAL, "none"):
        return Schedule()
    time = _TIME.search(words)
    if not time:
        if gap := _interval(words):
            return Schedule(gap)
        raise _unreadable(text)
    days, place = words[: time.start()].strip(" ,"), words[time.end() :].strip(" ,")
    if not days:
        days, place = _days_and_zone(place)
    clock, zone = _read_clock(time), read_zone(place)
    if gap := _interval(days):
        if gap % _DAY:
            raise Unreadable("A time of day goes with whole days, as in: every 2 days 19:00 UTC.")
        return Schedule(gap, f"{clock} * * *", zone)
    weekdays = sorted(_read_weekdays(days, text))
    if not weekdays:
        raise _unreadable(text)
    gaps = [b - a for a, b in zip(weekdays, [*weekdays[1:], weekdays[0] + 7], strict=True)]
    return Schedule(min(gaps) * _DAY, f"{clock} * * {','.join(map(str, weekdays))}", zone)


def _days_and_zone(words: str) -> tuple[str, str]:
    """What follows a time that comes first: "CET on Mondays", or "on Mondays CET"."""
    found = list(_DAYS_BEGIN.finditer(words))
    if not found or found[0].start():
        start = found[0].start() if found else len(words)
        return words[start:], words[:start].strip(" ,")
    length = _DURATION.match(words, found[-1].end() + 1)
    end = length.end() if length else found[-1].end()
    return words[:end], words[end:].strip(" ,")


def _interval(words: str) -> timedelta | None:
    length = re.sub("^(every|each) ", "", words)
    return read_duration(length) if _DURATION.fullmatch(length) else None


def _read_clock(time: re.Match[str]) -> str:
    hour, minute, half = int(time[1]), int(time[2] or 0), time[3] or time[4]
    if minute > 59 or not (1 <= hour <= 12 if half else hour < 24):
        raise Unreadable(f"{time[0]} is not a time of day.")
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    return f"{minute} {hour}"


def _read_weekdays(days: str, text: str) -> set[int]:
    weekdays = set()
    for name in re.split(r"[\s,&/+]+", re.sub(r" ?[–-] ?| (?:to|through|thru) ", "-", days)):
        if name not in ("", "and", "every", "each", "on"):
            first, _, last = _DAY_SETS.get(name.removesuffix("s"), name).partition("-")
            start, end = _read_weekday(first, text), _read_weekday(last or first, text)
            weekdays |= {(start + step) % 7 for step in range((end - start) % 7 + 1)}
    return weekdays


def _read_weekday(name: str, text: str) -> int:
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) >= 3 and (
            weekday.startswith(name.rstrip(".")) or weekday.startswith(name.removesuffix("s"))
        ):
            return number
    raise _unreadable(text)


def _unreadable(text: str) -> Unreadable:
    examples = ", ".join(f'"{example}"' for example in EXAMPLES)
    return Unreadable(f'"{shorten(text)}" is not a schedule. These are: {examples}.')
