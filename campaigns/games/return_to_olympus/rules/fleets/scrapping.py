"""Breaking up ships. It refunds nothing, and waits for the turn's end, so it dodges no battle."""

from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import listing
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.blanks import Names, forces
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.holdings import remove_ship
from campaigns.games.return_to_olympus.rules.news import Kind, public
from campaigns.games.return_to_olympus.rules.plan import Plan


@order("scrap {party}", rule="on scrapping", help=["scrap SHIPS"], frequency=0.02)
class Scrap(CampaignOrder):
    party: Annotated[tuple[str, ...], Names("a ship or fleet", lambda it: forces(it, it.forces))]

    def check(self, plan: Plan) -> tuple[tuple[str, ...], list[str]]:
        names, ships = plan.party(self.party)
        doomed = [ship.name for ship in ships if ship.name not in plan.scrapping]
        if not doomed:
            raise Illegal(f"You are already scrapping {listing(names)}.")
        return names, doomed

    def draw_in(self, plan: Plan) -> "Scrap":
        names, doomed = self.check(plan)
        plan.scrapping += doomed
        return Scrap(names)


def scrap_ships(state: State) -> list[Event]:
    events = []
    for nation in state.nations.values():
        ordered, nation.scrapping = map(state.ships.get, nation.scrapping), ()
        if ships := [ship for ship in ordered if ship and ship.nation == nation.name]:
            for ship in ships:
                remove_ship(state, ship)
            text = f"{nation.name} scrapped {listing(ship.name for ship in ships)}."
            events.append(public(Kind.SCRAPPING, text, nation.name))
    return events
