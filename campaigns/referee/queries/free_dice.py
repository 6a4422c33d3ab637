"""`/roll`: dice for role-play, outside any game's sealed dice."""

import re
from random import Random

from campaigns.core.errors import Unreadable
from campaigns.core.names import shorten

MAX_DICE = 100
MAX_SIDES = 1000
_TERM = r"(?:[0-9]{0,6}d(?:[0-9]{1,6}|%)|[0-9]{1,6})"
_EXPRESSION = re.compile(rf" *[+-]? *{_TERM}(?: *[+-] *{_TERM}){{0,19}} *")


def roll(expression: str, chance: Random) -> str:
    """Roll something like `2d6 + 3`, and show the working."""
    text = expression.lower().replace("−", "-").replace("–", "-")
    if not _EXPRESSION.fullmatch(text):
        raise Unreadable(f'Write dice like 2d6+3 or d20-1, not "{shorten(expression)}".')
    total, dice_rolled, working = 0, 0, []
    for sign, term in re.findall(rf"([+-]?) *({_TERM})", text):
        count, is_dice, sides = term.replace("%", "100").partition("d")
        faces = [int(count or 1)]
        if is_dice:
            dice_rolled += faces[0]
            if not (faces[0] and dice_rolled <= MAX_DICE and 2 <= int(sides) <= MAX_SIDES):
                raise Unreadable(f"Roll 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES} sides.")
            faces = [chance.randint(1, int(sides)) for _ in range(faces[0])]
            term = f"{count}d{sides} ({', '.join(map(str, faces))})"
        total += -sum(faces) if sign == "-" else sum(faces)
        working.append(f"{'−' if sign == '-' else '+'} {term}")
    return f"{' '.join(working).removeprefix('+ ')} = {total}"
