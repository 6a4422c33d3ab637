"""What a game's renderer returns."""

from dataclasses import dataclass

from PIL import Image

from renderers.kit import png
from renderers.picture import Picture


@dataclass(frozen=True, slots=True)
class Drawing:
    """A picture that is not yet encoded, since a replay wants only its pixels."""

    filename: str
    image: Image.Image
    """In a palette's colours."""
    alt: str
    small_enough: int = png.SMALL_ENOUGH

    def picture(self) -> Picture:
        return Picture(self.filename, png.encode(self.image, self.small_enough), self.alt)
