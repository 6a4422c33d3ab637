"""Whose turn it is, in which phase, and what is being asked: the gate that every order passes."""

from abc import abstractmethod
from collections.abc import Collection
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import Order
from campaigns.core.rules import Result
from campaigns.wargame.phases import Moment
from campaigns.wargame.play import Effect, Play


class WargameView(Protocol):
    @property
    def seat(self) -> str | None: ...

    @property
    def result(self) -> Result | None: ...

    @property
    def now(self) -> Moment: ...

    @property
    def stage(self) -> str: ...

    @property
    def may_act(self) -> bool: ...

    @property
    def asked(self) -> object | None:
        """The kind of question that must be answered before the phase goes on."""


View = TypeVar("View", bound=WargameView)


class WargameOrder(Order[View], Generic[View, Play]):
    """Each game has a subclass that words the refusals, and its orders are subclasses of that."""

    stages: ClassVar[Collection[str]] = ()
    answers: ClassVar[Collection[object]] = ()
    """The kinds of question that it answers."""
    at_any_time: ClassVar[bool] = False

    @abstractmethod
    def check(self, view: View, /) -> Effect[Play]: ...

    def vet(self, view: View, /) -> Effect[Play]:
        self.admit(view)
        return self.check(view)

    @classmethod
    def admit(cls, view: View, /) -> None:
        if view.result:
            raise Illegal(f"The game is over. {view.result.reason}")
        if cls.at_any_time:
            return
        if not view.may_act:
            raise Illegal(cls.not_your_move(view))
        if view.asked is not None:
            if view.asked not in cls.answers:
                raise Illegal(cls.answer_first(view))
        elif view.stage not in cls.stages:
            raise Illegal(cls.out_of_phase(view))

    @classmethod
    @abstractmethod
    def not_your_move(cls, view: View, /) -> str: ...

    @classmethod
    @abstractmethod
    def answer_first(cls, view: View, /) -> str: ...

    @classmethod
    @abstractmethod
    def out_of_phase(cls, view: View, /) -> str: ...


AnyWargameOrder = WargameOrder[Any, Any]
