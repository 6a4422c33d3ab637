"""One seat's secret orders for a turn, and what follows from them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from campaigns.core.orders.order import AnyOrder

Order = TypeVar("Order", bound=AnyOrder)
View = TypeVar("View")
Plan = TypeVar("Plan")


class Sheet(ABC, Generic[Order, View, Plan]):
    """It never changes, so whatever a game works out for one question can serve the next."""

    def __init__(self, view: View, orders: Iterable[Order] = ()) -> None:
        self.view = view
        self.orders = tuple(orders)

    def holding(self, orders: Iterable[Order]) -> Self:
        """The same seat's sheet, with these orders instead. They are not checked."""
        return type(self)(self.view, orders)

    def without(self, numbers: Collection[int]) -> Self:
        """Orders are numbered from 1."""
        return self.holding(it for number, it in enumerate(self.orders, 1) if number not in numbers)

    @abstractmethod
    def given(self, order: Order) -> Self:
        """With one more order, which may replace an earlier one. Refuses if it is illegal.

        The new order comes last, with its names spelt as the game spells them.
        """

    @property
    @abstractmethod
    def plan(self) -> Plan:
        """The context that a further order is checked against. It must not be changed."""

    @property
    @abstractmethod
    def faults(self) -> Mapping[Order, str]:
        """The orders that are illegal where they stand, each with the reason."""

    def faults_beyond(self, other: Self) -> dict[Order, str]:
        return {order: why for order, why in self.faults.items() if order not in other.faults}

    @abstractmethod
    def decides_the_same(self, other: Self) -> bool:
        """Whether both come to the same, but for what is paid for first."""

    @abstractmethod
    def warnings(self) -> Sequence[str]:
        """What is legal in these orders but will not work as things stand."""

    @abstractmethod
    def planned(self) -> View:
        """The view with these orders drawn in, for panels, pictures and autocomplete."""


AnySheet = Sheet[Any, Any, Any]
