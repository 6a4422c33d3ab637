"""Victory conditions (4.1 to 4.3)."""

from campaigns.core.rules import Result
from campaigns.games.olympica.model.pieces import Side
from campaigns.games.olympica.model.terms import Terms, Victory
from campaigns.games.olympica.view import View


def is_held(view: View) -> bool:
    """Whether a U.N. unit is in the Generator's hex, on its level (13.3)."""
    return view.generator is not None and view.holds(view.generator.spot, Side.UN)


def evacuation() -> Result:
    return Result(Side.UN.value, "U.N. Major Victory: the Generator has been evacuated.", "major")


def verdict(view: View) -> Result:
    """At the end of the last turn, or once the U.N. has no unit left."""
    graded = view.terms.victory is Victory.ADVANCED

    def win(side: Side, level: str, why: str) -> Result:
        name = f"{level.title()} Victory" if graded else "Victory"
        return Result(side.value, f"{side.label} {name}: {why}.", level if graded else None)

    if is_held(view):
        return win(Side.UN, "minor", "the raiders hold the Generator at the end")
    if not view.reached:
        return win(Side.WEB, "major", "no raider ever reached the Generator")
    lost_again = "the raiders reached the Generator but could not hold it"
    return win(Side.WEB, "minor", lost_again) if graded else Result(None, f"Draw: {lost_again}.")


def conditions(terms: Terms) -> list[str]:
    end = f"at the end of turn {terms.turns}"
    if terms.victory is Victory.INTRODUCTORY:
        return [
            f"The U.N. wins with a unit on the Generator {end}.",
            "The Web wins if no U.N. unit ever reaches it. Anything else is a draw.",
        ]
    return [
        "U.N. Major Victory: a Lifter flies the Generator off the map.",
        f"U.N. Minor Victory: a unit is on the Generator {end}.",
        "Web Major Victory: no U.N. unit ever reaches it. Anything else is a Web Minor Victory.",
    ]
