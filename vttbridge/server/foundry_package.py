"""The Foundry module as Foundry installs it: `module.json` beside `foundry/` and `browser/`."""

import io
import json
import zipfile
from pathlib import Path

from vttbridge import __version__
from vttbridge.language import LANGUAGES, native_name

MODULE_ID = "vttbridge"
_PACKAGE = Path(__file__).parent.parent
_SHIPPED = (
    "browser/*.js",
    "foundry/**/*.js",
    "foundry/*.css",
    "foundry/lang/*.json",
    "locales/*/*.json",
)


def served_from(base_url: str) -> dict[str, str]:
    """The addresses with which Foundry installs and updates from a sidecar."""
    return {
        "manifest": f"{base_url}/foundry/module.json",
        "download": f"{base_url}/foundry/{MODULE_ID}.zip",
    }


def manifest(**addresses: str) -> bytes:
    """`module.json`. Without addresses, Foundry offers no updates."""
    fields = json.loads((_PACKAGE / "foundry/module.json").read_bytes())
    fields["languages"] += [
        {"lang": tag, "name": native_name(tag), "path": f"locales/{tag}/foundry.json"}
        for tag in LANGUAGES[1:]
    ]
    return json.dumps(fields | {"version": __version__} | addresses, indent=2).encode()


def files(**addresses: str) -> dict[str, bytes]:
    """Every file of the module's folder, by its path there."""
    paths = sorted(path for pattern in _SHIPPED for path in _PACKAGE.glob(pattern))
    shipped = {path.relative_to(_PACKAGE).as_posix(): path.read_bytes() for path in paths}
    licence = (_PACKAGE / "foundry/LICENSE").read_bytes()
    return {"module.json": manifest(**addresses), "LICENSE": licence, **shipped}


def archive(**addresses: str) -> bytes:
    """The module's folder as a zip."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files(**addresses).items():
            # By default an entry unzips readable by its owner alone, who may not be Foundry's user.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
