"""`vttbridge foundry`: getting the module into a Foundry."""

from pathlib import Path
from typing import Annotated

import typer

from vttbridge.server.foundry_install import CannotInstall, install_module
from vttbridge.server.foundry_package import MODULE_ID, archive

app = typer.Typer(help="Install the Foundry VTT module.", no_args_is_help=True)


@app.command()
def install(
    data_dir: Annotated[
        Path | None,
        typer.Argument(
            help="Foundry's User Data Path, if it is not the usual one.", metavar="DATA_DIR"
        ),
    ] = None,
) -> None:
    """Copy the module into a Foundry on this computer."""
    try:
        folder = install_module(data_dir)
    except CannotInstall as error:
        raise typer.BadParameter(str(error)) from error
    typer.echo(f"Installed the module in {folder}")
    typer.echo("Restart Foundry, open your world, and tick vttbridge under Manage Modules.")


@app.command("zip")
def write_zip(
    file: Annotated[Path, typer.Argument(help="The file to write.")] = Path(f"{MODULE_ID}.zip"),
) -> None:
    """Write the module as a zip, to upload to a hosted Foundry."""
    try:
        file.write_bytes(archive())
    except OSError as error:
        raise typer.BadParameter(f"cannot write {file}: {error.strerror}") from error
    typer.echo(f"Wrote {file}")
    typer.echo(f"Unzip it into Data/modules/{MODULE_ID}, or give it to your host's importer.")
