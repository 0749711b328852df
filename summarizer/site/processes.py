"""Starts, watches and stops the web server and the worker for `qfsum serve`."""

import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException

from django.conf import settings
from filelock import FileLock, Timeout

from summarizer.errors import InputError, SetupError
from summarizer.home import writable_home
from summarizer.service.queueing import requeue_unfinished

Children = Mapping[str, "subprocess.Popen[bytes]"]

_LOOPBACK = "127.0.0.1"
_GRACE_SECONDS = 10
_START_SECONDS = 120


def exit_on_signals() -> None:
    """Leave through every `finally`. A second signal must not cut that short and orphan a child."""
    names = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def leave(*_: object) -> None:
        for name in names:
            signal.signal(name, signal.SIG_IGN)
        sys.exit(0)

    for name in names:
        signal.signal(name, leave)


def listen(port: int) -> socket.socket:
    """Bound here and handed to the web server, so that a taken port is a plain message."""
    try:
        return socket.create_server((_LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Port {port} cannot be used ({error}). Choose another with --port."
        ) from error


def address(listener: socket.socket) -> str:
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


@contextmanager
def web_and_worker(listener: socket.socket) -> Iterator[Children]:
    """Enters once the web server answers."""
    web = [
        *("gunicorn", "summarizer.site.wsgi", f"--bind=fd://{listener.fileno()}"),
        *("--threads=8", "--log-level=warning", "--no-control-socket", "--graceful-timeout=2"),
    ]
    with ExitStack() as stack:
        if not settings.REDIS_URL:
            stack.enter_context(_embedded_queue())
        children = {
            "web server": stack.enter_context(_child(web, listener.fileno())),
            "worker": stack.enter_context(_child(["summarizer", "worker"])),
        }
        _wait_until_healthy(listener, children)
        yield children


def watch(children: Children) -> None:
    """Runs until a child stops, and then raises."""
    while True:
        _require_running(children)
        time.sleep(0.2)


@contextmanager
def _embedded_queue() -> Iterator[None]:
    """The rows say what is left to do, so the queue starts afresh from them."""
    lock = FileLock(writable_home() / "serve.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise SetupError(f"Another `qfsum serve` is already using {writable_home()}.") from None
    try:
        settings.EMBEDDED_QUEUE.unlink(missing_ok=True)
        requeue_unfinished()
        yield
    finally:
        lock.release()


@contextmanager
def _child(arguments: list[str], *descriptors: int) -> Iterator["subprocess.Popen[bytes]"]:
    # -P: a folder called `summarizer` where the user stands must not be imported.
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        pass_fds=descriptors,
    )
    try:
        yield child
    finally:
        child.terminate()
        try:
            child.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            # Both programs take SIGQUIT as "stop now, and your own children with you".
            child.send_signal(signal.SIGQUIT)
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GRACE_SECONDS)
            child.kill()


def _wait_until_healthy(listener: socket.socket, children: Children) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        _require_running(children)
        connection = HTTPConnection(_LOOPBACK, listener.getsockname()[1], timeout=1)
        with suppress(OSError, HTTPException), closing(connection):
            connection.request("GET", "/healthz")
            if connection.getresponse().status == 200:
                return
        time.sleep(0.1)
    raise SetupError(f"The web server did not answer within {_START_SECONDS} seconds.")


def _require_running(children: Children) -> None:
    for name, child in children.items():
        if child.poll() is not None:
            raise SetupError(
                f"The {name} stopped with status {child.returncode}; see its output above."
            )
