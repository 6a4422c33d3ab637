"""Writing down what happens on a stage: every command, reply, post and picture."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.demo.stage import Stage


class Transcript:
    def __init__(self, stage: Stage, folder: Path, title: str) -> None:
        self._stage = stage
        self._folder = folder
        self._lines = [
            f"# {title}",
            "",
            "The real bot, played by the computer on a simulated Discord.",
        ]
        self._latest: dict[int, tuple[int, str]] = {}
        self._pictures: dict[bytes, str] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def remark(self, text: str) -> None:
        self._lines += ["", f"*{text}*"]

    async def exchange(self, who: str, did: str, result: simcord.InteractionResult) -> None:
        self._lines += ["", f"**{who}** {did}"]
        for answer in filter(None, [result.response, *result.followups]):
            await self._write(answer.message, f"Only {who} sees")
        await self.catch_up()

    async def catch_up(self) -> None:
        """Add the public posts that are new or changed."""
        changed = []
        for thread in self._stage.forum.threads:
            channel = self._stage.bot.get_partial_messageable(thread.id)
            # Only a thread's latest message is ever edited, apart from its first.
            since = discord.Object(self._latest.get(thread.id, (1, ""))[0] - 1)
            async for post in channel.history(after=since, limit=None):
                latest_id, latest_content = self._latest.get(thread.id, (0, ""))
                if (post.id, post.content) != (latest_id, latest_content):
                    verb = "Edited" if post.id == latest_id else "Posted"
                    changed.append((post, f"{verb} in {thread.name}"))
                self._latest[thread.id] = (post.id, post.content)
        for post, heading in sorted(changed, key=lambda pair: pair[0].id):
            await self._write(post, heading)

    def save(self) -> Path:
        path = self._folder / "transcript.md"
        path.write_text("\n".join(self._lines) + "\n", encoding="utf-8")
        return path

    async def _write(self, message: discord.Message, heading: str) -> None:
        parts = list(components_of(message))
        texts = [it.content for it in parts if isinstance(it, discord.components.TextDisplay)]
        written = self._readable("\n".join([message.content, *texts]).strip())
        body = [f"{line}  " for line in written.splitlines()]
        for file in message.attachments:
            if file.description:
                alt = re.sub(r"[\[\]\n]", " ", file.description)
                body.append(f"![{alt}]({await self._keep(file)})")
        labels = [_label(it) for it in parts if isinstance(it, discord.Button | discord.SelectMenu)]
        if labels:
            body += ["", " ".join(f"`[{label}]`" for label in labels)]
        self._lines += ["", f"> <sub>{heading}</sub>", ">", *(f"> {line}" for line in body)]

    async def _keep(self, file: discord.Attachment) -> str:
        data = await file.read()
        if data not in self._pictures:
            self._pictures[data] = f"{len(self._pictures) + 1:04}-{file.filename}"
            (self._folder / self._pictures[data]).write_bytes(data)
        return self._pictures[data]

    def _readable(self, content: str) -> str:
        """Spell out what a Discord client would draw."""
        names = {str(member.id): member.name for member in self._stage.members}
        content = re.sub(r"<@(\d+)>", lambda found: f"@{names[found[1]]}", content)
        threads = {str(thread.id): thread.name for thread in self._stage.forum.threads}
        content = re.sub(r"<#(\d+)>", lambda found: f"#{threads[found[1]]}", content)
        content = re.sub(r"<t:(\d+):f> \(<t:\d+:R>\)", lambda found: _time(found[1]), content)
        return re.sub(r"^-# (.*)", r"<sub>\1</sub>", content, flags=re.MULTILINE)


def components_of(holder: Any) -> Iterator[Any]:
    """Every component of a message, however deep, in the order in which it is shown."""
    inside = getattr(holder, "components", None) or getattr(holder, "children", ())
    for component in filter(None, [*inside, getattr(holder, "accessory", None)]):
        yield component
        yield from components_of(component)


def _time(timestamp: str) -> str:
    return f"{datetime.fromtimestamp(int(timestamp), UTC):%a %d %b %H:%M} UTC"


def _label(control: object) -> str:
    return getattr(control, "label", None) or f"{getattr(control, 'placeholder', '')} ▾"
