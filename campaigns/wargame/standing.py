"""Standing orders: a player's answers, given in advance, to choices in the enemy's turn."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from campaigns.core.orders.blanks import Word
from campaigns.core.orders.words import Words
from campaigns.wargame.gate import View, WargameOrder
from campaigns.wargame.play import Play

PATTERN = "standing {topic} {policy}"
IDLE_ASK = "wait for me in a phase that only I know to be empty"
IDLE_PASS = "pass a phase that only I know to be empty, though the enemy may notice"
"""The policies of the topic `idle`. A phase that all can see is empty passes under either."""


@dataclass(frozen=True)
class StandingOrder(WargameOrder[View, Play]):
    """A game's subclass gives the table, and its `check` says where a policy is kept."""

    topic: Annotated[Any, Word("a standing order")]
    policy: Annotated[Any, Word("a policy")]
    policies: ClassVar[Mapping[Any, Mapping[Any, str]]]
    """For each topic, its policies and what they mean."""
    at_any_time = True

    @classmethod
    @abstractmethod
    def topics(cls, view: View) -> Iterable[str]:
        """Those on which this seat has a say."""

    @classmethod
    def read(cls, words: Words) -> Self:
        topic = words.keyword(cls.policies, "standing order")
        return cls(topic, words.keyword(cls.policies[topic], f"policy for {topic}"))

    @classmethod
    def candidates(cls, view: View, /) -> Iterator[Self]:
        return (cls(topic, one) for topic in cls.topics(view) for one in cls.policies[topic])

    @property
    def meaning(self) -> str:
        return self.policies[self.topic][self.policy]


def standing_help(policies: Mapping[Any, Mapping[Any, str]]) -> list[str]:
    return [f"standing {topic} {'|'.join(choices)}" for topic, choices in policies.items()]
