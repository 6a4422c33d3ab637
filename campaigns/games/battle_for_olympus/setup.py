"""Preparation: the options, the random draw of figures, and files that give a position."""

from random import Random
from typing import Annotated

from pydantic import BeforeValidator, Field

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.files import AnyCase, FileModel, read_scenario, validate
from campaigns.core.names import find
from campaigns.core.players import Level
from campaigns.core.rules import Setup
from campaigns.games.battle_for_olympus.model.board import TOKENS, Square
from campaigns.games.battle_for_olympus.model.figures import FIGURES, Ability, Figure, Side
from campaigns.games.battle_for_olympus.model.position import Piece, Position, require_playable
from campaigns.games.battle_for_olympus.model.state import State

GAME_ID = "battle-for-olympus"


def _one_side(size: object) -> object:
    """Lets a size be written as 6x6."""
    width, _, height = str(size).lower().replace("×", "x").partition("x")
    return width if width == height else size


class Options(FileModel):
    size: Annotated[int, Field(ge=min(TOKENS), le=max(TOKENS)), BeforeValidator(_one_side)] = 6
    abilities: bool = True
    computer: Annotated[Level, AnyCase] = Level.NORMAL


class _FigureEntry(FileModel):
    name: str
    square: str
    spent: bool = False
    frozen: bool = False


class _Tokens(FileModel):
    heroes: tuple[str, ...] = ()
    creatures: tuple[str, ...] = ()


class _Scenario(FileModel):
    options: Options = Options()
    start: Annotated[Side, AnyCase] = Side.HEROES
    mirror: Annotated[Ability, AnyCase] | None = None
    figures: tuple[_FigureEntry, ...] = ()
    tokens: _Tokens = _Tokens()


def opening(setup: Setup) -> State:
    scenario = read_scenario(_Scenario, setup.scenario, GAME_ID)
    typed = validate(Options, setup.options, "Options")
    options = scenario.options.model_copy(update=typed.model_dump(exclude_unset=True))
    try:
        pieces = _given(scenario.figures) or _drawn(options.size, Random(setup.seed))
        tokens = {
            Side.HEROES: frozenset(map(Square.read, scenario.tokens.heroes)),
            Side.CREATURES: frozenset(map(Square.read, scenario.tokens.creatures)),
        }
        position = Position(options.size, options.abilities, scenario.start, pieces, tokens)
        require_playable(position)
        return State(offer_mirror(position, scenario.mirror), computer=options.computer)
    except Refusal as refusal:
        raise type(refusal)(f"Scenario: {refusal}") from None


def offer_mirror(position: Position, ability: Ability | None) -> Position:
    """Let the side to move copy `ability`, or refuse if it could not."""
    if ability is Ability.MIRROR:
        raise Illegal("Name the ability that was performed: a Mirror copies that one (ruling).")
    offered = position.offering(ability)
    if offered.mirror is not ability:
        raise Illegal(f"The {position.to_move} have no figure that could use Mirror now.")
    return offered


def _drawn(size: int, chance: Random) -> dict[Square, Piece]:
    """Random figures, in random order, fill each side's second row."""
    pieces: dict[Square, Piece] = {}
    for side, rank in ((Side.HEROES, 1), (Side.CREATURES, size - 2)):
        drawn = chance.sample([figure for figure in Figure if figure.side is side], size)
        pieces |= {Square(file, rank): Piece(figure) for file, figure in enumerate(drawn)}
    return pieces


def _given(entries: tuple[_FigureEntry, ...]) -> dict[Square, Piece]:
    pieces: dict[Square, Piece] = {}
    for entry in entries:
        figure, square = FIGURES[find(entry.name, FIGURES, "figure")], Square.read(entry.square)
        if any(piece.figure is figure for piece in pieces.values()):
            raise Illegal(f"{figure} is given twice.")
        if square in pieces:
            raise Illegal(f"{pieces[square].figure} and {figure} are both on {square}.")
        pieces[square] = Piece(figure, entry.spent, entry.frozen)
    return pieces
