"""Puts the module into a Foundry on this computer."""

import json
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from vttbridge import __version__
from vttbridge.server.foundry_package import MODULE_ID, files


class CannotInstall(Exception):
    """The message is for the person who asked."""


def install_module(data_folder: Path | None = None) -> Path:
    """Returns the module's own folder."""
    try:
        folder = _modules_in(data_folder or _usual_data_folder()) / MODULE_ID
        for name, content in files().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise CannotInstall(f"Cannot write {error.filename}: {error.strerror}.") from error
    return folder


def installed_module() -> Path | None:
    """The module's folder in the usual Foundry, if it has this version."""
    with suppress(CannotInstall, OSError, ValueError):
        folder = _modules_in(_usual_data_folder()) / MODULE_ID
        if json.loads((folder / "module.json").read_bytes()).get("version") == __version__:
            return folder
    return None


def _usual_data_folder() -> Path:
    """If the data has been moved, the options left in the first place say where to."""
    first = platformdirs.user_data_path("FoundryVTT", appauthor=False)
    with suppress(OSError, ValueError):
        return Path(
            json.loads((first / "Config/options.json").read_bytes()).get("dataPath") or first
        )
    return first


def _modules_in(given: Path) -> Path:
    """People mean any of three levels by "the data folder"."""
    given = Path(os.path.expanduser(given))  # noqa: PTH111 - Path raises on an unknown user.
    for folder in (given / "Data" / "modules", given / "modules", given.resolve()):
        if folder.name == "modules" and folder.is_dir():
            return folder
    raise CannotInstall(
        f"{given} has no Data/modules folder. Give the User Data Path that Foundry shows "
        "under Application Configuration on its setup screen."
    )
