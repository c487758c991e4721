"""Puts the module into a Foundry on this computer."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from vttbridge.language import t
from vttbridge.server.foundry_package import MODULE_ID, files


class CannotInstall(Exception):
    """The message is for the person who asked."""


class Installed(NamedTuple):
    folder: Path
    version: str


def install_module(data_folder: Path | None = None) -> Path:
    """By default where it went last time, or else in the usual place. Returns its own folder."""
    try:
        modules = _modules_in(data_folder or _known_data_folder())
        for name, content in files().items():
            (modules / MODULE_ID / name).parent.mkdir(parents=True, exist_ok=True)
            (modules / MODULE_ID / name).write_bytes(content)
    except OSError as error:
        why = t(
            "Cannot write {file}: {reason}.", file=str(error.filename), reason=str(error.strerror)
        )
        raise CannotInstall(why) from error
    if data_folder:
        with suppress(OSError):
            _note().parent.mkdir(parents=True, exist_ok=True)
            _note().write_bytes(os.fsencode(modules))
    return modules / MODULE_ID


def installed_module() -> Installed | None:
    with suppress(CannotInstall, OSError, ValueError, TypeError, KeyError):
        folder = _modules_in(_known_data_folder()) / MODULE_ID
        return Installed(folder, str(json.loads((folder / "module.json").read_bytes())["version"]))
    return None


def _note() -> Path:
    """Names the folder that was last given, so that an update finds it again."""
    return platformdirs.user_data_path("vttbridge", appauthor=False) / "foundry-folder"


def _known_data_folder() -> Path:
    with suppress(OSError):
        if (noted := Path(os.fsdecode(_note().read_bytes()))).is_dir():
            return noted
    return _usual_data_folder()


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
    for folder in (given / "Data" / "modules", given / "modules", given):
        if folder.is_dir() and "modules" in (folder.name, folder.resolve().name):
            return folder.absolute()
    raise CannotInstall(
        t(
            "{folder} has no Data/modules folder. Give the User Data Path that Foundry shows "
            "under Application Configuration on its setup screen.",
            folder=str(given),
        )
    )
