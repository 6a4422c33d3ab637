"""Discord's limits, including those that simcord does not enforce."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import compose, text
from bot.interactions.autocomplete import for_discord
from campaigns.referee.messages import Code, Prose, plain, say
from tests.bot.table import on_screen


@given(st.text(st.sampled_from("a *_~|`<>[]()@#-\\{}"), max_size=30))
def test_escaped_text_reads_the_same_and_holds_no_markup(typed):
    escaped = text.escape(typed)
    assert on_screen(escaped) == typed
    assert not re.search(r"[*_~|`<>\[\]]|^[#-]|@[^\u200b]", re.sub(r"\\.", "x", escaped))


@pytest.mark.parametrize(
    ("typed", "in_discord", "in_a_file"),
    [
        ("A **comet** and _ice_", "A **comet** and _ice_", "A comet and ice"),
        ("**x > y**", r"**x \> y**", "x > y"),
        ("*[a](b)* 2*3 **open", r"*\[a\](b)* 2\*3 \*\*open", "[a](b) 2*3 **open"),
        ("One\n**two**", "One **two**", "One two"),
    ],
)
def test_only_paired_emphasis_counts_in_a_gm_s_words(typed, in_discord, in_a_file):
    line = say("{}", Prose(typed))
    assert (text.markdown(line), str(line)) == (in_discord, in_a_file)


def test_code_with_a_backtick_cannot_break_out():
    assert text.markdown(say("{}", Code("a` **b**"))) == r"a\` \*\*b\*\*"


@given(st.lists(st.tuples(st.sampled_from(["a", "word ", "*", "🚀"]), st.integers(1, 3000))))
def test_pages_fit_and_lose_nothing(runs):
    lines = [unit * count for unit, count in runs]
    pages = text.pages(map(plain, lines))
    assert all(0 < len(page.encode("utf-16-le")) // 2 <= 2000 for page in pages)
    shown = "".join(on_screen(page) for page in pages)
    assert "".join(shown.split()) == ("".join("".join(lines).split()) or "…")


def test_a_very_long_report_is_attached_whole():
    parts = compose.parts([plain(f"Ship {number} is in orbit.") for number in range(5000)])
    assert len(parts) == compose.MAX_PAGES
    assert parts[-1].uploads[0].data.count(b"in orbit") == 5000


def test_suggestions_fit_discord():
    choices = [("v" * 101, "too long to send")] + [("v", "n" * 200)] * 40
    offered = for_discord(choices)
    assert len(offered) == 25
    assert {(len(choice.name), choice.value) for choice in offered} == {(100, "v")}


def characters(command):
    nested = [*command.get("options", ()), *command.get("choices", ())]
    own = sum(len(str(command.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(characters, nested))


def descriptions(command):
    yield command.get("description", command["name"])
    assert len(command.get("options", ())) <= 25
    for option in command.get("options", ()):
        yield from descriptions(option)


async def test_commands_fit_discord_and_every_option_is_described(stage):
    commands = [command.to_dict(stage.bot.tree) for command in stage.bot.tree.get_commands()]
    assert len(commands) <= 100
    for command in commands:
        assert characters(command) <= 8000
        assert [one for one in descriptions(command) if len(one) > 100 or one[-1] == "…"] == []


def test_a_heading_after_a_list_is_not_part_of_its_last_item():
    lines = [say("- {}", "one"), say("- {}", "two"), say("**{}**", "Next"), say("- {}", "three")]
    assert text.pages(lines) == ["- one\n- two\n\n**Next**\n- three"]
