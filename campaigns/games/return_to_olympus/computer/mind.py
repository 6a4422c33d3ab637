"""All that the computer has in hand while it writes one turn's orders."""

from random import Random

from campaigns.games.return_to_olympus.computer.sheet import Budget
from campaigns.games.return_to_olympus.computer.squads import Roster
from campaigns.games.return_to_olympus.computer.survey import Survey
from campaigns.games.return_to_olympus.computer.temperament import Temperament
from campaigns.games.return_to_olympus.view import View


class Mind:
    def __init__(self, view: View, temperament: Temperament, chance: Random) -> None:
        self.view, self.temperament, self.chance = view, temperament, chance
        self.sheet = Budget(view, keeps_blueprints=not temperament.is_sovereign)
        self.plan = self.sheet.plan
        self.survey = Survey(self.plan)
        self.roster = Roster(self.survey, keeps_routes=not temperament.is_sovereign)
