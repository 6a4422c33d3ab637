"""What the computer buys: Skydocks while they pay, and the ships and Defenses that fight best."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from math import inf

from campaigns.games.return_to_olympus.computer.drafting import Armory, candidates, usual_designs
from campaigns.games.return_to_olympus.computer.estimates import (
    Force,
    combined,
    main_body,
    scaled,
    sort_of,
    worth,
)
from campaigns.games.return_to_olympus.computer.mind import Mind
from campaigns.games.return_to_olympus.computer.survey import prize
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.resources import Price, Resources
from campaigns.games.return_to_olympus.rules.economy.development import (
    UNIQUE_SKYDOCKS,
    Develop,
    upgrade_cost,
)
from campaigns.games.return_to_olympus.rules.economy.shipyard import supports

_SORTS_WEIGHED = 6
_TURNS_OF_SPENDING = 3
"""Designs are compared by what this many turns' outlay would buy of each."""
_SHARE_UNSEEN = 0.25
_SHARE_IN_A_RAID = 0.5
_GAIN_WORTH_SAVING_FOR = 1.15
_LARGEST_SWARM = 50
_LARGEST_NAVY = 120
_USE_OF_SPEED = {0.5: 1.0, 1.0: 0.85, 1.5: 0.7, 2.0: 0.55}


def spend(mind: Mind) -> None:
    buyer, temperament = _Buyer(mind), mind.temperament
    if not mind.survey.is_war_near:
        _develop(mind)
        return
    income = mind.plan.nation.output.total
    buyer.post_lookouts()
    if buyer.is_outmatched(at_war=True):
        buyer.arm(inf, urgent=True)
    elif mind.survey.turns_left > _TURNS_OF_SPENDING:
        share = temperament.arms * (2 if buyer.is_outmatched(at_war=False) else 1)
        buyer.arm(share * income * temperament.diligence - buyer.outlay())
    _develop(mind)
    means: float = mind.sheet.spare(_TURNS_OF_SPENDING).total
    means -= (1 - temperament.diligence) * (means + buyer.outlay())
    means -= buyer.fortify(temperament.forts * (means + buyer.outlay()))
    buyer.arm(means)


def _develop(mind: Mind) -> None:
    """The quickest to repay first. It saves up for the first that it cannot yet pay for."""
    survey, options = mind.survey, mind.view.options
    richest = sorted(survey.realm, key=lambda it: (-it.resources.total, -it.skydock))
    unique = [] if mind.temperament.is_caretaker else richest[: len(UNIQUE_SKYDOCKS)]
    limits = {it.name: level for it, level in zip(unique, UNIQUE_SKYDOCKS[::-1], strict=False)}
    is_saving = False
    for planet in sorted(richest, key=lambda planet: planet.skydock):
        order, cost = Develop((planet.name,)), upgrade_cost(planet, options)
        is_wanted = planet.skydock < limits.get(planet.name, UNIQUE_SKYDOCKS[0] - 1)
        is_held = not survey.has_enemy_in_orbit(planet)
        if not (is_wanted and is_held and order.is_legal(mind.plan)):
            continue
        if not mind.sheet.buy(order, Price(cost)) and not is_saving:
            is_saving = True
            mind.sheet.set_aside(cost, in_turns=2)


class _Buyer:
    def __init__(self, mind: Mind) -> None:
        self._mind, self._survey, self._sheet = mind, mind.survey, mind.sheet

    def outlay(self) -> int:
        """What is already being paid for ships this turn."""
        return sum(work.price.total for work in self._mind.plan.constructions())

    def _navy(self) -> Force:
        building = (work.design for work in self._mind.plan.constructions())
        coming = ({sort_of(design): 1} for design in building if not design.defense)
        return combined([self._survey.navy(self._survey.seat), *coming])

    def is_outmatched(self, *, at_war: bool) -> bool:
        """By its enemies together, or by any one neighbour."""
        survey = self._survey
        navies = [survey.navy(it) for it in survey.neighbours if survey.is_enemy(it) == at_war]
        navy = self._navy()
        return any(
            theirs and survey.fight(navy, theirs).advantage < 0
            for theirs in ([combined(navies)] if at_war else navies)
        )

    @cached_property
    def _threat(self) -> Force:
        """A blend of what the neighbours have, and of what their Skydocks could yet build."""
        survey, view = self._survey, self._mind.view
        seen = combined(
            scaled(survey.force(survey.ships_of(nation)), 4 if survey.is_enemy(nation) else 1)
            for nation in survey.neighbours
            if self._mind.temperament.counter_designs
        )
        theirs = (
            view.planets[it] for name in survey.neighbours for it in view.nations[name].planets
        )
        dock = min(HullClass.CRUISER.stats.logistics, max((it.skydock for it in theirs), default=0))
        largest = [it for it in HullClass if it.stats.logistics <= dock and it.stats.speed < 1][-1:]
        usual = [usual_designs(it, False, view.options) for it in (HullClass.CORVETTE, *largest)]
        unseen = [_worth_of(force, _SHARE_UNSEEN / len(usual)) for force in usual]
        return combined([_worth_of(main_body(seen, _SORTS_WEIGHED), 1 - _SHARE_UNSEEN), *unseen])

    @cached_property
    def _armory(self) -> Armory:
        return Armory.against(self._threat, taste=self._mind.plan.nation.index)

    def _best(self, designs: Sequence[Design], means: float, *, urgent: bool) -> Design | None:
        """The one whose copies do most for the navy, against a threat of the same worth.

        None if it is better to save up for a dearer one.
        """
        haste = self._mind.temperament.haste * (3 if urgent else 1)
        spare, outlay = self._sheet.spare(_TURNS_OF_SPENDING), means * _TURNS_OF_SPENDING
        navy = main_body(self._navy(), _SORTS_WEIGHED)
        threat = _worth_of(self._threat, worth(navy) + outlay)

        def merit(design: Design) -> float:
            use = (1 - haste) ** design.build_turns * _USE_OF_SPEED[design.stats.speed]
            copies = use * outlay / _dearness(design.total_cost, spare)
            return self._survey.fight(combined([navy, {sort_of(design): copies}]), threat).advantage

        affordable = list(self._within_means(designs, means))
        best = max(affordable, key=merit, default=None)
        if best is None or urgent or spare.total > self._mind.plan.nation.output.total:
            return best
        most = self._mind.plan.nation.output.total / _TURNS_OF_SPENDING
        dearer = (
            design
            for design in designs
            if design not in affordable and design.cost_per_turn.total <= most
            if design.build_turns + _TURNS_OF_SPENDING < self._survey.turns_left
        )
        as_it_is = self._survey.fight(navy, threat).advantage
        worth_waiting = as_it_is + _GAIN_WORTH_SAVING_FOR * (merit(best) - as_it_is)
        return None if any(merit(design) > worth_waiting for design in dearer) else best

    def _within_means(self, designs: Iterable[Design], means: float) -> Iterator[Design]:
        spare = cache(self._sheet.spare)
        for design in designs:
            price, turns = design.cost_per_turn, design.build_turns
            is_timely = turns < self._survey.turns_left
            if (
                is_timely
                and price.total <= min(means, spare(turns).total)
                and not spare(turns).lacks(price.fixed)
            ):
                yield design

    def _designs(self, yards: Sequence[Planet], *, defense: bool) -> list[Design]:
        options = self._mind.view.options
        classes = [it for it in HullClass if any(supports(yard, it) for yard in yards)]
        if not defense and len(self._mind.plan.mobile()) > _LARGEST_SWARM:
            classes = classes[2:] or classes
        return [it for each in classes for it in candidates(self._armory, each, defense, options)]

    # Ships

    def arm(self, means: float, *, urgent: bool = False) -> None:
        """In two lots, so that the second can use the resource that the first leaves."""
        survey, plan = self._survey, self._mind.plan
        yards = sorted(survey.realm, key=self._fitness, reverse=True)
        designs = self._designs(yards, defense=False)
        means = min(means, self._sheet.spare().total)
        for share in (0.6, 1):
            room = _LARGEST_NAVY - len(plan.mobile()) - len(plan.constructions())
            if room <= 0 or not (design := self._best(designs, means, urgent=urgent)):
                return
            price = design.cost_per_turn.total
            wanted = min(room, max(1, int(share * means / price)))
            for yard in (yard for yard in yards if supports(yard, design.hull_class)):
                built = self._sheet.build(design, yard, wanted)
                wanted, means = wanted - built, means - built * price

    def _fitness(self, yard: Planet) -> tuple[bool, float]:
        """Near the front, but where no siege will stop the work."""
        survey = self._survey
        is_guarded = yard.name in self._mind.roster.bound.values()
        is_safe = is_guarded or not any(
            survey.may_strike_now(ship.nation) for ship in survey.near(yard)
        )
        return is_safe, survey.exposure(yard)

    # Defenses

    def _defenses(self, planet: Planet) -> Force:
        here = (it.design for it in self._mind.plan.constructions() if it.planet == planet.name)
        coming = ({sort_of(design): 1} for design in here if design.defense)
        return combined([self._survey.force(self._survey.defenses(planet)), *coming])

    def _worth_guarding(self) -> list[Planet]:
        planets = (it for it in self._survey.realm if supports(it, HullClass.CORVETTE))
        return sorted(planets, key=lambda it: -prize(it) * self._survey.exposure(it))

    def post_lookouts(self) -> None:
        """One small Defense each, so that no stray Corvette can stop a planet's output."""
        survey, options = self._survey, self._mind.view.options
        for planet in self._worth_guarding():
            raiders = [
                ship for ship in survey.near(planet, turns=2) if survey.is_rival(ship.nation)
            ]
            if raiders and not self._defenses(planet):
                armory = Armory.against(survey.force(raiders), self._mind.plan.nation.index)
                for share in (0.8, 0.5):
                    if self._sheet.build(
                        armory.full(HullClass.CORVETTE, True, share, options), planet
                    ):
                        break

    def fortify(self, means: float) -> float:
        """Where the strongest neighbour could beat the Defenses. Returns what that costs a turn."""
        survey, spent = self._survey, 0
        means -= sum(it.price.total for it in self._mind.plan.constructions() if it.design.defense)
        strongest = max((worth(survey.navy(nation)) for nation in survey.neighbours), default=0)
        raid = _worth_of(self._threat, _SHARE_IN_A_RAID * strongest)
        for planet in self._worth_guarding():
            defenses = self._defenses(planet)
            if means <= spent or survey.fight(defenses, raid).holds:
                continue
            designs = self._within_means(self._designs([planet], defense=True), means - spent)
            for design in sorted(designs, key=lambda it: it.total_cost.total):
                if survey.fight(combined([defenses, {sort_of(design): 1}]), raid).holds:
                    spent += self._sheet.build(design, planet) * design.cost_per_turn.total
                    break
        return spent


def _worth_of(force: Force, wanted: float) -> Force:
    return scaled(force, wanted / worth(force)) if force else force


def _dearness(price: Price, spare: Resources) -> float:
    """A price in which the scarcer resource counts for more."""
    metals = 0.1 + 1.8 * (spare.volatiles + 1) / (spare.total + 2)
    return price.fixed.metals * metals + price.fixed.volatiles * (2 - metals) + price.either
