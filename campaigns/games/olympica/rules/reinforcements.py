"""Fallen Web Infantry returns from the east and the west by turns (21.0)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import find, lookup
from campaigns.core.orders.blanks import Offer
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Counter, Kind, Path, Spot, Unit
from campaigns.games.olympica.rules import movement, offers
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import Step, Steps, reach
from campaigns.wargame.play import Effect, Fact

PER_TURN = 4
_OFF_MAP = Spot(Hex(-9, -9))


def available(view: View) -> list[Counter]:
    """One that falls as it comes on must wait for the next turn."""
    entered = view.progress.entered
    if len(entered) >= PER_TURN:
        return []
    return [it for it in view.reserve if it.type is Kind.INFANTRY and it.id not in entered]


def edge_name(view: View) -> str:
    return "east" if view.now.turn % 2 else "west"


def edge_column(view: View) -> int:
    return view.ground.columns if view.now.turn % 2 else 1


def _steps(view: View, unit: Unit) -> Steps[Spot]:
    on_map = movement.steps(view, unit)
    edge = [Spot(hex) for hex in view.ground if hex.column == edge_column(view)]

    def from_here(here: Spot, spent: float) -> Iterable[Step[Spot]]:
        if here == _OFF_MAP:
            return [Step(spot, stops=movement.halts(view, unit, spot)) for spot in edge]
        return on_map(here, spent)

    return from_here


def destinations(view: View, counter: Counter) -> dict[Spot, Path]:
    unit = counter.at(_OFF_MAP)
    ways = reach(_OFF_MAP, view.stats(unit).movement, _steps(view, unit))
    return {to: way.path for to, way in ways.items() if not movement.why_not_stop(view, unit, to)}


def _entries(view: View, unit: str) -> Iterator[Offer]:
    counter = Counter(unit, Kind.INFANTRY)
    ways = destinations(view, counter)
    paths = (ways[spot] for spot in offers.nearest_first(view, ways))
    return offers.of_ways(view, counter.at(_OFF_MAP), paths)


@order("enter {unit} (to|at) {path}", rule="21.0", frequency=4, on_screen=True)
class Enter(OlympicaOrder):
    unit: Annotated[str, offers.a_unit(available)]
    path: Annotated[Path, offers.a_path(_entries)]
    stages = (Stage.REINFORCEMENT,)

    def check(self, view: View) -> Effect[Play]:
        if len(view.progress.entered) >= PER_TURN:
            raise Illegal(
                "At most four units return in a turn (rule 21.0). End the phase with done."
            )
        if id := lookup(self.unit, view.progress.entered):
            raise Illegal(f"{id} has already come on in this turn (rule 21.0).")
        waiting = {counter.id: counter for counter in available(view)}
        counter = waiting[find(self.unit, waiting, "eliminated Web Infantry unit")]
        unit, end = counter.at(_OFF_MAP), view.require(self.path[-1])
        if reason := movement.why_not_stop(view, unit, end):
            raise Illegal(reason)
        limit = view.stats(unit).movement
        path = destinations(view, counter).get(end) if len(self.path) == 1 else self.path
        if not path or path[0].column != edge_column(view):
            raise Illegal(
                f"In turn {view.now.turn}, reinforcements enter at the {edge_name(view)} edge,"
                f" column {edge_column(view):02}, which is the first of their {limit} hexes"
                " (rule 21.0)."
            )
        movement.follow(view, unit, path, limit, _steps(view, unit), "rule 21.0")
        return lambda play: _come_on(play, view, counter.id, path)


def _come_on(play: Play, view: View, id: str, path: Path) -> None:
    """What the unit does not spend in coming on, it may use in the Movement Phase."""
    unit, end = play.state.take_from_reserve(id).at(path[0]), path[-1]
    play.state.progress = replace(view.progress, entered=(*view.progress.entered, id))
    text = f"{play.name(unit)} returns from the {edge_name(view)} to {end}."
    play.say(Fact.ARRIVAL, text, unit.side, end.hex)
    unit = replace(unit, spent=len(path), moved=movement.halts(view, unit, end))
    movement.travel(play, play.state.put(unit), path[1:], forced=False)
