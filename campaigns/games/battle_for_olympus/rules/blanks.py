"""What stands in this game's orders and edits: squares, figures and lines."""

from campaigns.core.names import find, lookup
from campaigns.core.orders.blanks import Blank, Surroundings
from campaigns.core.orders.words import Words
from campaigns.games.battle_for_olympus.model.board import Line, Square
from campaigns.games.battle_for_olympus.model.figures import FIGURES
from campaigns.games.battle_for_olympus.model.position import Place


class ASquare(Blank):
    def read(self, words: Words, around: Surroundings) -> Square:
        words.accept("to", "at", "on")
        return Square.read(words.word(self.what))


class APlace(Blank):
    def read(self, words: Words, around: Surroundings) -> Place:
        return read_place(words.word(self.what))


class ATarget(Blank):
    def read(self, words: Words, around: Surroundings) -> Place | Line:
        return read_target(words.word(self.what))


def read_place(word: str) -> Place:
    if len(word) < 3 or any(letter.isdigit() for letter in word):
        return Square.read(word)
    return FIGURES[find(word, FIGURES, "figure")]


def read_target(word: str) -> Place | Line:
    return Line(line) if (line := lookup(word, Line)) else read_place(word)
