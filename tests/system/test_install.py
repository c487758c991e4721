"""Installed outside the checkout, it has everything that it serves."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments)


def wheel(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree, so that uncommitted work is tested too."""
    repository = folder / "repository"
    shutil.copytree(ROOT / "vttbridge", repository / "vttbridge")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, repository)
    git = ("git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.com")
    for step in (("init",), ("add", "."), ("commit", "-m", "All")):
        run(*git, *step)
    return f"git+file://localhost{repository.as_posix()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_plays_the_demo_and_serves_the_console_and_the_module(source, tmp_path):
    site = tmp_path / "site"
    pip("install", "--no-deps", "--target", site, source(tmp_path))
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = run(sys.executable, "-c", "import vttbridge; print(vttbridge.__file__)", **elsewhere)
    assert where.startswith(str(site))
    assert "The party" in run(site / "bin" / "vttbridge", "demo", **elsewhere)

    command = [site / "bin" / "vttbridge", "serve", "--port", "0", "--store", "store"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **elsewhere) as sidecar:
        try:
            base = re.search(r"http://\S+\d", sidecar.stdout.readline())[0]
            page = urlopen(f"{base}/").read().decode()
            script = re.search(r'<script[^>]* src="\.?/?([^"]+)"', page)[1]
            assert b"import " in urlopen(f"{base}/{script}").read()
            manifest = json.load(urlopen(f"{base}/foundry/module.json"))
            archive = zipfile.ZipFile(io.BytesIO(urlopen(manifest["download"]).read()))
            assert {*manifest["esmodules"], "browser/link.js"} <= set(archive.namelist())
        finally:
            sidecar.terminate()
