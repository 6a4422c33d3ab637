"""People round a game on the simulated server."""

import re
from copy import copy

from bot.demo.transcript import components_of


def said(result):
    """All the text of a private answer, as it reads on screen."""
    assert result.acknowledged
    assert all(answer.ephemeral for answer in answers(result))
    return on_screen("\n".join(map(text_of, answers(result))))


def answers(result):
    """A pick in a public menu first redraws that menu, which is no answer."""
    first = result.response
    is_redrawn = first and not first.ephemeral and result.followups and controls(first)
    return [answer for answer in [None if is_redrawn else first, *result.followups] if answer]


def text_of(message):
    message = getattr(message, "message", message)
    texts = (getattr(part, "content", None) for part in components_of(message))
    return "\n".join(filter(None, [message.content, *texts]))


def on_screen(content):
    return re.sub(r"\\(.)", r"\1", content).replace("\u200b", "")


def last(result):
    """The message of an answer that carries its controls and files."""
    return [result.response, *result.followups][-1]


def controls(message):
    message = getattr(message, "message", message)
    return [part for part in components_of(message) if getattr(part, "custom_id", None)]


def labels(message):
    return [getattr(control, "label", None) for control in controls(message)]


async def choose(member, message, label):
    """Press the button, or pick the menu item, whose label contains the text."""
    for control in sorted(controls(message), key=lambda it: hasattr(it, "options")):
        if label in (getattr(control, "label", None) or ""):
            return await member.click(message, custom_id=control.custom_id)
        for option in getattr(control, "options", ()):
            if label in option.label:
                return await member.select(message, [option.value], custom_id=control.custom_id)
    raise AssertionError(f"no {label!r} among {controls(message)}")


def public(thread):
    return [message for message in thread.history() if not message.flags.ephemeral]


class GameTable:
    def __init__(self, stage):
        self.stage = stage
        self.gm, self.ann, self.bob, self.eve = map(stage.member, ["gm", "ann", "bob", "eve"])

    async def create(self, creator, **options):
        created = said(await creator.slash(self.stage.lounge, "game new", **options))
        self.id = int(re.search(r"\(game (\d+)\)", created)[1])
        return created

    @property
    def post(self):
        return self.stage.post(self.id)

    async def slash(self, member, command, /, **options):
        return await member.slash(self.post, command, **options)

    async def says(self, member, command, /, **options):
        return said(await self.slash(member, command, **options))

    async def suggestions(self, member, command, option, typed="", /, **filled):
        offered = await member.autocomplete(self.post, command, option, typed, **filled)
        return [choice["value"] for choice in offered]

    def posts(self, containing=""):
        """The public messages of the main post, without its first."""
        return [one for one in public(self.post)[1:] if containing in on_screen(one.content)]

    @property
    def header(self):
        return public(self.post)[0]

    async def match(self):
        async with self.stage.referee.reading(self.id) as s:
            return s.match

    async def view(self, viewer):
        async with self.stage.referee.reading(self.id) as s:
            return s.game.view_json(await s.view(viewer))

    async def roll_back(self, turn=1):
        asked = await self.slash(self.gm, "gm rollback", turn=turn, reason="a mistake")
        assert "is back" in said(await choose(self.gm, last(asked), "Roll back"))

    async def imported(self):
        """The same people at a copy of the game, which arrives paused."""
        file = ("game.json", await self.export(self.gm))
        answer = said(await self.gm.slash(self.stage.lounge, "game import", file=file))
        assert "is now game" in answer
        moved = copy(self)
        moved.id = int(re.search(r"is now game (\d+)", answer)[1])
        return moved

    def direct_messages(self, member):
        channel = member.user.dm_channel
        return [on_screen(it.content) for it in channel.history()] if channel else []

    async def export(self, member, **options):
        return await last(await self.slash(member, "game export", **options)).attachments[0].read()


class CampaignTable(GameTable):
    async def begin(self, **options):
        options = {"name": "Aegean", "scenario": "first-colony", **options}
        await self.create(self.gm, schedule="Mon, Thu 19:00 Europe/Berlin", **options)
        await self.slash(self.ann, "game join", name="Athenians")
        await self.slash(self.bob, "game join", name="Spartans")
        await self.slash(self.gm, "game start")
        return self

    async def reach_deadline(self):
        await self.stage.wait((await self.match()).deadline)

    async def draft(self):
        for player in (self.ann, self.bob):
            await self.slash(player, "ready")

    async def finish_turn(self):
        await self.draft()
        assert "is approved" in await self.says(self.gm, "gm approve")

    async def prepare_battle(self):
        """Owl and Spear will meet at Delos when this turn resolves."""
        await self.slash(self.ann, "move", what="Owl", to="Delos")
        await self.slash(self.bob, "move", what="Spear", to="Delos")
        await self.slash(self.bob, "diplomacy", stance="war", nation="Athenians")

    async def stock(self, nation):
        figures = (await self.view(nation))["nations"][nation]
        return figures["metals"], figures["volatiles"]
