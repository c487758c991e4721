"""`vttbridge foundry`: getting the module into a Foundry."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from vttbridge.server.foundry_package import MODULE_ID, archive, files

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
    given = data_dir or platformdirs.user_data_path("FoundryVTT", appauthor=False)
    folder = _modules_folder(given.expanduser()) / MODULE_ID
    try:
        for name, content in files(None).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise typer.BadParameter(f"cannot write {error.filename}: {error.strerror}") from error
    typer.echo(f"Installed the module in {folder}")
    typer.echo("Restart Foundry, open your world, and tick vttbridge under Manage Modules.")


@app.command("zip")
def write_zip(
    file: Annotated[Path, typer.Argument(help="The file to write.")] = Path(f"{MODULE_ID}.zip"),
) -> None:
    """Write the module as a zip, to upload to a hosted Foundry."""
    try:
        file.write_bytes(archive(None))
    except OSError as error:
        raise typer.BadParameter(f"cannot write {file}: {error.strerror}") from error
    typer.echo(f"Wrote {file}")
    typer.echo(f"Unzip it into Data/modules/{MODULE_ID}, or give it to your host's importer.")


def _modules_folder(given: Path) -> Path:
    """People mean any of three levels by "the data folder"."""
    for folder in (given / "Data" / "modules", given / "modules", given.resolve()):
        if folder.name == "modules" and folder.is_dir():
            return folder
    raise typer.BadParameter(
        f"{given} has no Data/modules folder. Give the User Data Path that Foundry shows "
        "under Application Configuration on its setup screen."
    )
