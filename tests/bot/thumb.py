"""Somebody who uses one private message, by taps alone."""

from tests.bot.table import choose, controls, on_screen, text_of


def fields_of(result):
    return [label["component"] for label in result.modal["components"]]


class Thumb:
    def __init__(self, member, opened):
        self.member, self.message, self.result, self.taps = member, opened.response, opened, 1

    @classmethod
    async def at_the_desk(cls, game, member):
        return cls(member, await member.click(game.header, label="My desk"))

    @property
    def text(self):
        return on_screen(text_of(self.message))

    @property
    def buttons(self):
        return [it.label for it in controls(self.message) if hasattr(it, "label")]

    def items(self):
        menus = (it for it in controls(self.message) if hasattr(it, "options"))
        return {it.label: it.description for menu in menus for it in menu.options}

    async def tap(self, *labels):
        """A button counts as one tap, and a menu's item as two."""
        for label in labels:
            self.taps += 1 if any(label in button for button in self.buttons) else 2
            self.result = await choose(self.member, self.message, label)
            assert self.result.acknowledged
        return self

    async def pick(self, label):
        """From a menu, even if a button would do."""
        self.taps += 2
        for menu in (it for it in controls(self.message) if hasattr(it, "options")):
            for option in (it for it in menu.options if label in it.label):
                self.result = await self.member.select(
                    self.message, [option.value], custom_id=menu.custom_id
                )
                return self
        raise AssertionError(f"no {label!r} in {self.items()} under {self.text}")

    async def fill(self, label, **answers):
        """Open a form, and send it with its presets and these answers."""
        await self.tap(label)
        presets = {}
        for field in fields_of(self.result):
            chosen = [it["value"] for it in field.get("options", ()) if it.get("default")]
            if preset := chosen or field.get("value"):
                presets[field["custom_id"]] = preset
        given = {key.replace("_", " "): answer for key, answer in answers.items()}
        menus = [field["custom_id"] for field in fields_of(self.result) if "options" in field]
        given |= {key: [it] for key, it in given.items() if key in menus and isinstance(it, str)}
        self.result = await self.member.submit_modal(self.result, presets | given)
        return self
