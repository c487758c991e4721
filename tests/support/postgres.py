"""A PostgreSQL of the tests' own, on a free port."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PASSWORD = "correct-horse-battery"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self):
        self._bin = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._numbers = itertools.count(1)
        self.port = free_port()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="vttbridge-postgres-"))
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self.run("initdb", "-N", "-U", "admin", "-A", "password", "--pwfile=password", "data")
        self.start()
        self.sql(f"CREATE ROLE sidecar LOGIN PASSWORD '{PASSWORD}'")
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        settings = ["-D", "data", "-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-F"]
        log = self._folder / "log"
        with log.open("w") as output:
            self._process = subprocess.Popen(
                [self._bin / "postgres", *settings, "-c", "lc_messages=C"],
                cwd=self._folder,
                user=self._user,
                stderr=output,
            )
        while "ready to accept connections" not in log.read_text():
            assert self._process.poll() is None, log.read_text()
            time.sleep(0.02)

    def stop(self):
        self._end(signal.SIGINT)

    def crash(self):
        self._end(signal.SIGQUIT)

    def new_database(self):
        """The URL of an empty database, for an owner who is no superuser."""
        name = f"games{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name} OWNER sidecar")
        return self.url(name)

    def url(self, database, user="sidecar"):
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def sql(self, statement, url=None):
        return self.run("psql", "-XAtc", statement, url or self.url("postgres", "admin")).strip()

    def run(self, program, *arguments):
        done = subprocess.run(
            [self._bin / program, *arguments],
            cwd=self._folder,
            user=self._user,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def _end(self, number):
        self._process.send_signal(number)
        self._process.wait()
