"""The computer's wars and treaties. It answers every proposal, and keeps a treaty for a while."""

from functools import cache

from campaigns.games.return_to_olympus.computer.estimates import combined, main_body, scaled, worth
from campaigns.games.return_to_olympus.computer.mind import Mind
from campaigns.games.return_to_olympus.computer.standings import leader, runaway
from campaigns.games.return_to_olympus.computer.survey import prize
from campaigns.games.return_to_olympus.model.records import Proposal, Stance
from campaigns.games.return_to_olympus.rules.diplomacy.stances import (
    DeclareWar,
    SeekAlliance,
    SeekPeace,
)
from campaigns.games.return_to_olympus.rules.diplomacy.trade import Decline
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder

_SORTS_WEIGHED = 8
_LOSING = -0.25
_TURNS_OF_A_LONG_WAR = 6
_TURNS_BETWEEN_PROPOSALS = 3
_LAST_TURNS = 10
_NATIONS_PER_ALLY = 4
_STRIKING_RANGE = 2
"""In jumps from its own planets."""
_SMALLEST_WAR_FLEET = 14
_RELIANCE_ON_OTHERS = 0.5


def conduct_diplomacy(mind: Mind) -> None:
    if not mind.plan.nation.pirate:
        state = _Statesman(mind)
        state.answer()
        state.propose()
        state.declare_war()


class _Statesman:
    def __init__(self, mind: Mind) -> None:
        self._mind, self._survey, self._view = mind, mind.survey, mind.view
        self._plan, self._we, self._temperament = mind.plan, mind.plan.nation, mind.temperament
        self._leader, self._runaway = leader(mind.view), runaway(mind.view)
        self._navy = cache(lambda nation: main_body(self._survey.navy(nation), _SORTS_WEIGHED))

    def answer(self) -> None:
        for proposal in self._plan.secrets.proposals:
            if proposal.sender != self._we.name and (reply := self._reply(proposal)):
                self._mind.sheet.attempt(reply)
        # It cannot read a treaty's text, and so could not keep to it.
        for treaty in self._view.treaties:
            if self._plan.treaty_from(treaty.sender) and treaty.sender not in self._plan.answers:
                self._mind.sheet.attempt(Decline(treaty.sender))

    def _reply(self, proposal: Proposal) -> CampaignOrder | None:
        sender, at_war = proposal.sender, self._plan.at_war(proposal.sender)
        if not at_war or self._wants_peace(sender):
            if proposal.stance is Stance.ALLIED and self._wants_alliance(sender):
                return SeekAlliance(sender)
            if at_war:
                return SeekPeace(sender)
        # Declining would also undo its answer to a trade.
        return None if sender in self._plan.answers else Decline(sender)

    def propose(self) -> None:
        if (self._view.turn + self._we.index) % _TURNS_BETWEEN_PROPOSALS:
            return
        for nation in dict.fromkeys([*self._survey.neighbours, *self._we.stances]):
            stance = self._we.stance(nation)
            if nation in self._plan.stances or self._view.nations[nation].pirate:
                continue
            if stance is Stance.WAR and self._wants_peace(nation):
                self._mind.sheet.attempt(SeekPeace(nation))
            elif (
                stance is Stance.NEUTRAL
                and self._has_common_cause(nation)
                and self._wants_alliance(nation)
            ):
                self._mind.sheet.attempt(SeekAlliance(nation))
            elif stance is Stance.ALLIED and not (
                self._is_bound(nation) or self._wants_alliance(nation)
            ):
                self._mind.sheet.attempt(SeekPeace(nation))

    def declare_war(self) -> None:
        options = self._view.options
        is_too_late = self._survey.turns_left <= options.war_notice
        if is_too_late or self._view.turn <= options.truce + self._temperament.patience:
            return
        prey = [
            nation
            for nation in self._survey.neighbours
            if self._we.stance(nation) is Stance.NEUTRAL
            and nation not in self._plan.stances
            and not self._is_bound(nation)
            and self._spoils(nation)
            and self._wants_war(nation)
        ]
        if prey:
            self._mind.sheet.attempt(DeclareWar(max(prey, key=self._spoils)))

    def _age(self, nation: str) -> int:
        return self._view.turn - self._we.stances_since.get(nation, -self._temperament.word)

    def _is_bound(self, nation: str) -> bool:
        has_sworn = any(treaty.until for treaty in self._plan.treaties_with(nation))
        return has_sworn or self._age(nation) < self._temperament.word

    def _enemies(self) -> list[str]:
        return [nation for nation in self._survey.neighbours if self._plan.at_war(nation)]

    def _advantage(self, nation: str) -> float:
        """In a war with it, beside any that either of us already has."""
        against = dict.fromkeys([nation, *self._enemies()])
        theirs = combined(map(self._navy, against))
        stances = self._view.nations[nation].stances.items()
        others = (it for it, stance in stances if stance is Stance.WAR and it != self._we.name)
        help = scaled(
            combined(self._navy(it) for it in others if it not in against), _RELIANCE_ON_OTHERS
        )
        ours = combined([self._navy(self._we.name), help])
        return self._survey.fight(ours, theirs).advantage

    def _spoils(self, nation: str) -> float:
        """Its nearby planets whose Defenses we can beat, and the free ones that it blocks."""
        survey, navy = self._survey, self._navy(self._we.name)
        spoils = 0.0
        for planet in survey.planets_within(max(_STRIKING_RANGE, self._distance(nation))):
            blocked = not planet.owner and any(
                it.nation == nation for it in survey.in_orbit(planet)
            )
            is_stake = planet.owner == nation or blocked
            if is_stake and survey.fight(navy, survey.force(survey.defenses(planet))).wins:
                spoils += prize(planet) / (1 + survey.jumps_from_us[planet.system])
        return spoils * (2 if nation == self._leader else 1)

    def _distance(self, nation: str) -> int:
        jumps, planets = self._survey.jumps_from_us, self._view.nations[nation].planets
        return min((jumps.get(self._view.planets[it].system, 0) for it in planets), default=0)

    def _must_stop(self, nation: str) -> bool:
        is_late = self._survey.turns_left <= _LAST_TURNS
        return nation == self._runaway or (nation == self._leader and is_late)

    def _wants_war(self, nation: str) -> bool:
        if worth(self._navy(self._we.name)) < _SMALLEST_WAR_FLEET:
            return False
        if self._must_stop(nation):
            return self._advantage(nation) > _LOSING or self._survey.turns_left <= _LAST_TURNS
        return (
            not self._has_common_cause(nation) and self._advantage(nation) >= self._temperament.edge
        )

    def _wants_peace(self, nation: str) -> bool:
        if self._must_stop(nation) and self._survey.turns_left <= _LAST_TURNS:
            return False
        advantage = self._advantage(nation)
        if advantage < _LOSING or self._has_common_cause(nation):
            return True
        planets = (self._view.planets[name] for name in self._view.nations[nation].planets)
        is_gaining = any(self._we.name in planet.besiegers for planet in planets)
        is_stale = self._age(nation) >= _TURNS_OF_A_LONG_WAR and not is_gaining
        has_prospects = advantage >= self._temperament.edge and self._spoils(nation)
        return is_stale and not has_prospects and not self._must_stop(nation)

    def _has_common_cause(self, nation: str) -> bool:
        is_time = self._view.turn > self._view.options.truce
        return is_time and self._runaway not in (None, nation, self._we.name)

    def _wants_alliance(self, nation: str) -> bool:
        # An alliance of all who are left would share the victory, so it keeps few allies.
        stances = {**self._we.stances, **self._plan.stances}
        allies = sum(stance is Stance.ALLIED for it, stance in stances.items() if it != nation)
        if self._must_stop(nation) or allies >= max(
            1, len(self._view.nations) // _NATIONS_PER_ALLY
        ):
            return False
        theirs = self._view.nations[nation]
        shares_a_war = any(
            theirs.stance(it) is Stance.WAR for it in self._enemies() if it != nation
        )
        is_friendly = self._temperament.trades and nation != self._leader
        return self._has_common_cause(nation) or shares_a_war or is_friendly
