"""Missiles in flight: their interception (12.2.4, 12.3.3) and their hits (12.4)."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Several
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.doctrine import Policy, Topic
from campaigns.games.ice_war.model.state import Clue, Question
from campaigns.games.ice_war.rules.combat.conversion import convert, faces
from campaigns.games.ice_war.rules.combat.missiles import batteries, interception_roll
from campaigns.games.ice_war.rules.forces import unseen
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.play import Play, record
from campaigns.games.ice_war.rules.secrecy import locate
from campaigns.games.ice_war.view import View
from campaigns.wargame.blanks import AHex
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex, labels
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.traces import TraceKind

ANTIMISSILE_ROLL = 4


@order("intercept {hexes}", rule="12.3.3", help=["intercept HEX ...|none"], on_screen=True)
class Intercept(IceWarOrder):
    hexes: Annotated[tuple[Hex, ...], Several(AHex())]
    answers = (Topic.ANTIMISSILES,)

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(()) if words.accept("none") else super().read(words)

    def __str__(self) -> str:
        return f"intercept {labels(self.hexes) or 'none'}"

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return cls(()), cls(covered(view))

    def check(self, view: View) -> Effect[Play]:
        assert view.question
        targets = view.question.hexes
        for hex in self.hexes:
            if hex not in targets:
                raise Illegal(f"No missile is aimed at {hex} (rule 12.3.3).")
            if not batteries(view, hex):
                raise Illegal(f"You have no unit but infantry in or beside {hex} (rule 12.3.3).")

        def effect(play: Play) -> None:
            del play.state.agenda[0]
            if betrays_stack(view, self.hexes):
                locate(play, "as it fires anti-missiles (rule 13.2 F)")
            _defend(play, targets, self.hexes)

        return effect


def covered(view: View) -> tuple[Hex, ...]:
    """The targets of the falling warheads that the ESA can fire at."""
    assert view.question
    return tuple(hex for hex in dict.fromkeys(view.question.hexes) if batteries(view, hex))


def betrays_stack(view: View, hexes: Iterable[Hex]) -> bool:
    return any(all(piece.hidden for piece in batteries(view, hex)) for hex in hexes)


def standing_answer(view: View) -> Intercept | None:
    """While its stack is hidden the ESA is asked wherever that is, so asking tells nothing."""
    assert view.doctrine
    policy, every = view.doctrine.antimissiles, covered(view)
    openly = tuple(hex for hex in every if not betrays_stack(view, [hex]))
    if policy is Policy.ASK and (openly or view.stack):
        return None
    in_danger = any(it.hex in every and it.hex not in openly for it in view.stack)
    if policy is Policy.ALWAYS or (policy is Policy.GUARD and in_danger):
        return Intercept(every)
    return Intercept(() if policy is Policy.NEVER else openly)


def fire_from_sleds(play: Play) -> None:
    """In order of hex, since the order of launching could tell which sled fired."""
    state, shots = play.state, []
    for unit in state.army(Side.ESA):
        if (aim := unit.activity.aim) and unit.hex:
            shots.append((unit.hex, aim.targets[0], aim.missile))
            record(unit, aim=None)
            play.count(unit)
            if unit.hidden:
                state.clue = Clue(unit.hex, state.now.turn)
    hits = []
    for origin, target, missile in sorted(shots):
        needed = interception_roll(missile, origin.distance(target))
        hit, report = _intercepted_on(play, needed)
        name = state.terms.types(Side.ESA)[missile].title
        text = f"ESA {name} from {origin}, aimed at {target}: {report}."
        play.say(Fact.ATTACK, text, Side.ESA, target)
        play.trace(TraceKind.MISSILE, Side.ESA, [origin, target], "hit" if hit else "stopped")
        hits += [target] * hit
    _strike(play, hits)


def fire_from_orbit(play: Play) -> None:
    """Announce the US launches, which the ESA must then answer."""
    state = play.state
    aims = [unit.activity.aim for unit in state.army(Side.US) if unit.activity.aim]
    for unit in state.army(Side.US):
        record(unit, aim=None)
    for aim in sorted(aims, key=lambda aim: (aim.targets, aim.missile)):
        spec = state.terms.types(Side.US)[aim.missile]
        unseen.account_for(state, spec.cost)
        text = f"The US launches a {spec.title} at {listing(map(str, aim.targets))}."
        play.say(Fact.ATTACK, text, Side.US, aim.targets[0])
    if targets := tuple(sorted(hex for aim in aims for hex in aim.targets)):
        play.could_reveal = play.revealed = True
        state.agenda.append(Question(Topic.ANTIMISSILES, Side.ESA, hexes=targets))


def _defend(play: Play, targets: Sequence[Hex], fired_at: Collection[Hex]) -> None:
    """Every warhead is rolled for before any lands (19.3)."""
    hits = []
    for hex in targets:
        hit, report = _intercepted_on(play, ANTIMISSILE_ROLL if hex in fired_at else 0)
        play.say(Fact.ATTACK, f"US warhead at {hex}: {report}.", Side.US, hex)
        play.trace(TraceKind.MISSILE, Side.US, [hex], "hit" if hit else "stopped")
        hits += [hex] * hit
    _strike(play, hits)


def _intercepted_on(play: Play, needed: int) -> tuple[bool, str]:
    """Whether the missile gets through, and the story. No die is rolled for a certainty."""
    if needed <= 0:
        return True, "it hits unopposed"
    if needed >= DIE:
        return False, "at that range it is intercepted without a roll"
    hit = (die := play.roll("interception")) > needed
    return hit, f"interception needs {faces(needed)}, rolled {die}: {'hit' if hit else 'stopped'}"


def _strike(play: Play, hits: Sequence[Hex]) -> None:
    state = play.state
    for hex in sorted(set(hits)):
        if hex == state.stack_hex:
            state.clue, state.trail = None, []
        play.eliminate(state.at(hex), f"Destroyed at {hex}", hex)
        convert(play, hex)
