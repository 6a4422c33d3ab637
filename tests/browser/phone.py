"""The demo in headless Chromium, 390 px wide, used by taps alone."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 30_000
_REDRAW_MS = 400


class Phone:
    def __init__(self, page):
        self.page, self.taps = page, 0
        welcome = page.locator("article").filter(has_text="Welcome to").last
        self.desk = page.locator(
            f'article[data-message-id="{welcome.get_attribute("data-message-id")}"]'
        )

    def text(self):
        return self.desk.inner_text()

    def buttons(self):
        return self.desk.locator("button.component-button:enabled").all_inner_texts()

    def menus(self):
        return self.desk.get_by_role("combobox").all_inner_texts()

    def tap(self, label):
        self.taps += 1
        with self._answered():
            self.desk.get_by_role("button", name=re.compile(f"^{label}")).first.tap()

    def pick(self, menu, item=""):
        self.taps += 2
        option = self.desk.get_by_role("option", name=re.compile(f"^{item}")).first
        # A picture that loads further up makes the page jump, which closes an open menu.
        for _ in range(3):
            if not option.is_visible():
                self.desk.get_by_role("combobox", name=menu).first.tap()
                self.page.wait_for_timeout(_REDRAW_MS)
        with self._answered():
            option.tap()

    def go_on(self, preferred):
        """Take the first choice that begins with one of these words, or else the first of all."""
        buttons = [it for it in self.buttons() if it not in ("Back", "Undo", "Desk", "More…")]
        items = self.desk.locator(".option-label").all_text_contents()
        choices = [*items, *buttons] or ["Desk"]
        choice = next(
            (it for word in preferred for it in choices if it.startswith(word)), choices[0]
        )
        if choice not in items:
            self.tap(re.escape(choice))
            return
        menus = self.desk.locator(".preview-select").filter(
            has=self.page.get_by_text(choice, exact=True)
        )
        self.pick(menus.first.get_by_role("combobox").inner_text(), re.escape(choice))

    def submit(self):
        self.taps += 1
        with self._answered():
            self.page.get_by_role("dialog").get_by_role("button", name="Submit").tap()

    def shows(self, text):
        expect(self.desk).to_contain_text(text, timeout=PATIENCE_MS)

    def shows_a_picture(self):
        picture = self.desk.locator("img").last
        picture.scroll_into_view_if_needed()
        expect(picture).not_to_have_js_property("naturalWidth", 0, timeout=PATIENCE_MS)

    @contextmanager
    def _answered(self):
        """A tap that the page swallows sends nothing, and so fails here."""
        with self.page.expect_response(lambda it: it.url.endswith("/api/action")) as answer:
            yield
        receipt = answer.value.json()
        assert (receipt["settlement"], receipt["rejected"]) == ("settled", False), receipt
        expect(
            self.desk.locator(":is(button.component-button, [role=combobox]):enabled").first
        ).to_be_attached()
        self.page.wait_for_timeout(_REDRAW_MS)


@contextmanager
def demo(game):
    """The real command, with a browser that it cannot open by itself."""
    command = [sys.executable, "-u", "-c", "from bot.cli import app; app()", "demo", game]
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
                page.set_default_timeout(PATIENCE_MS)
                page.goto(address)
                yield Phone(page)
        finally:
            server.send_signal(signal.SIGINT)
