"""A scenario's nations, and what stands between them."""

from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import listing, lookup
from campaigns.games.return_to_olympus.model.faces import Face, why_taken
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import (
    Confidence,
    Deal,
    Goods,
    Proposal,
    Rally,
    Share,
    Stance,
    Treaty,
)
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.battle.engagement import supplied
from campaigns.games.return_to_olympus.rules.diplomacy.treaties import (
    MAKES,
    is_belied,
    put_in_force,
)
from campaigns.games.return_to_olympus.setup import galaxy
from campaigns.games.return_to_olympus.setup.drawn_forces import place_named
from campaigns.games.return_to_olympus.setup.scenario_file import (
    BetweenNations,
    GoodsEntry,
    NationEntry,
    OfferEntry,
    PlanetEntry,
    ProposalEntry,
    TreatyEntry,
)


def add_nation(state: State, entry: NationEntry) -> None:
    stock = Resources(entry.metals, entry.volatiles)
    nation = galaxy.add_nation(state, entry.name, stock, pirate=entry.pirate)
    nation.face = Face(entry.colour, entry.emblem, entry.leader, entry.motto, entry.factbook)
    nation.eliminated, nation.protected_until = entry.out, entry.protected_until
    nation.prefers_live_battles, nation.has_colonised = entry.live_battles, entry.has_colonised
    nation.known_designs = tuple(seen.design() for seen in entry.designs_seen)
    for design in nation.known_designs:
        design.check(Options())
    for pirates in list(nation.stances) if entry.out else ():
        state.set_stance(nation.name, pirates, Stance.NEUTRAL)


def _other(state: State, nation: str, typed: str) -> str:
    other = named(typed, state.nations, "nation")
    if other == nation:
        raise Illegal("A nation cannot be its own enemy or ally.")
    if state.nations[nation].eliminated or state.nations[other].eliminated:
        raise Illegal("A nation that is out has no dealings with others.")
    return other


def add_stances(state: State, entry: NationEntry) -> None:
    for typed in entry.peace:
        state.set_stance(entry.name, _other(state, entry.name, typed), Stance.NEUTRAL)
    for stance, others in ((Stance.WAR, entry.wars), (Stance.ALLIED, entry.allies)):
        for other in (_other(state, entry.name, typed) for typed in others):
            is_piracy = entry.pirate or state.nations[other].pirate
            if state.nations[other].stances.get(entry.name, stance) is not stance and not is_piracy:
                raise Illegal(f"{other} is both an enemy and an ally.")
            state.set_stance(entry.name, other, stance)


def add_dealings(state: State, entry: NationEntry) -> None:
    """Once every nation has its stances and its ships."""
    nation = state.nations[entry.name]
    for typed, turn in entry.since.items():
        other = state.nations[named(typed, state.nations, "nation")]
        if turn > state.turn:
            raise Illegal(f"No stance can date from after turn {state.turn}.")
        nation.stances_since[other.name] = other.stances_since[nation.name] = turn
    shared = {Confidence.DESIGNS: entry.shares_designs, Confidence.ROUTES: entry.shares_routes}
    nation.shares = tuple(
        dict.fromkeys(
            Share(_other(state, nation.name, it), what) for what in shared for it in shared[what]
        )
    )
    if any(nation.stances.get(share.ally) is not Stance.ALLIED for share in nation.shares):
        raise Illegal("Only allies share designs and routes.")
    nation.sieges = tuple(dict.fromkeys(named(it, state.planets, "planet") for it in entry.sieges))
    if entry.hulls_laid_down is not None:
        nation.hulls_laid_down = entry.hulls_laid_down
    if not entry.out and why_taken(nation.look, nation.look, state.looks(but=nation.name)):
        raise Illegal(f"Another nation has the {nation.look.colour} {nation.look.emblem}.")


def add_affairs(state: State, entry: PlanetEntry) -> None:
    """A planet's rally point and its siege."""
    planet = state.planets[entry.name]
    if not (entry.besiegers or entry.rally_to or entry.rally_fleet):
        return
    if planet.owner is None:
        raise Illegal("Only an owned planet has besiegers or a rally point.")
    if entry.rally_to or entry.rally_fleet:
        rally = Rally(entry.rally_to and place_named(state, entry.rally_to), entry.rally_fleet)
        state.nations[planet.owner].rallies[planet.name] = rally
    besiegers = tuple(dict.fromkeys(_other(state, planet.owner, it) for it in entry.besiegers))
    present = {ship.nation for ship in supplied(state.orbits()[planet.name])}
    if idle := [it for it in besiegers if it not in present or not state.hostile(it, planet.owner)]:
        raise Illegal(
            f"To besiege it, {listing(idle)} must be at war with {planet.owner}, and in orbit."
        )
    for nation in map(state.nations.__getitem__, besiegers):
        nation.sieges = tuple(dict.fromkeys([*nation.sieges, planet.name]))
    if besiegers:
        state.planets[planet.name] = replace(
            planet, besieged=True, besiegers=besiegers, turns_defenseless=entry.turns_besieged
        )


def _parties(state: State, entry: BetweenNations) -> tuple[str, str]:
    sender = named(entry.sender, state.nations, "nation")
    return sender, _other(state, sender, entry.receiver)


def _goods(state: State, entry: GoodsEntry) -> Goods:
    ships = sorted({lookup(it, state.ships) or it for it in entry.ships})
    planets = sorted({lookup(it, state.planets) or it for it in entry.planets})
    return Goods(Resources(entry.metals, entry.volatiles), tuple(ships), tuple(planets))


def add_offer(state: State, entry: OfferEntry) -> None:
    deal = Deal(*_parties(state, entry), _goods(state, entry.give), _goods(state, entry.get))
    if deal.given == Goods():
        raise Illegal("An offer gives something.")
    if any((it.sender, it.receiver) == (deal.sender, deal.receiver) for it in state.offers):
        raise Illegal("A nation can make one offer to each other.")
    state.offers.append(deal)


def add_proposal(state: State, entry: ProposalEntry) -> None:
    state.proposals.append(Proposal(*_parties(state, entry), MAKES[entry.makes]))


def add_treaty(state: State, entry: TreatyEntry) -> None:
    stance, signed_on = MAKES.get(entry.makes or ""), entry.signed_on or None
    treaty = Treaty(
        *_parties(state, entry), entry.text, stance, entry.secret, entry.until, signed_on
    )
    if entry.until is not None and entry.until < state.turn:
        raise Illegal(f"It ended before turn {state.turn}.")
    if stance and entry.secret:
        raise Illegal("Peace and alliance are public, so a secret treaty can make neither.")
    if entry.signed_on > state.turn:
        raise Illegal(f"It cannot have been signed after turn {state.turn}.")
    if is_belied(state, treaty):
        raise Illegal(
            f"It makes {entry.makes}, but {treaty.sender} and {treaty.receiver} have none. "
            "Mend their allies and wars, or leave out makes."
        )
    if signed_on:
        put_in_force(state, treaty)
    else:
        state.treaties.append(treaty)
