"""In place of PyInstaller's own, which would unpack a thousand locales at every start."""

from pathlib import Path

import babel
from babel.core import get_global

from vttbridge.language import LANGUAGES

_used = {"root", "en_GB", *(tag.replace("-", "_") for tag in LANGUAGES)}
_used |= {get_global("parent_exceptions").get(name, name) for name in _used}
_used |= {name.partition("_")[0] for name in _used}
_babel = Path(babel.__file__).parent

datas = [(str(_babel / "global.dat"), "babel")]
datas += [(str(_babel / f"locale-data/{name}.dat"), "babel/locale-data") for name in _used]
hiddenimports = ["babel.dates", "babel.localedata", "babel.numbers", "babel.plural"]  # In its data.
