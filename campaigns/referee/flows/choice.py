"""Which flow a game takes."""

from campaigns.core.game import AnyGame, Campaign
from campaigns.referee.flows.flow import Flow
from campaigns.referee.flows.secret_orders.flow import SecretOrders
from campaigns.referee.flows.taking_turns.flow import TakingTurns
from campaigns.referee.sitting import Sitting


def flow_of(game: AnyGame) -> Flow[Sitting]:
    return SecretOrders() if isinstance(game, Campaign) else TakingTurns()
