"""`vttbridge foundry install` and `zip`."""

import json
import zipfile

import platformdirs
import pytest
from typer.testing import CliRunner

from vttbridge.cli import app
from vttbridge.server.foundry_package import files


def foundry(*arguments):
    result = CliRunner(env={"COLUMNS": "500"}).invoke(app, ["foundry", *map(str, arguments)])
    return result.exit_code, " ".join(result.output.replace("│", "").split())


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))


@pytest.fixture
def modules(tmp_path):
    (folder := tmp_path / "Mes données" / "Data" / "modules").mkdir(parents=True)
    return folder


def installed(modules):
    folder = modules / "vttbridge"
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize("level", ["../..", "..", "."])
def test_install_takes_any_level_of_the_data_folder(modules, level):
    assert foundry("install", modules / level)[0] == 0
    assert installed(modules) == files()


def test_an_update_goes_where_the_module_went_last(modules):
    foundry("install", modules)
    (modules / "vttbridge" / "module.json").write_text("{}")
    assert (foundry("install")[0], installed(modules)) == (0, files())


def test_install_finds_the_usual_folder_and_updates_an_older_copy(modules, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: modules.parent.parent)
    (modules / "vttbridge").mkdir()
    (modules / "vttbridge" / "module.json").write_text("{}")
    code, output = foundry("install")
    assert (code, installed(modules)) == (0, files())
    assert "Manage Modules" in output


def test_install_follows_a_data_folder_that_was_moved(modules, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path)
    (tmp_path / "Data" / "modules").mkdir(parents=True)
    (tmp_path / "Config").mkdir()
    (tmp_path / "Config/options.json").write_text(json.dumps({"dataPath": str(modules.parents[1])}))
    assert (foundry("install")[0], installed(modules)) == (0, files())


def test_install_makes_nothing_where_there_is_no_foundry(tmp_path):
    code, output = foundry("install", tmp_path)
    assert (code, list(tmp_path.iterdir())) == (2, [])
    assert "has no Data/modules folder" in output


def test_a_file_that_cannot_be_written_is_named(modules):
    (modules / "vttbridge").write_text("in the way")
    for arguments in (("install", modules), ("zip", modules / "missing" / "module.zip")):
        code, output = foundry(*arguments)
        assert code == 2
        assert "cannot write" in output.lower()


def test_zip_writes_the_module(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert foundry("zip")[0] == 0
    with zipfile.ZipFile("vttbridge.zip") as zipped:
        assert {name: zipped.read(name) for name in zipped.namelist()} == files()
