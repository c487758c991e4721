"""In place of PyInstaller's own, which would unpack a thousand locales at every start."""

from babel.core import get_global
from PyInstaller.utils.hooks import collect_data_files

from vttbridge.language import LANGUAGES

_used = {"root", "en_GB", *(tag.replace("-", "_") for tag in LANGUAGES)}
_used |= {get_global("parent_exceptions").get(name, name) for name in _used}
_used |= {name.partition("_")[0] for name in _used}

datas = collect_data_files("babel", includes=[f"**/{name}.dat" for name in {"global", *_used}])
hiddenimports = ["babel.dates", "babel.localedata", "babel.numbers", "babel.plural"]  # In its data.
