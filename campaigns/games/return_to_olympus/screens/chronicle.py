"""A chapter of the campaign's history, from the public events of some turns."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from campaigns.core.events import Event, Section
from campaigns.core.names import counted, listing, shorten, some
from campaigns.games.return_to_olympus.rules.news import Kind

_MOST_OF_A_SORT = 4
_LONGEST = 200
_SUMMED_UP = (Kind.COLONY, Kind.BATTLE, Kind.ASSAULT, Kind.CONQUEST, Kind.GAME_OVER)
_TREATIES = (
    Kind.WAR,
    Kind.PEACE,
    Kind.ALLIANCE,
    Kind.ALLIANCE_ENDED,
    Kind.TREATY,
    Kind.TREATY_BROKEN,
)


def chapter(events: Sequence[Event]) -> Section:
    def of(*kinds: Kind) -> list[Event]:
        return [event for event in events if event.kind in kinds and not event.topic]

    battles, conquests = of(Kind.BATTLE, Kind.ASSAULT), of(Kind.CONQUEST)
    others = [it for it in events if it.notable and it.kind not in (*_SUMMED_UP, *_TREATIES)]
    paragraphs = (
        _colonies(of(Kind.COLONY)),
        _the_first(
            [shorten(it.text.partition(" Fighting begins")[0], _LONGEST) for it in of(*_TREATIES)]
        ),
        [*_battles(battles), *_conquests(conquests)],
        _the_first([shorten(event.text, _LONGEST) for event in others]),
    )
    title = _title(of(Kind.ELIMINATION), conquests, battles, of(Kind.COLONY))
    return Section(title, tuple(filter(None, map(" ".join, paragraphs))))


def _title(
    fallen: Sequence[Event],
    conquests: Sequence[Event],
    battles: Sequence[Event],
    colonies: Sequence[Event],
) -> str:
    if fallen:
        return f"The end of {fallen[-1].nations[0]}"
    if conquests:
        return f"The conquests of {Counter(it.nations[0] for it in conquests).most_common(1)[0][0]}"
    if battles:
        return f"The struggle for {Counter(it.place for it in battles).most_common(1)[0][0]}"
    return "The settling of the stars" if colonies else "A quiet age"


def _the_first(texts: Sequence[str]) -> list[str]:
    more = len(texts) - _MOST_OF_A_SORT
    return [*texts[:_MOST_OF_A_SORT], *([f"{more} more such followed."] if more > 0 else [])]


def _colonies(colonies: Sequence[Event]) -> Iterator[str]:
    if counts := Counter(event.nations[0] for event in colonies).most_common(_MOST_OF_A_SORT):
        settlers = listing(f"{number} by {nation}" for nation, number in counts)
        yield f"{counted(len(colonies), 'planet was', 'planets were')} settled: {settlers}."


def _battles(battles: Sequence[Event]) -> Iterator[str]:
    if battles:
        place, number = Counter(event.place for event in battles).most_common(1)[0]
        where = f", {number} of them" if number < len(battles) else ""
        yield f"{counted(len(battles), 'battle was', 'battles were')} fought{where} at {place}."


def _conquests(conquests: Sequence[Event]) -> list[str]:
    taken = defaultdict(list)
    for event in conquests:
        taken[event.nations].append(event.place)
    greatest = sorted(taken.items(), key=lambda it: -len(it[1]))
    return _the_first(
        [f"{winner} took {some(places)} from {loser}." for (winner, loser), places in greatest]
    )
