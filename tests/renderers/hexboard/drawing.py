"""A ready-made scene as a picture, or as a canvas whose words can be read back."""

from campaigns.core.events import BOARD
from campaigns.wargame.hexes import Hex
from renderers import hexboard
from renderers.hexboard.board import compose, staged
from renderers.hexboard.grid import PHONE_WIDTH


def picture(scene, subject=BOARD):
    return hexboard.picture(subject, lambda _: scene, Hex.parse)


def drawn(scene, subject=BOARD):
    scene, grid = staged(subject, lambda _: scene, Hex.parse)
    return compose(scene, grid), grid


def on_a_phone(canvas, box):
    return box.height * PHONE_WIDTH / canvas.image.width


def labels_in(canvas, grid, hex):
    """The size on a phone of each text that is centred in the hex."""
    x, y = grid.centre(hex)
    return {
        text: on_a_phone(canvas, box)
        for text, box in canvas.lettering
        if abs(box.centre.x - x) < grid.cell.pitch / 3
        and abs(box.centre.y - y) < grid.cell.half_height
        and grid.window.holds(box.centre)
    }
