"""The rule numbers that a message cites."""

import re

_NUMBER = r"\d+(?:\.\d+)*[a-z]?\b"
_CITATION = re.compile(rf"\b[Rr]ules? ({_NUMBER}(?:(?:,| and| or| to) {_NUMBER})*)")


def cited(text: str) -> tuple[str, ...]:
    """
    >>> cited("It has moved (rules 7.1 and 12.3.2). Rule 3a says so too.")
    ('7.1', '12.3.2', '3a')
    """
    return tuple(number for it in _CITATION.findall(text) for number in re.findall(_NUMBER, it))
