"""Elimination and victory. The rulebook has neither, so all of this is our ruling."""

from collections.abc import Mapping
from operator import attrgetter

from campaigns.core.events import Event
from campaigns.core.names import listing
from campaigns.core.rules import Result
from campaigns.games.return_to_olympus.model.records import Stance
from campaigns.games.return_to_olympus.model.state import Nation, State
from campaigns.games.return_to_olympus.rules.news import Kind, public


def eliminate(state: State) -> list[Event]:
    events = []
    navies, realms = state.navies(), state.realms()
    for name, nation in state.nations.items():
        if not (nation.eliminated or navies[name] or realms[name]):
            nation.eliminated = True
            for other in list(nation.stances):
                state.set_stance(name, other, Stance.NEUTRAL)
            state.offers = [o for o in state.offers if name not in (o.sender, o.receiver)]
            state.proposals = [p for p in state.proposals if name not in (p.sender, p.receiver)]
            state.treaties = [it for it in state.treaties if name not in it.parties]
            text = f"With no planet and no ship left, the story of {name} ends here."
            events.append(public(Kind.ELIMINATION, text, name, notable=True))
    return events


def judge(state: State) -> Result | None:
    """The first victory condition that is met. Pirates can neither win nor prevent a win."""
    victory = state.options.victory
    nations = [nation for nation in state.nations.values() if not nation.pirate]
    standing = [nation for nation in nations if not nation.eliminated]
    if not standing:
        return Result(None, "No nation is left.")
    if victory.alliance and len(standing) < len(nations) and _all_allied(standing):
        first, *allies = (nation.name for nation in standing)
        last = "alliance" if allies else "nation"
        reason = f"Victory for {listing([first, *allies])}, the last {last} standing."
        return Result(first, reason, allies=tuple(allies))
    realms = state.realms()
    planets = {nation.name: len(realms[nation.name]) for nation in standing}
    most, percent = max(planets.values()), victory.percent_of_planets
    if percent and most and most * 100 >= percent * len(state.planets):
        return _best(planets, f"{most} of the {len(state.planets)} planets")
    if victory.last_turn and state.turn >= victory.last_turn:
        # Otherwise a fleet of empty Corvettes on the last turn would decide the game.
        counted = attrgetter("full_output.total" if state.options.holdout else "output.total")
        outputs = {name: sum(map(counted, realms[name])) for name in planets}
        return _best(outputs, f"an output of {max(outputs.values())} after turn {state.turn}")
    return None


def _all_allied(nations: list[Nation]) -> bool:
    return all(
        one is other or one.stances.get(other.name) is Stance.ALLIED
        for one in nations
        for other in nations
    )


def _best(scores: Mapping[str, int], feat: str) -> Result:
    top = max(scores.values())
    leaders = [name for name, score in scores.items() if score == top]
    if len(leaders) > 1:
        return Result(None, f"A draw between {listing(leaders)}, each with {feat}.", score=top)
    return Result(leaders[0], f"Victory for {leaders[0]}, with {feat}.", score=top)
