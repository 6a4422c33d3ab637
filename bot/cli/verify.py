"""`olympus verify`: check an export."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from campaigns.core.names import counted
from campaigns.referee.archive import unpacking
from campaigns.referee.archive.verification import Mismatch

MISMATCH = 1


def verify(file: Annotated[Path, typer.Argument(help="A file from /game export.")]) -> None:
    """Check an export's dice against their commitments, and replay an archive."""
    try:
        with TemporaryDirectory() as scratch:
            export, walk = unpacking.verify(file, Path(scratch))
    except Mismatch as mismatch:
        typer.echo(f"MISMATCH. {mismatch}", err=True)
        raise typer.Exit(MISMATCH) from None

    typer.echo("Compare these commitments with the seals that were posted in Discord:")
    for sealed in export.dice:
        rolls = counted(len(sealed.rolls), "roll")
        verdict = f"{rolls} checked" if sealed.secret else "not revealed, so not checked"
        typer.echo(f"  {sealed.commitment}  {verdict}")
    if walk and walk.not_replayed:
        typer.echo(
            f"Not replayed: {walk.not_replayed} of {counted(len(walk.positions), 'position')}, "
            "which were reached under an older version of the rules."
        )
    elif walk:
        typer.echo(f"All {len(export.log)} log entries replay to the same positions.")
    typer.echo(f"The {export.kind} of {export.name} is consistent.")
