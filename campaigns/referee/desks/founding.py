"""The short form that creates a campaign."""

from campaigns.core.desk import Answers, Field, Item
from campaigns.core.files import read_options
from campaigns.core.game import AnyGame
from campaigns.core.rules import Setup
from campaigns.referee.clock import schedule
from campaigns.referee.controls import Action, Form
from campaigns.referee.flows.choice import flow_of
from campaigns.referee.seats.lobby import NewMatch


def form(game: AnyGame) -> Form:
    hints = tuple(Item(option, option, why) for option, why in game.option_hints.items())
    usual, example = flow_of(game).default_schedule, schedule.EXAMPLES[0]
    fields = [
        Field("name", "Its name"),
        Field("schedule", "When turns fall due", preset=(usual,), hint=example, max_length=100),
        Field("options", "Any house rules", hints, len(hints), required=False),
    ]
    return Form("A new campaign", Action.NEW_CAMPAIGN, "", fields)


def new_match(game: AnyGame, answers: Answers, channel_id: int) -> NewMatch:
    setup = Setup(game.scenarios[game.default_scenario], read_options(answers.get("options", ())))
    return NewMatch(game, setup, channel_id, answers.one("name"), answers.one("schedule"))
