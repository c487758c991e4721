"""The module as Foundry downloads it."""

import io
import json
import posixpath
import re
import zipfile
from pathlib import Path
from urllib.request import urlopen

from scripts.bundle.module import write_assets
from tests.support.process import Sidecar
from vttbridge import __version__
from vttbridge.server.foundry_package import files, manifest

ROOT = Path(__file__).parents[2]


def test_the_manifest_names_a_zip_that_holds_the_same_manifest(tmp_path):
    with Sidecar(tmp_path) as sidecar:
        served = json.load(urlopen(f"{sidecar.http}/foundry/module.json"))
        zipped = zipfile.ZipFile(io.BytesIO(urlopen(served["download"]).read()))
        assert served["manifest"] == f"{sidecar.http}/foundry/module.json"
    assert (served["id"], served["version"]) == ("vttbridge", __version__)
    assert json.loads(zipped.read("module.json")) == served
    assert {entry.external_attr >> 16 for entry in zipped.infolist()} == {0o100644}


def test_a_release_has_what_foundrys_installer_needs_and_the_credits(tmp_path):
    write_assets(home := "https://github.com/aria/dying", tmp_path)
    released = json.loads((tmp_path / "module.json").read_bytes())
    assert released["url"] == home
    assert released["manifest"] == f"{home}/releases/latest/download/module.json"
    asset = released["download"].removeprefix(f"{home}/releases/download/v{__version__}/")
    with zipfile.ZipFile(tmp_path / asset) as zipped:
        assert json.loads(zipped.read("module.json")) == released
        licence = zipped.read(released["license"]).decode()
    assert licence.startswith((ROOT / "LICENSE").read_text())
    credit = licence.rpartition("\n\n")[2]
    assert "System Reference Document" in credit
    assert credit in (ROOT / "docs/rules.md").read_text()


def test_a_copy_with_no_address_offers_no_updates():
    assert {"manifest", "download"}.isdisjoint(json.loads(manifest()))


def test_every_file_that_is_named_is_shipped_and_no_tooling_is():
    shipped = files()
    fields = json.loads(shipped["module.json"])
    named = {*fields["esmodules"], *fields["styles"], *(one["path"] for one in fields["languages"])}
    for name, content in shipped.items():
        for target in re.findall(r'from "([^"]+\.js)"', content.decode()):
            named.add(posixpath.normpath(posixpath.join(posixpath.dirname(name), target)))
    assert named == set(shipped) - {"module.json", fields["license"]}


def test_every_phrase_that_the_module_asks_for_exists():
    shipped = files()
    phrases = json.loads(shipped["foundry/lang/en.json"])["VTTBRIDGE"]
    code = b"".join(content for name, content in shipped.items() if name.endswith(".js")).decode()
    keys = re.findall(r'(?:say\("|"VTTBRIDGE\.)([\w.]+)"', code)
    assert len(keys) > 20
    for key in keys:
        phrase = phrases
        for part in key.split("."):
            phrase = phrase[part]
        assert isinstance(phrase, str) or "other" in phrase, key
