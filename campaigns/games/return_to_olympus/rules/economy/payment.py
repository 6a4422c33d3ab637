"""Income (rule 1), and paying for work (rules 2, 2a and 3a)."""

from dataclasses import dataclass, replace

from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.resources import total
from campaigns.games.return_to_olympus.model.state import Nation, State
from campaigns.games.return_to_olympus.model.work import Construction, Upgrade, Work
from campaigns.games.return_to_olympus.rules.economy.development import one_only, skydock_holder


@dataclass(frozen=True, slots=True)
class Setback:
    """Work that took nothing this turn. A construction stalls; anything else fails."""

    work: Work
    reason: str


def collect_income(state: State) -> None:
    for name, realm in state.realms().items():
        state.nations[name].credit("Income", total(planet.output for planet in realm))


def pay_for_work(state: State, nation: Nation, realm: list[Planet]) -> list[Setback]:
    setbacks = []
    queue: list[Work] = []
    for work in nation.queue:
        if work.paid is not None or state.planets[work.planet].besieged:
            queue.append(work)
            continue
        cost = work.price.charge(nation.stock, work.pay)
        if short := nation.stock.lacks(cost):
            setbacks.append(Setback(work, f"{short.in_words()} short"))
            if isinstance(work, Construction):
                queue.append(work)
        elif isinstance(work, Upgrade) and (holder := skydock_holder(work.skydock, realm, queue)):
            setbacks.append(Setback(work, one_only(work.skydock, holder).rstrip(".")))
        else:
            nation.debit(str(work), cost)
            queue.append(replace(work, paid=cost))
    nation.queue = queue
    return setbacks
