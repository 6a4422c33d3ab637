"""The position in words: a nation's control panel, or the standings for an onlooker."""

from collections.abc import Iterable, Iterator

from campaigns.core.events import Section
from campaigns.core.names import counted, listing
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.doctrine import DEFAULT_DOCTRINE
from campaigns.games.return_to_olympus.model.records import Planet, Rally, Stance, Treaty
from campaigns.games.return_to_olympus.model.work import Construction, Work
from campaigns.games.return_to_olympus.rules.battle.siege_forecast import idle_sieges, siege_dates
from campaigns.games.return_to_olympus.rules.diplomacy.stances import TREATIES, how_to_agree
from campaigns.games.return_to_olympus.rules.diplomacy.trade import how_to_accept, terms
from campaigns.games.return_to_olympus.rules.economy.forecast import HORIZON, Commitments, forecast
from campaigns.games.return_to_olympus.rules.gate import why_no_orders
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import NationView, Secrets, ShipView, View


def status(view: View) -> str:
    if view.result is not None:
        return f"Turn {view.turn}. {view.result.reason}"
    if view.live:
        live = [battle.planet for battle in view.battles if battle.shooter]
        phase = f"live battle at {listing(live)}" if live else "the battles are over"
        return f"Turn {view.turn}: {phase}."
    if view.seat is None or view.secrets is None:
        return f"Turn {view.turn}: orders are open."
    if view.nations[view.seat].eliminated:
        return f"Turn {view.turn}: your nation is out of the game."
    return f"Turn {view.turn}: orders are open. You have {view.secrets.stock.in_words()}."


def panel(view: View) -> list[Section]:
    parts: dict[str, Iterable[str]] = {"Live battles": _live_battles(view)}
    if view.seat is not None and view.secrets is not None:
        parts |= _own_parts(view, view.nations[view.seat], view.secrets)
    else:
        parts["Standings"] = _standings(view)
        parts["Wars and alliances"] = (*pace(view), *_pacts(view))
        parts["Treaties"] = map(describe_treaty, view.treaties)
        parts["Sieges"] = (_planet(p) for p in view.planets.values() if p.besieged)
        parts["Rules"] = view.options.terms()
        for nation in view.nations.values():
            if nation.secrets is not None and not nation.eliminated:
                own = _own_parts(view, nation, nation.secrets)
                parts |= {f"{nation.name}: {heading}": lines for heading, lines in own.items()}
    sections = (Section(heading, tuple(lines)) for heading, lines in parts.items())
    return [section for section in sections if section.lines]


def _own_parts(view: View, nation: NationView, secrets: Secrets) -> dict[str, Iterable[str]]:
    ships = [view.ships[name] for name in nation.ships]
    in_fleets = {ship for fleet in secrets.fleets.values() for ship in fleet.ships}
    return {
        "Stock": [
            f"{secrets.stock.metals} Metals, {secrets.stock.volatiles} Volatiles",
            f"Income {nation.output} a turn",
        ],
        "Forecast": () if why_no_orders(view) else _forecast(view),
        "Planets": (_planet(view.planets[name]) for name in nation.planets),
        "Queue, in order of payment": (describe_work(view, work) for work in secrets.queue),
        "New ships": (describe_rally(yard, rally) for yard, rally in secrets.rallies.items()),
        **{
            f"Fleet: {name}": [_ship(view, view.ships[ship]) for ship in fleet.ships]
            for name, fleet in secrets.fleets.items()
        },
        "Ships": (_ship(view, s) for s in ships if not s.defense and s.name not in in_fleets),
        "Planetary Defenses": (_ship(view, ship) for ship in ships if ship.defense),
        "Blueprints": map(describe_design, secrets.blueprints.values()),
        "Diplomacy": _diplomacy(view, nation, secrets),
        "Ledger": secrets.ledger.lines(),
    }


def describe_design(design: Design) -> str:
    return (
        f"{design.name} ({design.label}): {design.loadout}. "
        f"Costs {design.cost_per_turn} a turn for {counted(design.build_turns, 'turn')}."
    )


def _ship(view: View, ship: ShipView) -> str:
    facts = [f"hull {ship.hull}/{ship.max_hull}"]
    if not ship.defense:
        facts.append(f"Logistics {ship.logistics}/{ship.hull_class.stats.logistics}")
    if ship.pods_lost:
        facts.append("Pods lost")
    if ship.route:
        purpose = " to colonise it" if ship.route.to_colonize else ""
        facts.append(f"reaches {ship.route.destination} on turn {ship.route.arrival}{purpose}")
    if ship.doctrine != DEFAULT_DOCTRINE:
        facts.append(str(ship.doctrine))
    return (
        f"{ship.name} ({ship.registry}, {ship.label}) {view.whereabouts(ship)}: {', '.join(facts)}"
    )


def _planet(planet: Planet) -> str:
    facts = f"{planet.name} ({planet.system}): {planet.resources} × Skydock {planet.skydock}"
    if planet.besieged:
        return f"{facts}, besieged by {listing(planet.besiegers)}; {planet.siege_fate}"
    return f"{facts} = {planet.output}"


def describe_work(view: View, work: Work) -> str:
    each = " a turn" if isinstance(work, Construction) else ""
    facts = ["paid" if work.paid is not None else f"{work.price}{each}"]
    if work.pay and work.paid is None:
        facts[0] += f" (in {work.pay.title()})"
    if work.turns > 1:
        facts.append(f"{work.turns_done} of {work.turns} turns done")
    if isinstance(work, Construction) and work.repeats:
        facts.append("repeats")
    if view.planets[work.planet].besieged:
        facts.append("paused by the siege")
    return f"{work}: {', '.join(facts)}"


def describe_rally(yard: str, rally: Rally) -> str:
    duties = (rally.fleet and f"join {rally.fleet}", rally.place and f"go to {rally.place}")
    return f"From {yard}: {listing(filter(None, duties))}"


def pace(view: View) -> Iterator[str]:
    """When the truce ends, and when new wars begin."""
    if view.result is None and view.turn <= view.options.truce:
        yield f"Truce: war can be declared from turn {view.options.truce + 1}."
    for one, other, turn in view.wars_beginning() if view.result is None else ():
        yield f"War between {one} and {other} begins on turn {turn}."


def _forecast(view: View) -> Iterator[str]:
    plan = Plan(view)
    ahead = forecast(view, Commitments.of(plan))
    yield from ahead.troubles()
    yield from pace(view)
    yield from idle_sieges(plan)
    yield from siege_dates(plan)
    for planet in plan.realm():
        if planet.falls_on:
            yield f"You lose {planet.name} at the end of turn {planet.falls_on}, unless relieved."
    if plan.scrapping:
        yield f"At the end of this turn you scrap {listing(plan.scrapping)}."
    for outlook in ahead.turns:
        for work in outlook.completed:
            yield f"{work} is ready when turn {outlook.turn + 1} opens."
    for work in ahead.unfinished:
        yield f"{work} is not ready within {HORIZON} turns, as things stand."
    yield f"Turn {view.turn + 1} opens with {ahead.turns[0].stock} in stock."


def _diplomacy(view: View, nation: NationView, secrets: Secrets) -> Iterator[str]:
    if nation.protected_until >= view.turn:
        yield f"You can be in no war until turn {nation.protected_until + 1}."
    for stance, words in ((Stance.WAR, "At war with"), (Stance.ALLIED, "Allied with")):
        if others := [other for other, held in nation.stances.items() if held is stance]:
            yield f"{words} {listing(others)}."
    if secrets.declaring_war:
        yield f"Declaring war on {listing(secrets.declaring_war)}."
    if secrets.sieges:
        yield f"Siege ordered: {listing(secrets.sieges)}."
    for proposal in secrets.proposals:
        treaty = TREATIES[proposal.stance]
        if proposal.sender == nation.name:
            yield f"You proposed {treaty} to {proposal.receiver}."
        else:
            yield f"{proposal.sender} proposed {treaty}. {how_to_agree(proposal)}"
    for deal in secrets.offers:
        if deal.sender == nation.name:
            yield f"You offered {deal.receiver} {terms(deal)}."
        else:
            answer = "You accept." if deal in secrets.promised else how_to_accept(deal)
            yield f"{deal.sender} offered you {terms(deal)}. {answer}"
    yield from (describe_treaty(it) for it in view.treaties if nation.name in it.parties)
    yield from (f"You share {what} with {ally}." for ally, what in secrets.shares)
    if secrets.prefers_live_battles:
        yield "You fight live whenever every other side prefers it too."


def describe_treaty(treaty: Treaty) -> str:
    if treaty.signed_on:
        return f"{treaty.sender} and {treaty.receiver} have a {treaty.title}, {treaty.terms}"
    return f"{treaty.sender} offered {treaty.receiver} a {treaty.title}, {treaty.terms}"


def _standings(view: View) -> Iterator[str]:
    for nation in sorted(view.nations.values(), key=lambda n: (n.eliminated, -n.output.total)):
        if nation.eliminated:
            yield f"{nation.name}: out of the game"
        else:
            yield (
                f"{nation.name}{' (pirates)' if nation.pirate else ''}: "
                f"{counted(len(nation.planets), 'planet')}, output {nation.output}, "
                f"{counted(len(nation.ships), 'ship')}"
            )


def _pacts(view: View) -> Iterator[str]:
    for nation in view.nations.values():
        for name, stance in nation.stances.items():
            other = view.nations[name]
            if nation.index < other.index and not (nation.pirate or other.pirate):
                yield f"{'War' if stance is Stance.WAR else 'Alliance'}: {nation.name} and {name}"


def _live_battles(view: View) -> Iterator[str]:
    for battle in view.battles:
        if ship := battle.shooter:
            yield f"{battle.planet}, round {battle.round}: {ship.name} ({ship.nation}) is to fire."
