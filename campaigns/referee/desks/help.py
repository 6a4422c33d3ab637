"""What to do next, from where the asker is."""

from collections.abc import Sequence

from campaigns.core.desk import Tone
from campaigns.core.game import AnyGame, Campaign
from campaigns.referee.controls import Action, Button
from campaigns.referee.messages import Code, Line, Reply, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Phase

_PRIVATE = say(
    "-# Only you see my answers. `/rules` explains a rule, and `/game list` finds your games."
)
_EVERY_GAME = (
    "`/game new` creates a game and `/game join` takes a seat. `/game list` shows your moves.",
    "`/panel` and `/map` show what you know. `/rules` explains a rule. `/roll` rolls free dice.",
)
_CAMPAIGN = (
    "**Each turn:** `/design`, `/build`, `/upgrade`, `/colonize`, `/move`, `/siege`, `/repair`, "
    "`/queue`, `/fleet`, `/doctrine`, `/diplomacy`, `/trade`, `/request`. Then `/ready`.",
    "`/orders` lists and changes them, or takes a whole turn at once. `/report` is your news.",
    "`/letter`, `/treaty`, `/proclaim` and `/nation` are for the story. `/game away` is for life.",
)
_BOARD = (
    "**On your turn:** the menus under the board, or `/move`, `/attack`, `/play` and `/done`.",
    "`/undo` takes an order back. `/game draw` and `/game resign` end the game early.",
    "`/game extend` gives your opponent more time, and `/game pause` proposes a break.",
)


async def next_steps(s: Sitting) -> Reply:
    advice, button = _advice(s)
    return Reply(
        [say("### {}", s.match.name), advice, _PRIVATE], [button, _notation_button(s.game)]
    )


def _advice(s: Sitting) -> tuple[Line, Button]:
    match, seat, is_campaign = s.match, s.seat_held, isinstance(s.game, Campaign)
    desk = Button("My desk" if is_campaign else "My view", Action.PANEL, tone=Tone.MAIN)
    is_gm = s.actor.is_gm_of(match)
    if match.phase is Phase.OVER:
        return say("This game is over."), Button("Chronicle", Action.CHRONICLE, tone=Tone.MAIN)
    if match.phase is Phase.LOBBY:
        if is_gm and is_campaign:
            return say("Players are joining. Start the game from your desk when they are in."), desk
        if seat and not seat.invited:
            onward = desk if is_campaign else Button("Start", Action.START)
            return say("You play {}. The game is waiting to start.", s.title(seat)), onward
        return say("This game is waiting for players."), Button("Join", Action.JOIN, tone=Tone.MAIN)
    if is_gm and match.phase.waits_for_gm:
        return say("Turn {} waits for your approval.", match.turn), Button(
            "Review", Action.REVIEW, tone=Tone.MAIN
        )
    if seat is None:
        role = (
            "You are the GM, and nothing waits for you." if is_gm else "You are watching this game."
        )
        return say(role), desk
    if s.is_out(seat):
        anew = Button("Come back anew", Action.JOIN, tone=Tone.MAIN)
        return say("The game is over for {}. You can ask to start afresh.", seat.name), anew
    if seat not in s.awaited or not match.phase.waits_for_players:
        return say(
            "You play {}. Nothing waits for you now, and you will be pinged.", s.title(seat)
        ), desk
    if match.phase is Phase.OPEN:
        text = (
            "You play {}. Your desk shows what needs a decision, and **Suggest my turn** writes "
            "a whole turn for you to change. Orders are secret, and all resolve together once "
            "everyone is **Ready**."
        )
        return say(text, s.title(seat)), desk
    return say("You play {}, and it is your move.", s.title(seat)), Button(
        "Play", Action.MENU, tone=Tone.MAIN
    )


def without_a_game(game: AnyGame) -> Reply:
    lines = [
        say("### {}", game.title),
        say("I referee games by post. To play in one, open its post and press **Join**."),
        say("A campaign needs a GM, who creates it here. `/game new` also has four board games."),
        _PRIVATE,
    ]
    return Reply(
        lines, [Button("New campaign", Action.NEW_CAMPAIGN, tone=Tone.MAIN), _notation_button(game)]
    )


def _notation_button(game: AnyGame) -> Button:
    return Button("Commands and notation", Action.HELP, game.id)


def notation(game: AnyGame) -> Reply:
    commands = map(say, _EVERY_GAME + (_CAMPAIGN if isinstance(game, Campaign) else _BOARD))
    return Reply(
        [
            say("### {}", game.title),
            *commands,
            *patterns("Notation, for /play and /orders", game.notation),
        ]
    )


def patterns(heading: str, forms: Sequence[str]) -> list[Line]:
    return [say("**{}**", heading), *(say("- {}", Code(form)) for form in forms)]
