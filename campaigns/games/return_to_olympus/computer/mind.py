"""All that the computer has in hand while it writes one turn's orders."""

from collections.abc import Container
from random import Random

from campaigns.games.return_to_olympus.computer.sheet import Budget
from campaigns.games.return_to_olympus.computer.squads import Roster
from campaigns.games.return_to_olympus.computer.survey import Survey
from campaigns.games.return_to_olympus.computer.temperament import Temperament
from campaigns.games.return_to_olympus.view import View


class Mind:
    def __init__(
        self, view: View, temperament: Temperament, chance: Random, spoken_for: Container[str] = ()
    ) -> None:
        """It leaves alone the ships and planets that are `spoken_for`."""
        self.view, self.temperament, self.chance = view, temperament, chance
        self.sheet = Budget(view, keeps_blueprints=not temperament.is_sovereign)
        self.plan = self.sheet.plan
        self.survey = Survey(self.plan)
        self.survey.realm = [it for it in self.survey.realm if it.name not in spoken_for]
        self.roster = Roster(self.survey, spoken_for, keeps_routes=not temperament.is_sovereign)
