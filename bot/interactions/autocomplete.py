"""Suggestions. Discord skips a command's checks for these, so each asks the referee itself."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from typing import Any, TypeVar

from discord import app_commands

from bot.interactions.calls import Call
from bot.interactions.host import Interaction
from campaigns.core.errors import Refusal
from campaigns.core.menus import Choice
from campaigns.core.names import fold, shorten
from campaigns.core.orders.words import Words, always_quote, quote
from campaigns.referee.queries import finding, suggestions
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


def for_discord(offers: Iterable[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    """Each is a value and its label."""
    fitting = [(value, label) for value, label in offers if 0 < len(value) <= MAX_LENGTH]
    return [
        app_commands.Choice(name=shorten(label, MAX_LENGTH), value=value)
        for value, label in fitting[:MAX_SUGGESTIONS]
    ]


def suggesting(source: Source) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            choices = await source(Call(interaction, interaction.namespace.game))
        except Refusal:
            return []
        return for_discord((choice.value, choice.label) for choice in _best(choices, typed))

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
    return suggesting(
        lambda call: call.ask(suggestions.choices, _filled(call.interaction, pattern))
    )


def word_by_word(*pattern: str) -> Completer:
    """For an option that takes several words: completes the last, or offers the next."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        call, before = Call(interaction, interaction.namespace.game), _filled(interaction, pattern)
        try:
            *done, last = Words(typed).rest() or [""]
            offered = await call.ask(suggestions.choices, [*before, *done])
            choices = _best(offered, last)
            # Discord trims the text, so a finished word is the only sign to move on.
            if any(fold(last) in map(fold, (c.value, *_joint(c))) for c in offered):
                done.append(last)
                choices = list(await call.ask(suggestions.choices, [*before, *done]))
        except Refusal:
            return []
        stem = "".join(f"{quote(word)} " for word in done)
        return for_discord((stem + (c.typed or quote(c.value)), stem + _label(c)) for c in choices)

    return complete


def _joint(choice: Choice) -> list[str]:
    """The joining word that must be typed before it, if any."""
    first, _, rest = choice.typed.partition(" ")
    return (
        [first] if rest in (choice.value, quote(choice.value), always_quote(choice.value)) else []
    )


def _label(choice: Choice) -> str:
    return " ".join([*_joint(choice), choice.label])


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
