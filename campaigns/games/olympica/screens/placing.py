"""The menus that bring things onto the map: set-up, drops, tunnels and reinforcements."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Choice, Menu, chosen
from campaigns.core.names import listing
from campaigns.games.olympica.model.phases import DROPPING
from campaigns.games.olympica.model.pieces import Side, Spot, Tunnel
from campaigns.games.olympica.rules import drops, offers, reinforcements, tunnels
from campaigns.games.olympica.rules.drops import AimDrop
from campaigns.games.olympica.rules.reinforcements import Enter
from campaigns.games.olympica.rules.tunnels import Dig
from campaigns.games.olympica.screens import moving
from campaigns.games.olympica.screens.picking import CONFIRM, choice_of, offered
from campaigns.games.olympica.setup import deployment
from campaigns.games.olympica.setup.deployment import Place, Recall
from campaigns.games.olympica.setup.forces import Substitute
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex, labels


def substitute(view: View, words: Sequence[str]) -> Menu:
    choices = offered(Substitute, view, words)
    if view.side is Side.WEB:
        return Menu("Which force? Your set-up then starts afresh.", choices)
    if words:
        return Menu("How many Light Infantry?", choices)
    light = [replace(it, label="The number of Light Infantry") for it in choices]
    return Menu("What is to change?", light)


def place(view: View, words: Sequence[str]) -> Menu:
    choices = offered(Place, view, words)
    if not words:
        return Menu("Which counter? Those still to be placed come first.", choices, BOARD)
    counter = deployment.web_counters(view)[words[0]]
    return Menu(f"{offers.named(view, counter)}: where?", choices, Subject("unit", counter.id))


def recall(view: View, words: Sequence[str]) -> Menu:
    prompt = "Which drop is called off?" if view.stage in DROPPING else "What is taken up?"
    return Menu(prompt, offered(Recall, view), BOARD)


def quick_drop(view: View, words: Sequence[str]) -> Menu:
    """The next three units, by the hex of the first and the shape of their landing."""
    units = [counter.id for counter in drops.undeclared(view)][: drops.SIZE]
    if not (units and words):
        firsts = drops.next_words(view, tuple(units[:1])) if units else ()
        return Menu(
            f"Where does the drop of {listing(units)} land?", list(map(choice_of, firsts)), BOARD
        )
    shapes = [[Hex.parse(words[0])]]
    for _ in units[1:]:
        shapes = [[*it, hex] for it in shapes for hex in drops.landing_hexes(view, it, len(units))]
    choices, risks = [], {}
    for hexes in {frozenset(it): it for it in shapes}.values():
        label = labels(hexes)
        choices.append(Choice(label, label, order=str(AimDrop.of(units, hexes))))
        for counter, spot in zip(drops.undeclared(view), map(Spot, hexes), strict=False):
            if moving.hazard(view, counter.at(spot), spot):
                risks[spot] = f"{spot}: {offers.outlook(view, counter.at(spot), (spot,))}."
    prompt = "\n".join([f"Which hexes, for {listing(units)}?", *risks.values()])
    return Menu(prompt, choices, Subject("board", words[0]))


def drop(view: View, words: Sequence[str]) -> Menu:
    """A unit and its hex, three times. `offered` would list the whole map again at each tap."""
    waiting = {counter.id: counter for counter in drops.undeclared(view)}
    units, so_far = [chosen(waiting, id) for id in words[::2]], drops.landings(words)
    prompt = f"So far: {drops.written(so_far)}.\n" * bool(so_far)
    onward = drops.next_words(view, tuple(words))
    if len(units) == len(so_far):
        prompt += f"Which unit is number {len(units) + 1} of the drop?"
        return Menu(prompt, list(map(choice_of, onward)), BOARD)
    is_last = len(units) == drops.size(view)
    choices = [choice_of(it, AimDrop((*words, it.value)) if is_last else None) for it in onward]
    picture = Subject("board", words[1]) if so_far else BOARD
    return Menu(f"{prompt}Where does {offers.named(view, units[-1])} land?", choices, picture)


def tunnel(view: View, words: Sequence[str]) -> Menu:
    if not words:
        return Menu("Which kind of tunnel?", offered(Dig, view))
    if len(words) == 1:
        sites = offered(Dig, view, words)
        kind = Tunnel(words[0])
        choices = [_site(view, kind, choice) for choice in sites]
        return Menu(f"Where does the {kind.label} go?", choices, BOARD)
    going = tuple(words[2:])
    more = offered(Dig, view, [*words[:2], "with", *going])
    dig = Dig(Tunnel(words[0]), Hex.parse(words[1]), going)
    below = f", with {listing(going)} underground" if going else "; nobody goes down"
    confirm = Choice(CONFIRM, f"Place it{below}", order=str(dig))
    return Menu(f"Who goes underground at {dig.hex}?", [confirm, *more])


def _site(view: View, kind: Tunnel, choice: Choice) -> Choice:
    """Where nobody could go underground, there is no more to ask."""
    hex = Hex.parse(choice.value)
    return choice if tunnels.may_go_under(view, hex) else replace(choice, order=str(Dig(kind, hex)))


def enter(view: View, words: Sequence[str]) -> Menu:
    choices = offered(Enter, view, words)
    if not words:
        return Menu("Which unit returns?", choices)
    prompt = f"{words[0]} enters from the {reinforcements.edge_name(view)}: where to?"
    return Menu(prompt, choices, Subject("unit", words[0]))
