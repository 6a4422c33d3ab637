"""Who is winning, by the campaign's own victory conditions."""

from campaigns.games.return_to_olympus.view import NationView, View

_RUNAWAY_LEAD = 1.25
_USUAL_SKYDOCK = 4


def score(view: View, nation: NationView) -> int:
    """The output that it could have by the end, so that no nation can hide a lead by not building.

    Where only planets can win, it is their number.
    """
    planets = [view.planets[name] for name in nation.planets]
    victory = view.options.victory
    if victory.percent_of_planets and not victory.last_turn:
        return len(planets)
    upgrades = (victory.last_turn or view.turn + _USUAL_SKYDOCK) - view.turn + 1
    docks = (max(it.skydock, min(_USUAL_SKYDOCK, it.skydock + upgrades)) for it in planets)
    return sum(it.resources.total * dock for it, dock in zip(planets, docks, strict=True))


def _ranked(view: View) -> list[tuple[int, str]]:
    contenders = (it for it in view.nations.values() if not (it.pirate or it.eliminated))
    return sorted(((score(view, nation), nation.name) for nation in contenders), reverse=True)


def leader(view: View) -> str | None:
    return next((name for _, name in _ranked(view)), None)


def runaway(view: View) -> str | None:
    """A leader whom no other nation can catch alone."""
    match _ranked(view):
        case [(best, name), (second, _), _, *_] if best > _RUNAWAY_LEAD * second:
            return name
    return None
