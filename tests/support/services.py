"""Real PostgreSQL and Redis from conda-forge, in a temporary folder and on loopback ports."""

import asyncio
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import rattler

PACKAGES = ["postgresql", "redis-server"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.05)
    return result


class Services:
    """The addresses are known at once; the servers start only when a test needs them."""

    def __init__(self):
        self._password = secrets.token_hex(8)
        self._postgres_port, self._redis_port = free_port(), free_port()
        self.redis_url = f"redis://:{self._password}@127.0.0.1:{self._redis_port}/0"
        # PostgreSQL refuses to run as root.
        nobody = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        self._as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid} if nobody else {}

    def database_url(self, name="postgres"):
        return f"postgresql://qfsum:{self._password}@127.0.0.1:{self._postgres_port}/{name}"

    def create_database(self, name):
        self._run("psql", self.database_url(), "-c", f"CREATE DATABASE {name}")
        return self.database_url(name)

    @contextmanager
    def running(self):
        with ExitStack() as stack:
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="qfsum-")))
            asyncio.run(self._install())
            if self._as_user:
                shutil.chown(self._folder, **self._as_user)
            (self._folder / "password").write_text(self._password)
            self._run(
                "initdb",
                "data",
                "-U",
                "qfsum",
                "--pwfile=password",
                "--auth=scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync",
            )
            stack.enter_context(
                self._server(
                    "postgres",
                    "-D",
                    "data",
                    "-h",
                    "127.0.0.1",
                    "-p",
                    self._postgres_port,
                    "-k",
                    "",
                    "-F",
                )
            )
            stack.enter_context(
                self._server(
                    "redis-server",
                    "--bind",
                    "127.0.0.1",
                    "--port",
                    self._redis_port,
                    "--requirepass",
                    self._password,
                    "--save",
                    "",
                )
            )
            wait_for(lambda: self._answers("pg_isready", "-d", self.database_url()), "PostgreSQL")
            wait_for(
                lambda: self._answers(
                    "redis-cli", "-p", self._redis_port, "-a", self._password, "ping"
                ),
                "Redis",
            )
            yield self

    async def _install(self):
        records = await rattler.solve(
            ["conda-forge"], PACKAGES, virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(records, self._folder / "programs", show_progress=False)

    def _command(self, program, *arguments):
        return [self._folder / "programs" / "bin" / program, *map(str, arguments)]

    def _run(self, *command, check=True):
        result = subprocess.run(
            self._command(*command),
            cwd=self._folder,
            capture_output=True,
            text=True,
            **self._as_user,
        )
        assert not (check and result.returncode), result.stderr
        return result

    def _answers(self, *command):
        return self._run(*command, check=False).returncode == 0

    @contextmanager
    def _server(self, *command):
        with (self._folder / f"{command[0]}.log").open("w") as log:
            server = subprocess.Popen(
                self._command(*command), cwd=self._folder, stdout=log, stderr=log, **self._as_user
            )
        try:
            yield
        finally:
            server.send_signal(signal.SIGINT)
            server.wait(60)
