"""The two sides, the sixteen figures and their abilities."""

from enum import StrEnum, auto
from functools import cached_property


class Side(StrEnum):
    HEROES = auto()
    CREATURES = auto()

    @cached_property
    def enemy(self) -> "Side":
        return Side.CREATURES if self is Side.HEROES else Side.HEROES

    @property
    def colour(self) -> str:
        return "white" if self is Side.HEROES else "black"


class Ability(StrEnum):
    HOWL = auto()
    SHORTCUT = auto()
    JUMP = auto()
    ASSAULT = auto()
    FREEZE = auto()
    OUTFLANK = auto()
    ENTICE = auto()
    CURSE = auto()
    SING = auto()
    HUNT = auto()
    FLY = auto()
    QUEST = auto()
    PUSH = auto()
    RUN = auto()
    MIRROR = auto()

    @property
    def summary(self) -> str:
        return _SUMMARIES[self]


class Figure(StrEnum):
    side: Side
    ability: Ability

    PARIS = "Paris", Side.HEROES, Ability.CURSE
    ORPHEUS = "Orpheus", Side.HEROES, Ability.SING
    ORION = "Orion", Side.HEROES, Ability.HUNT
    MEDEA = "Medea", Side.HEROES, Ability.FLY
    JASON = "Jason", Side.HEROES, Ability.QUEST
    HERACLES = "Heracles", Side.HEROES, Ability.PUSH
    CIRCE = "Circe", Side.HEROES, Ability.MIRROR
    ATALANTA = "Atalanta", Side.HEROES, Ability.RUN
    CERBERUS = "Cerberus", Side.CREATURES, Ability.HOWL
    CYCLOPS = "Cyclops", Side.CREATURES, Ability.SHORTCUT
    GRIFFIN = "Griffin", Side.CREATURES, Ability.JUMP
    HYDRA = "Hydra", Side.CREATURES, Ability.ASSAULT
    MEDUSA = "Medusa", Side.CREATURES, Ability.FREEZE
    MINOTAUR = "Minotaur", Side.CREATURES, Ability.OUTFLANK
    SIRENS = "Sirens", Side.CREATURES, Ability.ENTICE
    SPHINX = "Sphinx", Side.CREATURES, Ability.MIRROR

    def __new__(cls, name: str, side: Side, ability: Ability) -> "Figure":
        figure = str.__new__(cls, name)
        figure._value_, figure.side, figure.ability = name, side, ability
        return figure


FIGURES = {figure.value: figure for figure in Figure}

_SUMMARIES = {
    Ability.HOWL: "Stay put and turn three enemy tokens, anywhere, into your own.",
    Ability.SHORTCUT: "Move along a diagonal.",
    Ability.JUMP: "Move in a straight line over exactly one figure, and land beyond it.",
    Ability.ASSAULT: "Stay put and clear all tokens from the eight squares around.",
    Ability.FREEZE: "Stay put and freeze, for good, an enemy along a clear row or column.",
    Ability.OUTFLANK: "Move off one edge and carry on from the opposite edge.",
    Ability.ENTICE: "Pull an enemy along a clear row or column onto this square, then move.",
    Ability.CURSE: "Stay put and clear all tokens from this row or this column.",
    Ability.SING: "Stay put and take the free squares above, below, left and right.",
    Ability.HUNT: "Move onto an enemy along a clear row or column; both leave the game.",
    Ability.FLY: "Go to any square without a figure, leaving one token behind.",
    Ability.QUEST: "Take one to three steps, turning as you like, but never diagonally.",
    Ability.PUSH: "Move in a straight line, shoving one figure ahead of you.",
    Ability.RUN: "Move out and straight back, taking every square on the way.",
    Ability.MIRROR: "Copy the ability that the enemy has just used.",
}
