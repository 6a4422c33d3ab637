"""`olympus play`: a sandbox without Discord or a database."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import renderers
from bot.cli.arguments import AsJson, GameName, Options, ScenarioName, Seed, read_file, read_setup
from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal, Unreadable
from campaigns.core.events import ALL_SEEING, PUBLIC, Event, Section, Viewer, sections, seen_by
from campaigns.core.files import read_text
from campaigns.core.names import find
from campaigns.games import find_game
from campaigns.sandbox.table import Table


def play(
    game: GameName,
    scenario: ScenarioName = None,
    option: Options = None,
    seed: Seed = 0,
    script: Annotated[Path | None, typer.Option(help="Orders, one a line. Else it asks.")] = None,
    dice: Annotated[str, typer.Option(metavar="3,1,4", help="The next die faces.")] = "",
    seat: Annotated[
        str | None, typer.Option("--as", metavar="SEAT", help="See only what a seat may know.")
    ] = None,
    as_json: AsJson = False,
    image: Annotated[Path | None, typer.Option(help="Draw the final position here.")] = None,
) -> None:
    """Try rules and scenarios in a sandbox."""
    rules = find_game(game)
    setup = read_setup(rules, scenario, option, seed)
    table = Table(rules, setup, LoadedDice(_read_faces(dice), seed))
    viewer = _read_viewer(seat, table)

    for events in _play(table, script, viewer):
        if not as_json:
            _print(sections(seen_by(viewer, events)))

    view = table.view(viewer)
    if image:
        image.write_bytes(renderers.overview(rules.id, view).data)
    if as_json:
        result = asdict(table.result) if table.result else None
        summary = {"turn": rules.turn(table.state), "result": result, "view": rules.view_json(view)}
        typer.echo(json.dumps(summary, indent=2))
    else:
        _print(rules.panel(view))
        typer.echo(table.result.reason if table.result else rules.status(view))


def _play(table: Table, script: Path | None, viewer: Viewer) -> Iterator[list[Event]]:
    if not script and sys.stdin.isatty():
        yield from _prompt(table, viewer)
        return
    text = read_file(script) if script else read_text(sys.stdin.buffer.read())
    try:
        for number, line in enumerate(text.splitlines(), start=1):
            yield list(table.run(line, first_line=number))
    except Refusal as refusal:
        raise Unreadable(f"{script or 'Standard input'}, {refusal}") from None


def _prompt(table: Table, viewer: Viewer) -> Iterator[list[Event]]:
    typer.echo(f"Type SEAT: ORDER, or quit. Seats: {', '.join(table.seats)}.", err=True)
    typer.echo("\n".join(f"  {pattern}" for pattern in table.game.notation), err=True)
    while not table.result:
        typer.echo(f"{table.game.status(table.view(viewer))}\n> ", nl=False, err=True)
        line = sys.stdin.readline()
        if not line or line.strip().casefold() == "quit":
            return
        try:
            yield list(table.run(line))
        except Refusal as refusal:
            typer.echo(str(refusal).removeprefix("line 1: "), err=True)


def _read_faces(text: str) -> list[int]:
    try:
        return [int(face) for face in text.replace(",", " ").split()]
    except ValueError:
        raise Unreadable(f'--dice takes faces such as 3,1,4, not "{text}".') from None


def _read_viewer(seat: str | None, table: Table) -> Viewer:
    if seat is None:
        return ALL_SEEING
    name = find(seat, [*table.seats, "public"], "seat")
    return name if name in table.seats else PUBLIC


def _print(shown: Iterable[Section]) -> None:
    for section in shown:
        if section.heading:
            typer.secho(section.heading, bold=True)
        for line in section.lines:
            typer.echo(f"  {line}")
