"""Selections from a turn's events: the digest's headlines, and a nation's own report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaigns.core.events import PUBLIC, Event
from campaigns.core.names import counted, listing
from campaigns.games.return_to_olympus.rules.news import HEADINGS, Kind
from campaigns.games.return_to_olympus.view import View

_BACKGROUND = (Kind.MOVE, Kind.SKYDOCK, Kind.COMMISSION, Kind.RENAME, Kind.SCRAPPING, Kind.FACE)
_LEADERS_SHOWN = 5
_WEIGHTIEST = ("Nations", "Sieges", "Battles", "Diplomacy", "Trade")
_LIGHTEST = ("Colonies and Skydocks", "Failed orders", "Your work", "Your ledger")


def headlines(view: View, events: Sequence[Event]) -> list[Event]:
    told = [
        it for it in _said_once(events) if it.kind not in _BACKGROUND and it.kind != Kind.GAME_OVER
    ]
    assaulted = {event.place for event in told if event.kind == Kind.ASSAULT}
    held = {name for name in assaulted if name in view.planets and not view.planets[name].falls_on}
    told = [it for it in told if not (it.kind == Kind.SIEGE_HELD and it.place in held)]
    places = {heading: place for place, heading in enumerate(HEADINGS)}
    return sorted(_colonies_together(told), key=lambda it: places.get(it.heading, len(places)))


def _said_once(events: Sequence[Event]) -> Iterator[Event]:
    """Without a siege's beginning where its fate is told, or its end where a fight tells that."""
    kinds_at = defaultdict(set)
    for event in events:
        kinds_at[event.place].add(event.kind)
    implied_by: dict[str, set[Kind]] = {
        Kind.SIEGE: {Kind.SIEGE_HELD, Kind.SIEGE_LIFTED, Kind.CONQUEST},
        Kind.SIEGE_LIFTED: {Kind.ASSAULT},
    }
    for event in events:
        others = implied_by.get(event.kind, set())
        if not event.topic and not others & kinds_at[event.place]:
            yield event


def _colonies_together(events: Sequence[Event]) -> Iterator[Event]:
    colonies = defaultdict(list)
    for event in events:
        if event.kind == Kind.COLONY:
            colonies[event.nations[0]].append(event)
        else:
            yield event
    for nation, (first, *more) in colonies.items():
        places = listing(it.place for it in (first, *more))
        yield replace(first, text=f"{nation} founded colonies on {places}.") if more else first


def standings(view: View) -> list[str]:
    nations = [it for it in view.nations.values() if not (it.eliminated or it.pirate)]
    leaders = sorted(nations, key=lambda it: (-it.output.total, -len(it.planets)))[:_LEADERS_SHOWN]
    return [f"{it.name} {it.output.total} ({counted(len(it.planets), 'planet')})" for it in leaders]


def report(events: Sequence[Event], seat: str) -> list[Event]:
    own = [
        event
        for event in _said_once(events)
        if event.audience is not PUBLIC
        or (seat in event.nations and event.kind not in (Kind.MOVE, Kind.COMMISSION))
    ]
    weights = {heading: place for place, heading in enumerate((*_WEIGHTIEST, "", *_LIGHTEST))}
    return sorted(
        own, key=lambda it: (weights.get(it.heading, weights[""]), it.kind != Kind.CONQUEST)
    )


def aftermath(view: View, name: str) -> str:
    planet = view.planets.get(name)
    if planet is None:
        return ""
    if any(conquest.planet == name for conquest in view.conquests):
        return f"{name} has fallen to {planet.owner}."
    if planet.besieged:
        return f"{name} is besieged by {listing(planet.besiegers)}, and {planet.siege_fate}."
    return f"{name} is held by {planet.owner}." if planet.owner else f"{name} is still free."
