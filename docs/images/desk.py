"""Photographs the desk in the demo.

Run `uv run --group browser python -m docs.images.desk` in the project's folder.
"""

from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.browser.phone import Phone, demo

_GAP = 16


def photograph(phone: Phone) -> Image.Image:
    phone.page.mouse.move(0, 0)
    phone.page.wait_for_timeout(1500)
    return Image.open(BytesIO(phone.desk.screenshot()))


def main() -> None:
    with demo("return-to-olympus") as phone:
        phone.page.set_viewport_size({"width": 390, "height": 1400})
        phone.tap("My desk")
        pages = [photograph(phone)]
        phone.tap("Fleets")
        phone.tap("Trident")
        phone.pick("Attack", "Melos")
        pages.append(photograph(phone))
        phone.tap("Desk")
        phone.tap("Suggest my turn")
        pages.append(photograph(phone))
    step = pages[0].width + _GAP
    sheet = Image.new("RGBA", (step * len(pages) - _GAP, max(page.height for page in pages)))
    for place, page in enumerate(pages):
        sheet.paste(page, (place * step, 0))
    sheet.save(Path(__file__).with_name("desk.png"), optimize=True)


if __name__ == "__main__":
    main()
