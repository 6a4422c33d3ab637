"""The steps of a turn, in order."""

from collections.abc import Mapping, Sequence

from campaigns.core.dice import Dice
from campaigns.core.errors import Illegal
from campaigns.core.events import PUBLIC, Event
from campaigns.core.names import listing
from campaigns.games.return_to_olympus.model.records import Ledger, Stance, Standing
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.model.work import Construction
from campaigns.games.return_to_olympus.rules.battle.fronts import finish_fronts, open_fronts
from campaigns.games.return_to_olympus.rules.battle.siege import drop_spent_orders, settle_sieges
from campaigns.games.return_to_olympus.rules.diplomacy.sharing import adopt_shares
from campaigns.games.return_to_olympus.rules.diplomacy.stances import negotiate
from campaigns.games.return_to_olympus.rules.diplomacy.trade import settle_cessions, settle_trades
from campaigns.games.return_to_olympus.rules.diplomacy.treaties import (
    expire_treaties,
    settle_treaties,
)
from campaigns.games.return_to_olympus.rules.economy.development import begin_colonies
from campaigns.games.return_to_olympus.rules.economy.finished_work import (
    complete_work,
    rename_ships,
    resupply,
)
from campaigns.games.return_to_olympus.rules.economy.payment import collect_income, pay_for_work
from campaigns.games.return_to_olympus.rules.fleets.movement import move_ships
from campaigns.games.return_to_olympus.rules.fleets.scrapping import scrap_ships
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.giving import plan_for
from campaigns.games.return_to_olympus.rules.heraldry import adopt_faces, rename_planets
from campaigns.games.return_to_olympus.rules.holdings import reconcile
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.rules.victory import eliminate, judge
from campaigns.games.return_to_olympus.rules.viewing import seat_views, view_of


def resolve(state: State, orders: Mapping[str, Sequence[CampaignOrder]], dice: Dice) -> list[Event]:
    if state.result is not None:
        raise Illegal("The game is over.")
    if state.live:
        return finish_fronts(state, dice) + _close(state, dice)
    state.moves, state.battles, state.conquests, state.new_colonies = [], {}, [], []
    plans, events = _take_orders(state, orders)
    events += adopt_faces(state, plans)
    events += adopt_shares(state, plans)
    events += negotiate(state, plans)
    events += settle_treaties(state, plans)
    events += settle_trades(state, plans)
    events += reconcile(state)
    events += _pay(state)
    declarations = {
        (seat, other)
        for seat, plan in plans.items()
        for other, stance in plan.stances.items()
        if stance is Stance.WAR
    }
    events += move_ships(state, declarations if state.options.war_notice else ())
    events += open_fronts(state, declarations, dice)
    state.live = bool(state.live_battles())
    return events if state.live else events + _close(state, dice)


def _take_orders(
    state: State, orders: Mapping[str, Sequence[CampaignOrder]]
) -> tuple[dict[str, Plan], list[Event]]:
    """Check every nation's orders against the same position, whoever sent theirs first."""
    seats = [n.name for n in state.nations.values() if orders.get(n.name) and not n.eliminated]
    plans, events = {}, []
    for seat, view in zip(seats, seat_views(state, view_of(state, PUBLIC), seats), strict=True):
        plans[seat], failures = plan_for(view, orders[seat])
        events += [private(Kind.FAILURE, f"{order}: {reason}", seat) for order, reason in failures]
    for plan in plans.values():
        _adopt(state, plan)
    for nation in state.nations.values():
        nation.ledger = Ledger(nation.stock)
    return plans, events


def _adopt(state: State, plan: Plan) -> None:
    nation = state.nations[plan.seat]
    nation.blueprints, nation.queue, nation.fleets = plan.blueprints, plan.queue, plan.fleets
    nation.rallies, nation.sieges = plan.rallies, tuple(plan.sieges)
    nation.scrapping = tuple(plan.scrapping)
    nation.prefers_live_battles = plan.prefers_live_battles
    nation.hulls_laid_down = plan.hulls_laid_down
    state.renames[plan.seat] = plan.renames
    for ship, route in plan.routes.items():
        state.ships[ship].route = route
    for ship, doctrine in plan.doctrines.items():
        state.ships[ship].doctrine = doctrine


def _pay(state: State) -> list[Event]:
    events = []
    for name, realm in state.realms().items():
        for setback in pay_for_work(state, state.nations[name], realm):
            work = setback.work
            if isinstance(work, Construction):
                kind, text = Kind.STALL, f"{work} stalled, {setback.reason}. It keeps its progress."
            else:
                kind, text = Kind.FAILURE, f"{work} failed: {setback.reason}."
            events.append(private(kind, text, name, place=work.planet))
    return events


def _close(state: State, dice: Dice) -> list[Event]:
    state.live = False
    events = settle_sieges(state, dice)
    events += reconcile(state)
    events += complete_work(state)
    events += settle_cessions(state)
    events += scrap_ships(state)
    events += reconcile(state)
    events += begin_colonies(state)
    events += resupply(state)
    events += rename_ships(state)
    drop_spent_orders(state)
    events += rename_planets(state)
    events += eliminate(state)
    state.result = judge(state)
    if state.result is None:
        events += expire_treaties(state)
        state.turn += 1
        events += _bring_in_rules(state)
        if state.turn == state.options.truce + 1:
            events.append(public(Kind.TRUCE, "The truce is over: war can now be declared."))
        collect_income(state)
    else:
        winners = filter(None, (state.result.winner, *state.result.allies))
        events.append(public(Kind.GAME_OVER, state.result.reason, *winners, notable=True))
    record_standings(state)
    for nation in state.nations.values():
        if not nation.eliminated:
            events += [private(Kind.LEDGER, line, nation.name) for line in nation.ledger.lines()]
    return events


def _bring_in_rules(state: State) -> list[Event]:
    if state.next_options is None:
        return []
    changes = state.next_options.differences(state.options)
    state.options, state.next_options = state.next_options, None
    text = listing(f"{key}={value}" for key, value in changes.items())
    return [public(Kind.HOUSE_RULE, f"Now in force: {text}.")] if changes else []


def record_standings(state: State) -> None:
    """For each nation that has none yet for this turn. The last are as if one more turn opened."""
    turn = state.turn + (state.result is not None)
    navies, realms = state.navies(), state.realms()
    for name, nation in state.nations.items():
        if nation.history and nation.history[-1].turn == turn:
            continue
        standing = Standing(
            turn=turn,
            planets=len(realms[name]),
            output=sum(planet.output.total for planet in realms[name]),
            ships=len(navies[name]),
            tonnage=sum(ship.design.stats.integrity for ship in navies[name]),
        )
        nation.history += (standing,)
        nation.stock_history += (nation.stock.total,)
