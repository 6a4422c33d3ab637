"""The pictures of a Return to Olympus campaign."""

from collections.abc import Iterator

from campaigns.core.errors import UnknownName
from campaigns.core.events import Subject
from campaigns.core.names import find
from campaigns.games.return_to_olympus.view import BattleView, View
from renderers.kit.drawing import Drawing
from renderers.return_to_olympus import battle, blueprint, board, card, chart

CLOSEST = Subject("closest")


def draw(view: View, subject: Subject) -> Iterator[Drawing]:
    """The `board`, whole or zoomed; a `battle`, `blueprint` or `nation`; or the `chart`."""
    if subject == CLOSEST:
        yield [*board.galaxy(view)][-1].draw(view)
        return
    match find(subject.kind, ("board", "battle", "blueprint", "nation", "chart"), "picture"):
        case "board" if subject.name:
            place = find(subject.name, [*view.planets, *view.systems], "planet or system")
            yield board.zoomed(view, place).draw(view)
        case "board":
            yield from (framing.draw(view) for framing in board.galaxy(view))
        case "battle":
            yield from (battle.draw(view, fought) for fought in _battles(view, subject.name))
        case "blueprint":
            designs = view.designs()
            yield blueprint.draw(view, designs[find(subject.name, designs, "blueprint")])
        case "nation":
            yield card.draw(view, view.nations[find(subject.name, view.nations, "nation")])
        case _:
            yield chart.draw(view)


def _battles(view: View, typed: str) -> list[BattleView]:
    """The one being fought, or else the battle in orbit and then that with the Defenses."""
    planet = find(typed, view.planets, "planet")
    if not (fought := view.battles_at(planet)):
        raise UnknownName(
            f"There was no battle at {planet} {'this' if view.live else 'last'} turn."
        )
    return [live for live in fought if live.outcome is None] or fought
