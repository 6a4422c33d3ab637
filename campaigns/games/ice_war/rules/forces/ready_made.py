"""Ready-made forces, which spare a player the buying (4.3)."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Annotated

from pydantic import Field

from campaigns.core.errors import Illegal
from campaigns.core.files import FileModel, read_data, validate
from campaigns.core.names import find, listing
from campaigns.core.orders.blanks import Name
from campaigns.core.orders.order import order
from campaigns.games.ice_war import PACKAGE
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.state import Stage
from campaigns.games.ice_war.rules.forces import deployment, purchase
from campaigns.games.ice_war.rules.forces.purchase import Buy
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View, build_view
from campaigns.wargame.play import Effect, Fact


class ReadyForce(FileModel):
    """One table of `forces.toml`."""

    summary: str
    learning: bool = False
    units: dict[Kind, int]
    reinforcements: dict[Kind, int] = Field(default_factory=dict)

    def purchases(self) -> Iterator[Buy]:
        yield from (Buy(kind, count) for kind, count in self.units.items())
        yield from (Buy(kind, n, reinforcement=True) for kind, n in self.reinforcements.items())


@order("force {name}", rule="4.3", frequency=2, on_screen=True)
class Force(IceWarOrder):
    """Replaces whatever was bought before."""

    name: Annotated[str, Name("a ready-made force", lambda view: ready_forces(view))]
    stages = (Stage.PREPARE,)

    def check(self, view: View) -> Effect[Play]:
        if not (forces := ready_forces(view)):
            raise Illegal(
                "No ready-made force fits this scenario (rule 4.3). Buy units one by one."
            )
        name = find(self.name, forces, "ready-made force")

        def effect(play: Play) -> None:
            play.state.units = play.state.army(view.side.enemy)
            for bought in forces[name].purchases():
                bought.acquire(play, view)
            text = f"You take the {name} force: {contents(view, forces[name])}."
            play.tell(view.side, Fact.SETUP, text)
            if deployment.can_deploy(equipped := build_view(play.state, view.side)):
                deployment.suggest(play, equipped)

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        return self.name.capitalize(), _forces(view.side)[self.name].summary


def ready_forces(view: View) -> dict[str, ReadyForce]:
    """Those that this scenario's rules, prices and counters allow."""
    return {name: force for name, force in _forces(view.side).items() if _fits(view, force)}


def contents(view: View, force: ReadyForce) -> str:
    types = view.terms.types(view.side)
    first, later = (
        listing(f"{types[kind].title} ×{count}" for kind, count in part.items())
        for part in (force.units, force.reinforcements)
    )
    return f"{first}; in reserve, {later}" if force.reinforcements else first


def _fits(view: View, force: ReadyForce) -> bool:
    types, options = view.terms.types(view.side), view.terms.options
    purchases = [(types[it.type], it) for it in force.purchases()]
    totals = Counter(force.units) + Counter(force.reinforcements)
    return (
        force.learning == options.learning
        and not any(purchase.bar(view, spec, it.reinforcement) for spec, it in purchases)
        and all(spec.count is None or totals[spec.type] <= spec.count for spec, _ in purchases)
        and sum(purchase.price(spec, it.reinforcement) * it.count for spec, it in purchases)
        <= options.budget
    )


@cache
def _forces(side: Side) -> dict[str, ReadyForce]:
    tables = read_data(PACKAGE, "data/forces")[side]
    return {name: validate(ReadyForce, table, f"Force {name}") for name, table in tables.items()}
