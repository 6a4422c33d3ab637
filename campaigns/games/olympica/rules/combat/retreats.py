"""Retreats (12.3, 12.4): who must, where to, and where the referee sends a unit."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Offer
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.agenda import Task, Volley, WhereToRetreat, WhetherToRetreat
from campaigns.games.olympica.model.pieces import Kind, Path, Spot, Unit
from campaigns.games.olympica.rules import movement, offers, terrain
from campaigns.games.olympica.rules.gate import OlympicaOrder, open_question
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.play import Effect, Fact

DISTANCE = 2


def call_for(play: Play, unit: Unit, reply: Volley | None = None) -> list[Task]:
    """What a retreat result asks of a unit. In an assault, one that stands fires its `reply`."""
    if unit.type is Kind.STRONGPOINT:
        play.say(Fact.ATTACK, f"{play.name(unit)} ignores the retreat.", unit.side)
        return [reply] if reply else []
    if unit.underground:
        return [WhetherToRetreat(unit.side, unit.id, reply)]
    return [WhereToRetreat(unit.side.enemy, unit.id, in_assault=reply is not None)]


def routes(view: View, unit: Unit) -> list[Path]:
    """Every legal way. A face-down counter counts as a unit, so the list betrays nothing."""

    def onward(here: Spot) -> list[Spot]:
        return [
            there
            for there in movement.adjoining(view, unit, here)
            if (unit.underground or not there.underground)
            and not terrain.is_cliff_to_cliff(view, here, there)
        ]

    ways: list[Path] = []
    for first in onward(unit.spot):
        if movement.meets_enemy(view, unit.side, first):
            ways.append((first,))
        else:
            ways += [(first, to) for to in onward(first) if unit.hex.distance(to.hex) == DISTANCE]
    ways = [way for way in ways if not view.may_defend(way[-1], unit.side)]
    # An assault has two units (11.0), so there is none on a stack that a Lifter has left.
    ways = [way for way in ways if sum(it.fights for it in view.at(way[-1])) < 2]
    return [way for way in ways if not view.holds(way[-1], unit.side.enemy)] or ways


def ranked(view: View, unit: Unit) -> dict[Spot, Path]:
    """The way to each place, worst for the unit first: by peril, then by distance from the zone."""

    def mildness(way: Path) -> tuple[float, int, Path]:
        return -terrain.peril(view, unit, way), -view.centre.distance(way[-1].hex), way[::-1]

    ways: dict[Spot, Path] = {}
    for way in sorted(routes(view, unit), key=mildness):
        ways.setdefault(way[-1], way)
    return ways


def _way(view: View, unit: Unit, typed: Path) -> Path | None:
    """The way that an order means. With no hexes, the first of `ranked`, if there is one."""
    ways = ranked(view, unit)
    if not typed:
        return next(iter(ways.values()), None)
    if len(typed) == 1 and typed[0] in ways:
        return ways[typed[0]]
    if typed in routes(view, unit):
        return typed
    raise Illegal(
        f"{unit.id} must end two hexes from {unit.hex}, clear of other units, and may not pass"
        f" from cliff to cliff (rule 12.3). Choose {listing(map(str, sorted(ways)), 'or')}."
    )


def _retreats(view: View) -> Iterator[Offer]:
    if isinstance(view.question, WhereToRetreat):
        unit = view.units[view.question.unit]
        yield from offers.of_ways(view, unit, ranked(view, unit).values())


@order("retreat [(to) {path}]", rule="12.3", help=["retreat [HEX [HEX]]"], on_screen=True)
class Retreat(OlympicaOrder):
    path: Annotated[Path, offers.a_path(_retreats)] = ()
    answers = (WhereToRetreat, WhetherToRetreat)

    def check(self, view: View) -> Effect[Play]:
        if isinstance(asked := view.question, WhereToRetreat):
            path = _way(view, view.units[asked.unit], self.path)
            return lambda play: _fall_back(play, asked, path)
        if self.path:
            raise Illegal(self.answer_first(view))
        offer = open_question(view, WhetherToRetreat)

        def let_the_enemy_choose(play: Play) -> None:
            play.close_question()
            play.first(WhereToRetreat(offer.side.enemy, offer.unit, offer.reply is not None))

        return let_the_enemy_choose

    def caption(self, view: View) -> tuple[str, str]:
        accepts = view.asked is WhetherToRetreat
        return ("Retreat", "The enemy chooses the hex") if accepts else ("", "")


def _fall_back(play: Play, asked: WhereToRetreat, path: Path | None) -> None:
    play.close_question()
    unit = play.state.units[asked.unit]
    if path:
        end = path[-1]
        play.say(Fact.MOVE, f"{unit.id} retreats from {unit.spot} to {end}.", unit.side, end.hex)
        movement.travel(play, replace(unit, dust=False), path, forced=True)
    elif asked.in_assault:
        play.eliminate(unit, "has nowhere to retreat, and is eliminated")
    else:
        play.say(Fact.ATTACK, f"{unit.id} has nowhere to retreat, and stays.", unit.side)


@order("stay", rule="12.3.2", on_screen=True)
class Stay(OlympicaOrder):
    answers = (WhetherToRetreat,)

    def check(self, view: View) -> Effect[Play]:
        asked = open_question(view, WhetherToRetreat)

        def stay(play: Play) -> None:
            play.close_question()
            text = f"{asked.unit} is underground, and stands its ground."
            play.say(Fact.ATTACK, text, asked.side)
            if asked.reply:
                play.first(asked.reply)

        return stay

    def caption(self, view: View) -> tuple[str, str]:
        return "Stay underground", ""
