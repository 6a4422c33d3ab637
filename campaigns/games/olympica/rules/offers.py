"""The blanks for units and places, and the words in which those are offered to a player."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from campaigns.core.names import counted, listing
from campaigns.core.orders.blanks import Offer, Several, Surroundings, Word
from campaigns.core.orders.words import Words
from campaigns.games.olympica.model.pieces import Counter, Path, Spot, Unit
from campaigns.games.olympica.rules import terrain
from campaigns.games.olympica.view import View
from campaigns.wargame.blanks import AHex, Offers


class ASpot(AHex):
    """A hex, or the tunnel under it."""

    def read(self, words: Words, around: Surroundings) -> Spot:
        return Spot.parse(words.word(self.what))


def a_path(offers: Offers) -> Several:
    """Every place entered, or only the last."""
    return Several(ASpot(offers=offers, sure=True), whole=True)


def a_unit(
    among: Callable[[View], Iterable[Unit | Counter]], shown: str = "UNIT", sure: bool = True
) -> Word:
    return Word("a unit", lambda view: of_units(view, among(view)), sure=sure, shown=shown)


def of_units(view: View, pieces: Iterable[Unit | Counter]) -> Iterator[Offer]:
    for piece in pieces:
        label = located(view, piece) if isinstance(piece, Unit) else named(view, piece)
        yield Offer(piece.id, label, values(view, piece))


def of_ways(view: View, unit: Unit, paths: Iterable[Path]) -> Iterator[Offer]:
    """Each by its end alone, which leaves the way to the referee."""
    return (Offer(path[-1:], spot_label(path[-1]), outlook(view, unit, path)) for path in paths)


def spot_label(spot: Spot) -> str:
    return f"{spot.hex}, underground" if spot.underground else str(spot)


def named(view: View, counter: Unit | Counter) -> str:
    return f"{counter.id} {view.stats(counter).title}"


def located(view: View, unit: Unit) -> str:
    return f"{named(view, unit)} at {unit.spot}"


def values(view: View, counter: Unit | Counter) -> str:
    stats = view.stats(counter)
    numbers = {"strength": stats.strength, "range": stats.range, "move": stats.movement}
    return ", ".join(f"{name} {number}" for name, number in numbers.items() if number)


def ground(view: View, spot: Spot) -> str:
    if spot.underground:
        return f"underground in a {view.tunnels[spot.hex].label}"
    over = f", above a {view.tunnels[spot.hex].label}" if spot.hex in view.tunnels else ""
    return f"{view.terrain(spot)}{over}"


def face_down(count: int) -> str:
    return counted(count, "face-down counter")


def contents(view: View, spot: Spot) -> str:
    found = [unit.id for unit in view.at(spot)]
    if spot in view.unknown:
        found.append(face_down(view.unknown[spot]))
    return ground(view, spot) + f"; holds {listing(found)}" * bool(found)


def outlook(view: View, unit: Unit, path: Path) -> str:
    """The ground at the end of a path, the risk of getting there, and who is met."""
    spot = path[-1]
    notes = [ground(view, spot)]
    if peril := terrain.peril(view, unit, path):
        notes.append("it is wrecked" if peril == 1 else f"{peril:.0%} risk of avalanche")
    if enemy := view.fighter(spot, unit.side.enemy):
        notes.append(f"assaults {named(view, enemy)}, which fires first")
    elif unit.side is not view.acting:
        return "; ".join(notes)
    elif spot in view.unknown:
        notes.append(f"assaults {face_down(view.unknown[spot])}")
    elif view.generator and view.generator.spot == spot:
        notes.append("the Generator")
    return "; ".join(notes)


def nearest_first(view: View, spots: Iterable[Spot]) -> Sequence[Spot]:
    """A long list shows its head at once, so the places that matter most come first."""
    goal = view.generator.hex if view.generator else view.centre
    return sorted(spots, key=lambda spot: (goal.distance(spot.hex), spot))
