"""A PostgreSQL of the tests' own, on a free port."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

PASSWORD = "correct-horse-battery"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self):
        self._bin = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self.port = free_port()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="vttbridge-postgres-"))
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self.run("initdb", "-N", "-U", "admin", "-A", "password", "--pwfile=password", "data")
        self.start()
        self.sql(f"CREATE ROLE sidecar LOGIN PASSWORD '{PASSWORD}'")
        self.sql("CREATE DATABASE games OWNER sidecar")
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

    @contextmanager
    def frozen(self):
        """Its sockets stay open and say nothing, as when the network between is cut."""
        pids = [self._process.pid, *map(int, self.sql("SELECT pid FROM pg_stat_activity").split())]

        def send(number):
            for pid in pids:
                with suppress(ProcessLookupError):
                    os.kill(pid, number)

        send(signal.SIGSTOP)
        try:
            yield
        finally:
            send(signal.SIGCONT)

    def empty_database(self):
        """Its URL, for an owner who is no superuser. Emptying one is quicker than making one."""
        self.sql("DROP SCHEMA IF EXISTS vttbridge CASCADE", self.url("games"))
        return self.url("games")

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
