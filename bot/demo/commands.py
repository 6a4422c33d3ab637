"""The slash command that a player would type for an order."""

from collections.abc import Mapping

from campaigns.core.orders.words import Words

# For each verb with a command of its own: the command, and the option that each joining word
# introduces. The empty word stands before the first blank.
_FORMS: Mapping[str, tuple[str, Mapping[str, str]]] = {
    "build": (
        "build",
        {"": "blueprint", "at": "planet", "name": "name", "registry": "registry", "pay": "pay"},
    ),
    "colonize": ("colonize", {"": "planet", "with": "ship"}),
    "upgrade": ("upgrade", {"": "planet"}),
    "repair": ("repair", {"": "ship", "pay": "pay"}),
    "siege": ("siege", {"": "planet"}),
    "move": ("move", {"": "what", "to": "to"}),
}


def slash_command(order: str, *, campaign: bool) -> tuple[str, dict[str, str]]:
    """
    >>> slash_command('colonize Delos with "Grey Owl"', campaign=True)
    ('colonize', {'planet': 'Delos', 'ship': 'Grey Owl'})
    >>> slash_command("move a2 a4", campaign=False)
    ('move', {'what': 'a2', 'to': 'a4'})
    """
    words = Words(order)
    verb = words.word("a verb")
    found = _campaign_command(verb, words) if campaign else _board_command(verb, words.rest())
    return found or ("play", {"order": order})


def _campaign_command(verb: str, words: Words) -> tuple[str, dict[str, str]] | None:
    if verb in ("war", "peace", "ally"):
        return "diplomacy", {"stance": verb, "nation": words.name("a nation")}
    if verb not in _FORMS:
        return None
    if words.at_number or words.at("all"):
        return None
    command, blanks = _FORMS[verb]
    options = {
        option: words.word(option)
        for joiner, option in blanks.items()
        if not joiner or words.accept(joiner)
    }
    return None if words else (command, options)


def _board_command(verb: str, rest: list[str]) -> tuple[str, dict[str, str]] | None:
    match verb, rest:
        case "done", []:
            return "done", {}
        case "move", [what, *path] if path:
            return "move", {"what": what, "to": " ".join(path)}
        case "attack", [target, "with", *units]:
            return "attack", {"target": target, "with": " ".join(units)}
    return None
