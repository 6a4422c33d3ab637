"""Playing by taps: a figure first, then where it goes or what its ability does."""

from collections.abc import Sequence

from campaigns.core.menus import Choice, Menu, gone
from campaigns.core.orders.choosing import giving
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.position import Position
from campaigns.games.battle_for_olympus.orders import ORDERS
from campaigns.games.battle_for_olympus.rules.figure_orders import FigureOrder, Reading, written
from campaigns.games.battle_for_olympus.rules.movement import Move, moves
from campaigns.games.battle_for_olympus.rules.narration import forecast
from campaigns.games.battle_for_olympus.rules.passing import Pass
from campaigns.games.battle_for_olympus.rules.powers import uses
from campaigns.games.battle_for_olympus.screens import wording
from campaigns.games.battle_for_olympus.screens.selection import Selection
from campaigns.games.battle_for_olympus.view import View


def menu(view: View, path: Sequence[str]) -> Menu:
    """The path is a figure's square, then perhaps its ability and that ability's targets."""
    if not view.may_act:
        return Menu(wording.status(view), [])
    position = view.position
    if not path:
        figures = [
            _figure_choice(position, start)
            for start in position.squares_of(position.to_move)
            if moves(position, start) or uses(position, start)
        ]
        passing = [giving(Pass(), view)] if Pass().is_legal(view) else []
        return Menu("Choose a figure.", [*figures, *passing])
    square, *ability_words = path
    if not ability_words:
        return _figure_menu(Move(Square.read(square)).reading(position))
    verb, *targets = ability_words
    so_far = ORDERS.parse(" ".join([verb, square, *targets]))
    if not isinstance(so_far, FigureOrder):
        raise gone()
    return _ability_menu(so_far, so_far.reading(position))


def captioned(view: View, verbs: Sequence[Choice]) -> list[Choice]:
    """Verbs as the menus call them. A Mirror is listed once, though it answers to two."""
    position = view.position
    starts = [start for start in position.squares_of(position.to_move) if position.power(start)]
    captions = [Choice("move", "Move", "Along a row or a column."), giving(Pass(), view)]
    captions += [_ability_choice(position, start) for start in starts]
    known = {choice.value: choice for choice in captions}
    listed = (verb for verb in verbs if verb.value in known or verb.value != position.mirror)
    return [known.get(verb.value, verb) for verb in listed]


def _figure_menu(reading: Reading) -> Menu:
    position, start = reading.position, reading.start
    offered = _step_choices(reading)
    if uses(position, start):
        offered.append(_ability_choice(position, start))
    prompt = f"{position.pieces[start].figure} on {start}: where to?"
    return Menu(prompt, offered, Selection.of_figure(position, start))


def _ability_menu(so_far: FigureOrder, reading: Reading) -> Menu:
    position, named = reading.position, reading.named
    name, summary = _power_in_words(position, reading.start)
    lines = [f"{name}, once a game. {summary}"]
    if named:
        lines.append(f"So far: {so_far}.")
    if offered := _step_choices(reading):
        lines.append(reading.kind.questions[len(named)])
    if action := reading.complete:
        label = f"Stop on {named[-1]}" if named else reading.kind.form.verb.title()
        order = written(position, action)
        offered.append(Choice("go", f"{label}: {forecast(position, action)}", order=order))
    return Menu("\n".join(lines), offered, Selection.of_reading(reading))


def _step_choices(reading: Reading) -> list[Choice]:
    return [
        Choice(
            str(target),
            reading.label(target, action),
            order=written(reading.position, action) if action else None,
        )
        for target, action in reading.steps().items()
    ]


def _figure_choice(position: Position, start: Square) -> Choice:
    if position.power(start):
        detail = ": ".join(_power_in_words(position, start))
    else:
        detail = wording.condition(position, start)
    return Choice(str(start), f"{position.pieces[start].figure} on {start}", detail)


def _ability_choice(position: Position, start: Square) -> Choice:
    figure, (name, summary) = position.pieces[start].figure, _power_in_words(position, start)
    return Choice(figure.ability.value, f"{name} ({figure})", summary)


def _power_in_words(position: Position, start: Square) -> tuple[str, str]:
    """The name and the summary of what a figure may perform."""
    own = position.pieces[start].figure.ability
    power = position.power(start) or own
    return own.title() if power is own else f"Mirror {power.title()}", power.summary
