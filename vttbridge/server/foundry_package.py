"""The Foundry module as Foundry installs it: `module.json` beside `foundry/` and `browser/`."""

import io
import json
import zipfile
from pathlib import Path

from vttbridge import __version__

MODULE_ID = "vttbridge"
_PACKAGE = Path(__file__).parent.parent
_SHIPPED = ("browser/*.js", "foundry/**/*.js", "foundry/*.css", "foundry/lang/*.json")


def manifest(base_url: str | None) -> bytes:
    """`module.json`. With the sidecar's address, Foundry can install and update from it."""
    fields = json.loads((_PACKAGE / "foundry/module.json").read_bytes())
    fields["version"] = __version__
    if base_url is not None:
        fields["manifest"] = f"{base_url}/foundry/module.json"
        fields["download"] = f"{base_url}/foundry/{MODULE_ID}.zip"
    return json.dumps(fields, indent=2).encode()


def files(base_url: str | None) -> dict[str, bytes]:
    """Every file of the module's folder, by its path there."""
    paths = sorted(path for pattern in _SHIPPED for path in _PACKAGE.glob(pattern))
    shipped = {path.relative_to(_PACKAGE).as_posix(): path.read_bytes() for path in paths}
    return {"module.json": manifest(base_url), **shipped}


def archive(base_url: str | None) -> bytes:
    """The module's folder as a zip."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files(base_url).items():
            # By default an entry unzips readable by its owner alone, who may not be Foundry's user.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
