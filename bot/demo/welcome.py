"""What a visitor to the demo is told: who they are, what is going on, and what to press."""

from discord import app_commands

from bot.interactions.calls import Call
from bot.interactions.host import Interaction
from campaigns.core.desk import Tone
from campaigns.core.game import Campaign
from campaigns.referee.controls import Action, Button
from campaigns.referee.messages import Reply, say
from campaigns.referee.sitting import Sitting

SCENARIO = "border-war"
OPENING_ORDERS = "move Athena to Melos siege; move Owl to Aegina; build Escort at Athens"
"""They leave the visitor a siege under way, a planet to settle and a ship about to be launched."""

_CAMPAIGN = (
    "You lead the **Athenians**. You are at war with the Spartans, and your Cruiser is besieging "
    "Melos. The Thebans are your allies. The computer plays the other three nations.",
    "Press **My desk**. It shows what needs a decision, or suggests a whole turn. **Ready** plays "
    "the turn at once.",
    "-# For the GM's side, choose **gm** under *Viewing as*, above, and press any **My desk**.",
)


@app_commands.command()
async def welcome(interaction: Interaction) -> None:
    """Who you are in this demo, and what to press."""
    await Call(interaction).show(_first_page)


async def _first_page(s: Sitting) -> Reply:
    """A page of the desk, which a tap rewrites: the preview scrolls to no new message."""
    if isinstance(s.game, Campaign):
        lines, button = list(map(say, _CAMPAIGN)), Button("My desk", Action.PANEL, tone=Tone.MAIN)
    else:
        text = "You play **{}**, against the computer. Press **Play** to see your choices."
        lines = [say(text, s.title(next(seat for seat in s.match.seats if seat.user_id)))]
        button = Button("Play", Action.MENU, tone=Tone.MAIN)
    title = say("### Welcome to {}", s.game.title)
    return Reply([], page=[title, *lines, (button, Button("Help", Action.HELP))])
