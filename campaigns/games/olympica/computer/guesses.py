"""Where the Generator may be, on what both sides can see.

The Web goes by this too, or its moves would tell the Generator from a dummy.
"""

from collections import Counter
from random import Random

from campaigns.games.olympica.model.pieces import Side, Spot
from campaigns.games.olympica.view import View

_STRONGPOINT = 0.3
_UNGUARDED = 0.1
"""How likely a lone counter is to be the Generator, beside one in a stack."""


def suspects(view: View) -> dict[Spot, float]:
    """Each place with its chance, the likeliest first."""
    if view.generator and not view.generator.hidden:
        return {view.generator.spot: 1}
    web = view.force(Side.WEB)
    counters = Counter(it.spot for it in web) + Counter(view.unknown)
    face_down = sorted({*view.unknown, *(it.spot for it in web if it.hidden)})
    places = [spot for spot in face_down if spot.hex in view.zone] or face_down
    weights = {spot: 1 if counters[spot] > 1 else _UNGUARDED for spot in places}
    places.sort(key=lambda spot: (-weights[spot], view.centre.distance(spot.hex)))
    total = sum(weights.values())
    return {spot: weights[spot] / total for spot in places} or {Spot(view.centre): 1}


def strongpoint_chance(view: View, spot: Spot) -> float:
    """That what lies face-down here is one. None shares the Generator's hex, or has a tunnel."""
    is_possible = view.unknown.get(spot) == 1 and spot.hex not in view.tunnels
    return _STRONGPOINT if is_possible and not view.fighter(spot, Side.WEB) else 0


def likeliest(chances: dict[Spot, float]) -> list[Spot]:
    most = max(chances.values())
    return [spot for spot, chance in chances.items() if chance == most]


def guess(chances: dict[Spot, float], chance: Random) -> Spot:
    return chance.choices(list(chances), list(chances.values()))[0]
