"""Orders to one figure. A verb lists its legal actions, and an order must name one of them.

Any verb may be written with any targets, so that a refusal can say what would work instead.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self, TypeVar

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Offer, Several
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.battle_for_olympus.model.board import Line, Square, require_on_board
from campaigns.games.battle_for_olympus.model.figures import Figure
from campaigns.games.battle_for_olympus.model.position import Action, Place, Position, Target
from campaigns.games.battle_for_olympus.model.state import Turn
from campaigns.games.battle_for_olympus.rules.blanks import APlace, ATarget
from campaigns.games.battle_for_olympus.rules.gate import TurnOrder
from campaigns.games.battle_for_olympus.rules.narration import forecast, trace
from campaigns.games.battle_for_olympus.view import View

Targets = tuple[Place | Line, ...]
_MOST_TARGETS = 3


def _figures(view: View, cls: type["FigureOrder"]) -> Iterator[Offer]:
    position = view.position
    for start in position.squares_of(position.to_move):
        with suppress(Illegal):
            if any(cls.performed(position, start).actions(position, start)):
                yield Offer(start, f"{position.pieces[start].figure} on {start}")


def _targets(view: View, cls: type["FigureOrder"], figure: Place, targets: Targets) -> list[Offer]:
    reading = cls(figure, targets).reading(view.position)
    return [Offer(it, reading.label(it, action)) for it, action in reading.steps().items()]


@dataclass(frozen=True)
class FigureOrder(TurnOrder):
    figure: Annotated[Place, APlace("a figure", _figures, sure=True)]
    targets: Annotated[
        Targets, Several(ATarget("a square", _targets, sure=True), repeats=True)
    ] = ()
    telling: ClassVar[str]
    """What the figure is said to do. `narration.trace` fills it in."""
    questions: ClassVar[Sequence[str]] = ("Where to?",)
    """How a menu asks for each target."""

    @staticmethod
    @abstractmethod
    def actions(position: Position, start: Square) -> Iterable[Action]:
        """All that the figure on `start` could do by this verb, were it allowed to."""

    @classmethod
    @abstractmethod
    def why_not(cls, position: Position, start: Square, named: Sequence[Target]) -> str:
        """Why these targets are those of none of its actions."""

    @classmethod
    def performed(cls, position: Position, start: Square) -> type["FigureOrder"]:
        """The verb whose rule the figure follows. Refuses a figure that may not obey this one."""
        piece, side = position.pieces[start], position.to_move
        if piece.figure.side is not side:
            own = (f"{position.pieces[at].figure} ({at})" for at in position.squares_of(side))
            raise Illegal(
                f"{piece.figure} on {start} is not yours. The {side} have {listing(own)}."
            )
        if piece.frozen:
            raise Illegal(
                f"{piece.figure} is frozen, and can never move or use an ability (Freeze)."
            )
        return cls

    @staticmethod
    def meant_by(square: Square, start: Square) -> Target:
        return square

    @staticmethod
    def following(action: Action, named: tuple[Target, ...]) -> tuple[Target, ...] | None:
        """Which of the action's targets may be named next. None if it lacks those `named`."""
        count = len(named)
        return action.targets[count : count + 1] if action.targets[:count] == named else None

    def reading(self, position: Position) -> "Reading":
        start = position.locate(self.figure)
        kind = self.performed(position, start)
        named: list[Target] = []
        for typed in self.targets:
            target = position.locate(typed) if isinstance(typed, Figure) else typed
            if isinstance(target, Square):
                require_on_board(target, position.size)
                target = kind.meant_by(target, start)
            named.append(target)
        return Reading(kind, position, start, tuple(named))

    def check(self, view: View, /) -> Turn:
        before = view.position
        reading = self.reading(before)
        if not (action := reading.complete):
            raise Illegal(reading.kind.why_not(before, reading.start, reading.named))
        after = before.after(action)
        place = [it for it in (action.start, *action.targets) if isinstance(it, Square)][-1]
        return Turn(after, trace(before, after, action, reading.kind.telling), place)

    @classmethod
    def read(cls, words: Words) -> Self:
        if not words:
            raise Unreadable(f"Name a figure or its square. Write: {cls.help[-1]}.")
        given = super().read(words)
        if len(given.targets) > _MOST_TARGETS:
            raise Unreadable(f"That is too many squares. Write: {cls.help[-1]}.")
        return given


@dataclass(frozen=True, slots=True)
class Reading:
    """An order, or the first words of one, as it applies to a position."""

    kind: type[FigureOrder]
    position: Position
    start: Square
    named: tuple[Target, ...]

    def actions(self) -> Iterator[tuple[Action, tuple[Target, ...]]]:
        """Each legal action that begins so, with the targets of it that may be named next."""
        for action in self.kind.actions(self.position, self.start):
            if (following := self.kind.following(action, self.named)) is not None:
                yield action, following

    @property
    def complete(self) -> Action | None:
        """The action that these words name as they stand."""
        return next((action for action, following in self.actions() if not following), None)

    def steps(self) -> dict[Target, Action | None]:
        """Each target that may come next, with the action if that leaves nothing to choose."""
        steps: dict[Target, Action | None] = {}
        for action, following in self.actions():
            is_last = len(action.targets) == len(self.named) + 1
            for target in following:
                steps[target] = action if is_last and target not in steps else None
        return {target: steps[target] for target in sorted(steps, key=str)}

    def label(self, target: Target, action: Action | None) -> str:
        piece = self.position.pieces.get(target) if isinstance(target, Square) else None
        name = f"{target} ({piece.figure})" if piece else str(target)
        return f"{name}: {forecast(self.position, action)}" if action else name


Kind = TypeVar("Kind", bound=FigureOrder)


def figure_order(
    *forms: str, rule: str, frequency: float = 1
) -> Callable[[type[Kind]], type[Kind]]:
    """`@order` for a `FigureOrder`. The `forms` are its lines of help, and begin with its verb."""
    pattern = forms[0].split()[0] + " {figure} [{targets}]"
    return order(pattern, rule=rule, help=forms, frequency=frequency, on_screen=True)


def written(position: Position, action: Action) -> str:
    """The order that names an action."""
    verb = position.pieces[action.start].figure.ability if action.ability else "move"
    return " ".join(map(str, [verb, action.start, *action.targets]))
