"""Suggestions. Discord skips a command's checks for these, so each asks the referee itself."""

from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeVar

from discord import app_commands

from bot.interactions.calls import Call, Interaction
from campaigns.core.errors import Refusal
from campaigns.core.menus import Choice
from campaigns.core.names import fold, shorten
from campaigns.core.orders.words import Words, quote
from campaigns.referee.queries import finding, reports
from campaigns.referee.referee import Business

MAX_SUGGESTIONS = 25
MAX_LENGTH = 100

Source = Callable[[Call], Awaitable[Sequence[Choice]]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
Callback = TypeVar("Callback")


def _best(choices: Sequence[Choice], typed: str) -> list[Choice]:
    wanted = fold(typed)
    found = [one for one in choices if wanted in fold(one.label) or wanted in fold(one.value)]
    return sorted(found, key=lambda one: not fold(one.value).startswith(wanted))


def for_discord(choices: Sequence[Choice]) -> list[app_commands.Choice[str]]:
    fitting = [choice for choice in choices if 0 < len(choice.value) <= MAX_LENGTH]
    return [
        app_commands.Choice(name=shorten(choice.label, MAX_LENGTH), value=choice.value)
        for choice in fitting[:MAX_SUGGESTIONS]
    ]


def suggesting(source: Source) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            choices = await source(Call(interaction, interaction.namespace.game))
        except Refusal:
            return []
        return for_discord(_best(choices, typed))

    return complete


def asking(business: Business[[], Sequence[Choice]]) -> Completer:
    return suggesting(lambda call: call.ask(business))


def fixed(values: Sequence[str]) -> Completer:
    async def source(_call: Call) -> list[Choice]:
        return [Choice(value, value) for value in values]

    return suggesting(source)


def _filled(interaction: Interaction, pattern: Sequence[str]) -> list[str]:
    """In a pattern, `<name>` stands for what the user has put in that option."""
    options = interaction.namespace
    return [str(getattr(options, word[1:-1]) or "") if word[0] == "<" else word for word in pattern]


def following(*pattern: str) -> Completer:
    """What the player may legally put after these words of an order."""
    return suggesting(lambda call: call.ask(reports.choices, _filled(call.interaction, pattern)))


def word_by_word(*pattern: str) -> Completer:
    """For an option that takes several words: completes the last, or offers the next."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        call, before = Call(interaction, interaction.namespace.game), _filled(interaction, pattern)
        try:
            *done, last = Words(typed).rest() or [""]
            choices = _best(await call.ask(reports.choices, [*before, *done]), last)
            # Discord trims the text, so a finished word is the only sign to move on.
            if any(fold(choice.value) == fold(last) for choice in choices):
                done.append(last)
                choices = list(await call.ask(reports.choices, [*before, *done]))
        except Refusal:
            return []
        stem = "".join(f"{quote(word)} " for word in done)
        return for_discord([Choice(stem + quote(c.value), stem + c.label) for c in choices])

    return complete


def _game_option(*, as_gm: bool) -> Callable[[Callback], Callback]:
    games = suggesting(lambda call: finding.match_choices(call.referee, call.actor, as_gm=as_gm))
    describe = app_commands.describe(game="Which game, if you are not in its post")
    return lambda callback: describe(app_commands.autocomplete(game=games)(callback))


def in_a_game(callback: Callback) -> Callback:
    """Gives a command's `game` option its description and suggestions."""
    return _game_option(as_gm=False)(callback)


def in_my_game(callback: Callback) -> Callback:
    """The same for a GM's command."""
    return _game_option(as_gm=True)(callback)
