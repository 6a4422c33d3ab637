"""`olympus verify`: check an export."""

from pathlib import Path
from typing import Annotated

import typer

from campaigns.core.files import check_size
from campaigns.core.names import counted
from campaigns.referee import exports, verification

MISMATCH = 1


def verify(file: Annotated[Path, typer.Argument(help="A file from /game export.")]) -> None:
    """Check an export's dice against their commitments, and replay an archive."""
    check_size(file.stat().st_size, exports.MAX_EXPORT_BYTES)
    export = exports.decode(file.read_bytes(), file.name)
    replayable = verification.can_replay(export)
    try:
        verification.check_dice(export)
        if replayable:
            verification.replay(export)
    except verification.Mismatch as mismatch:
        typer.echo(f"MISMATCH. {mismatch}", err=True)
        raise typer.Exit(MISMATCH) from None

    typer.echo("Compare these commitments with the seals that were posted in Discord:")
    for sealed in export.dice:
        rolls = counted(len(sealed.rolls), "roll")
        verdict = f"{rolls} checked" if sealed.secret else "not revealed, so not checked"
        typer.echo(f"  {sealed.commitment}  {verdict}")
    if replayable:
        typer.echo(f"All {len(export.log)} log entries replay to the same positions.")
    elif export.whole:
        typer.echo("Not replayed: the game was played under another version of the rules.")
    typer.echo(f"The {export.kind} of {export.name} is consistent.")
