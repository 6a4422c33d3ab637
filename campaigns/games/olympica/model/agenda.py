"""The steps left of an order. They are stored, as any of them may have to wait for an answer."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from campaigns.games.olympica.model.pieces import Side


@dataclass(frozen=True, slots=True)
class Arrive:
    """The unit meets whatever is in the hex that it has entered."""

    unit: str
    forced: bool = False
    step: Literal["arrive"] = "arrive"


@dataclass(frozen=True, slots=True)
class Volley:
    """One roll of a Close Assault."""

    firer: str
    target: str
    step: Literal["volley"] = "volley"


@dataclass(frozen=True, slots=True)
class Settle:
    """The fight is over, and the unit may now hold its hex."""

    unit: str
    step: Literal["settle"] = "settle"


@dataclass(frozen=True, slots=True)
class Land:
    """The declared drops come down."""

    step: Literal["land"] = "land"


@dataclass(frozen=True, slots=True)
class EndPhase:
    step: Literal["end-phase"] = "end-phase"


@dataclass(frozen=True, slots=True)
class WhetherToRetreat:
    side: Side
    unit: str
    reply: Volley | None = None
    """In a Close Assault: its own roll, if it stays."""
    step: Literal["whether-to-retreat"] = "whether-to-retreat"


@dataclass(frozen=True, slots=True)
class WhereToRetreat:
    side: Side
    unit: str
    in_assault: bool = False
    step: Literal["where-to-retreat"] = "where-to-retreat"


@dataclass(frozen=True, slots=True)
class WhichToLose:
    side: Side
    units: tuple[str, ...]
    owed: int
    step: Literal["which-to-lose"] = "which-to-lose"


@dataclass(frozen=True, slots=True)
class WhetherToCompel:
    side: Side = Side.WEB
    step: Literal["whether-to-compel"] = "whether-to-compel"


Question = WhetherToRetreat | WhereToRetreat | WhichToLose | WhetherToCompel
"""`side` is who decides."""

Task = Annotated[Arrive | Volley | Settle | Land | EndPhase | Question, Field(discriminator="step")]
