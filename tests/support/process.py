"""The product as a user runs it: real processes."""

import json
import re
import subprocess
import sys
import time

# With -P it is the installed package that runs, and not the folder that the tests started in.
COMMAND = (sys.executable, "-P", "-W", "error::DeprecationWarning", "-m", "vttbridge")


def vttbridge(*arguments, check=True, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )
    assert not check or done.returncode == 0, done.stderr
    return done


class Sidecar:
    """A `vttbridge serve` process. It keeps its port across `stop` or `kill` and `start`."""

    def __init__(self, folder, *flags, store=None, name="sidecar"):
        self.store = str(store or folder / "store.sqlite3")
        self.flags = flags
        self.log = folder / f"{name}.log"
        self.port = 0
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def http(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        arguments = ["serve", "--store", self.store, "--port", self.port, *self.flags]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*COMMAND, *map(str, arguments)], stdout=log, stderr=subprocess.STDOUT
            )
        while not (serving := re.search(r"serving at \S+:(\d+)", self.log.read_text())):
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.02)
        self.port = int(serving[1])
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def create_tables(self, *names, rules="standard", **options):
        """Each is a dict of `table`, `gm_key` and `viewer_key`."""
        settings = [f"--set={name}={value}" for name, value in options.items()]
        made = vttbridge(
            "table", "create", *names, "--rules", rules, *settings, "--store", self.store, "--json"
        )
        return [json.loads(line) for line in made.stdout.splitlines()]

    def create_table(self, name="game", rules="standard", **options):
        return self.create_tables(name, rules=rules, **options)[0]
