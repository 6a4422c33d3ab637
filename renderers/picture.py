"""A file to post."""

from dataclasses import dataclass

MAX_ALT_LENGTH = 1024


@dataclass(frozen=True, slots=True)
class Picture:
    filename: str
    """Chosen by the renderer, never from users' text."""
    data: bytes
    alt: str
