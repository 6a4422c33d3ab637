"""Photographs a turn of the demo, played by taps on a phone, for the player's guide.

Run `uv run --group browser python -m docs.images.desk` in the project's folder.
"""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Locator

from tests.browser.phone import Phone, demo

_MARGIN = 10
_IS_LOADED = "it => [...it.querySelectorAll('img')].every(image => image.naturalWidth)"


def photograph(message: Locator, first_words: str, name: str) -> None:
    """A message from those words down, without its sender's name and avatar."""
    page = message.page
    message.scroll_into_view_if_needed()
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    page.wait_for_function(_IS_LOADED, arg=message.element_handle())
    shot = Image.open(BytesIO(message.screenshot())).convert("RGB")
    whole, start = message.bounding_box(), message.get_by_text(first_words).first.bounding_box()
    left, top = start["x"] - whole["x"] - _MARGIN, start["y"] - whole["y"] + 1
    cut = shot.crop((left, top, shot.width, shot.height))
    padded = ImageOps.expand(cut, (0, _MARGIN, 0, _MARGIN), cut.getpixel((0, 0)))
    padded.quantize(method=Image.Quantize.FASTOCTREE).save(
        Path(__file__).with_name(f"{name}.png"), optimize=True
    )


def post(phone: Phone, words: str) -> Locator:
    return phone.page.locator("article").filter(has_text=words).last


def main() -> None:
    with demo("return-to-olympus") as phone:
        phone.page.set_viewport_size({"width": 390, "height": 1600})
        phone.tap("My desk")
        photograph(phone.desk, "Athenians, turn 2", "desk")
        photograph(post(phone, "Turn 2 is open"), "Turn 2 is open", "turn-open")
        phone.tap("Settle Aegina")
        phone.tap("Fleets")
        phone.tap("Trident")
        photograph(phone.desk, "Trident", "desk-ship")
        phone.pick("Attack", "Melos")
        photograph(phone.desk, "Trident against Melos", "desk-odds")
        phone.tap("Wait at its Gate")
        phone.tap("Desk")
        phone.tap("Suggest my turn")
        photograph(phone.desk, "Suggested", "desk-orders")
        phone.tap("Ready")
        phone.shows("Athenians, turn 3")
        photograph(post(phone, "Standings"), "Turn 2", "turn-digest")


if __name__ == "__main__":
    main()
