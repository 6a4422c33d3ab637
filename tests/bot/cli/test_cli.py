import json

import discord
import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import COMMANDS, app
from bot.client import OlympusBot

FIRST_COLONY = ["play", "return-to-olympus", "--scenario", "first-colony"]
SCRIPT = """\ufeff# Saved on Windows\r
athenians: move Owl to Delos; upgrade Athens\r
RESOLVE\r
"""


@pytest.fixture
def olympus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    return lambda *args, **options: CliRunner().invoke(app, args, catch_exceptions=False, **options)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_listed_and_loads(olympus, name):
    assert name in olympus("--help").stdout
    assert f"{name} [OPTIONS]" in olympus(name, "--help").stdout


def test_a_mistyped_command_gets_a_suggestion(olympus):
    assert "Did you mean 'simulate'" in olympus("simulat").stderr


def test_play_runs_a_script_and_shows_a_seat_only_its_own(olympus, tmp_path):
    (tmp_path / "turn.orders").write_bytes(SCRIPT.encode())
    ran = olympus(
        *FIRST_COLONY, "--script", "turn.orders", "--as", "spartans", "--json", "--image", "m.png"
    )
    shown = json.loads(ran.stdout)
    assert (shown["turn"], shown["result"]) == (2, None)
    assert shown["view"]["ships"]["Owl"]["at"] == "Delos"
    assert shown["view"]["planets"]["Athens"]["skydock"] == 4
    assert shown["view"]["nations"]["Spartans"]["metals"] == 10 + 6 + 6
    assert shown["view"]["nations"]["Athenians"].get("metals") is None
    assert Image.open(tmp_path / "m.png").width >= 800


@pytest.mark.parametrize(
    ("arguments", "typed", "reason"),
    [
        (FIRST_COLONY, "resolve\nAthenians: move Owl to Delso", "line 2: There is no"),
        (FIRST_COLONY, "move Owl to Delos", "Start the line with a seat"),
        ([*FIRST_COLONY, "--option", "max_round=3"], "", "max_rounds"),
        ([*FIRST_COLONY, "--dice", "three"], "", "3,1,4"),
        ([*FIRST_COLONY, "--script", "absent.orders"], "", "absent.orders"),
        (["play", "return-to-olympos"], "", "Did you mean return-to-olympus"),
        (["simulate", "return-to-olympus", "--player", "nobody=random"], "", "no seat"),
        (["run"], "", "DISCORD_TOKEN is not set"),
    ],
)
def test_a_refusal_is_a_plain_reason_with_status_2(olympus, arguments, typed, reason):
    ran = olympus(*arguments, input=typed)
    assert ran.exit_code == 2
    assert reason in ran.stderr
    assert "Usage" not in ran.output


def test_a_wrong_token_is_explained_and_never_shown(olympus, monkeypatch):
    async def refuse(_bot, _token):
        raise discord.LoginFailure

    monkeypatch.setattr(OlympusBot, "login", refuse)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("discord.utils.setup_logging", lambda **_: None)
    ran = olympus("run", env={"DISCORD_TOKEN": "not-a-token"})
    assert ran.exit_code == 2
    assert "Reset Token" in ran.stderr
    assert "not-a-token" not in ran.output


@pytest.mark.slow
def test_simulate_counts_every_game_and_repeats_itself(olympus):
    command = ["simulate", "return-to-olympus", "--option", "nations=2", "--games", "2", "--json"]
    tally = json.loads(olympus(*command).stdout)
    assert tally["games"] == tally["finished"] == sum(tally["wins"].values()) + tally["draws"] == 2
    assert json.loads(olympus(*command).stdout) == tally
