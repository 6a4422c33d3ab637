"""Telling Discord the slash commands, only when they differ from the ones that it has."""

import logging
from typing import Any

from discord import app_commands

log = logging.getLogger(__name__)

# Discord's answer adds ids and defaults of its own, and leaves out what is false or empty.
_DECLARED = (
    "name",
    "description",
    "type",
    "options",
    "required",
    "autocomplete",
    "choices",
    "value",
    "channel_types",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "default_member_permissions",
    "contexts",
)


async def sync(tree: app_commands.CommandTree[Any]) -> bool:
    """Whether Discord now has today's commands. If not, the ones that it had still work."""
    client = tree.client
    try:
        theirs = await client.http.get_global_commands(client.application_id)
        ours = [command.to_dict(tree) for command in tree.get_commands()]
        if _by_name(theirs) != _by_name(ours):
            await tree.sync()
    except Exception as error:
        log.warning("The slash commands could not be updated, and will be tried again: %s", error)
        return False
    return True


def _by_name(commands: list[Any]) -> dict[str, object]:
    return {command["name"]: _essence(command) for command in commands}


def _essence(part: Any) -> object:
    if isinstance(part, dict):
        given = ((key, part.get(key)) for key in _DECLARED)
        return {k: _essence(v) for k, v in given if v not in (None, [], "") and v is not False}
    return list(map(_essence, part)) if isinstance(part, list) else str(part)
