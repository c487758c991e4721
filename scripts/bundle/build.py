"""Bundles the installed vttbridge, with this Python, into one file in `dist`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
OPTIONS = [
    "--onefile",
    "--name=vttbridge",
    "--collect-all=vttbridge",  # With every data file, whatever its kind.
    "--collect-submodules=asyncpg",  # Its compiled parts import these unseen.
    f"--additional-hooks-dir={HERE / 'hooks'}",
    "--exclude-module=tkinter",
    "--exclude-module=setuptools",
    f"--distpath={HERE.parents[1] / 'dist'}",
    "--noconfirm",
    "--log-level=WARN",
]

if __name__ == "__main__":
    with TemporaryDirectory() as work:  # Away from the checkout, whose stray files must stay out.
        command = [sys.executable, "-m", "PyInstaller", *OPTIONS, str(HERE / "main.py")]
        subprocess.run(command, cwd=work, check=True)
