"""Writes the two assets of a release that Foundry's installer needs.

Usage: module.py https://github.com/OWNER/REPOSITORY FOLDER
"""

import sys
from pathlib import Path

from vttbridge import __version__
from vttbridge.server.foundry_package import archive, manifest

ZIP = "vttbridge-foundry-module.zip"


def write_assets(repository: str, folder: Path) -> None:
    addresses = {
        "url": repository,
        "manifest": f"{repository}/releases/latest/download/module.json",
        "download": f"{repository}/releases/download/v{__version__}/{ZIP}",
    }
    (folder / "module.json").write_bytes(manifest(**addresses))
    (folder / ZIP).write_bytes(archive(**addresses))


if __name__ == "__main__":
    write_assets(sys.argv[1], Path(sys.argv[2]))
