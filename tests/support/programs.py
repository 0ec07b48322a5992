"""Real programs for tests and benchmarks, on loopback."""

import asyncio
import itertools
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from tests.support.forking import ForkedServer

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
# Tests must not depend on the settings of whoever runs them.
_PERSONAL = ("CRESCENT_", "LC_", "NO_COLOR", "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE")
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith(_PERSONAL)}
ENVIRONMENT |= {"LANG": "C.UTF-8"}
# Shuffled, or two runs on one machine fall into step and choose the same port before either has bound it.
_ports = itertools.cycle(random.SystemRandom().sample(range(2000), 2000))
may_be_used = True  # programs other than Python
forks_servers = False  # tests do, and benchmarks do not
AS_OPERATORS_DO = (sys.executable, "-m", "crescent_server")


def lacking(reason):
    """Skips the test. In CI nothing may be missing, so there it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need(program):
    if not may_be_used:
        pytest.skip(f"--quick uses no {program}")
    if path := shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin:{BIN.parent}/tools/bin"):
        return path
    lacking(f"{program} is not installed")


def free_port():
    """Below the range for outgoing connections, so that a restart finds it still free. Each worker has its own.

    Browsers refuse some ports, of which 10080 is the highest.
    """
    first = 10_100 + 2000 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw10")[2:]) % 11)
    while True:
        port = first + next(_ports)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


async def counts_turn_by_turn(growing, until):
    """Each length that it has at some turn of the event loop."""
    counts = [len(growing)]
    while counts[-1] != until:
        await asyncio.sleep(0)
        if len(growing) != counts[-1]:
            counts.append(len(growing))
    return counts


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (value := condition()):
            await asyncio.sleep(0.03)
    assert not asyncio.iscoroutine(value), "the condition must be a plain function"
    return value


def http_get(url, **headers):
    """The status, headers and body; status 0 if nothing answers."""
    request = urllib.request.Request(url, headers={name.replace("_", "-"): value for name, value in headers.items()})
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=5) as response:
            return response.status, response.headers, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.headers, error.read()
    except OSError:
        return 0, {}, b""


class Program:
    def __init__(self, command, port, log):
        self.command, self.port, self.log = [str(word) for word in command], port, Path(log)
        self.address, self.url = f"127.0.0.1:{port}", f"http://127.0.0.1:{port}"
        self.process = None

    def is_up(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _launch(self):
        with self.log.open("ab") as log:
            return subprocess.Popen(self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=ENVIRONMENT)

    def start(self):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        self.log.touch()
        self.process = self._launch()
        deadline = time.monotonic() + 60
        while not self.is_up():
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.02)
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def terminate(self):
        self.process.terminate()
        return self.process.wait(10)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    async def restart(self, after=0):
        self.kill()
        await asyncio.sleep(after)
        await asyncio.to_thread(self.start)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class Redis(Program):
    def __init__(self, folder, program="redis-server", durable=True):
        port, folder = free_port(), Path(folder)
        keeping = ["--appendonly", "yes", "--appendfsync", "always"] if durable else ["--appendonly", "no"]
        command = [need(program), "--bind", "127.0.0.1", "--port", port, "--dir", folder, "--save", "", *keeping]
        super().__init__(command, port, folder / "redis.log")
        self.url = f"redis://127.0.0.1:{port}/0"

    def call(self, *words):
        with socket.create_connection(("127.0.0.1", self.port), timeout=10) as line:
            line.sendall(" ".join(words).encode() + b"\r\n")
            return line.recv(65_536).decode()

    def is_up(self):
        return super().is_up() and self.call("PING").startswith("+PONG")


class Server(Program):
    def __init__(self, folder, redis=None, *flags, launcher=None, is_old=False):
        """With a `launcher`, it is never forked. An old release judges no runs, and has no flag for that."""
        port, self.redis, self._is_forked = free_port(), redis, forks_servers and not launcher
        self.store_flags = ["--data", str(Path(folder, "data")), *(["--redis", redis.url] if redis else [])]
        # Tests play at a program's speed, so those of fair play must ask for runs to be judged.
        usual = ["--pool-size", "0", *([] if is_old else ["--trust-runs", "true"])]
        command = [*(launcher or AS_OPERATORS_DO), "--port", port, *self.store_flags, *usual, *flags]
        super().__init__(command, port, Path(folder, f"server-{port}.log"))

    def _launch(self):
        if self._is_forked:
            return ForkedServer(self.command[len(AS_OPERATORS_DO) :], ENVIRONMENT, self.log)
        return super()._launch()

    def health(self):
        return http_get(f"{self.url}/healthz")[0]


class Nginx(Program):
    """With the project's own configuration, pointed at these nodes."""

    def __init__(self, folder, nodes):
        port, folder = free_port(), Path(folder)
        text = (ROOT / "deploy" / "nginx.conf").read_text().replace("listen 8765", f"listen 127.0.0.1:{port}")
        for number, node in enumerate(nodes, 1):
            text = text.replace(f"node{number}:8765", node.address)
        paths = "".join(
            f"{kind}_temp_path {folder}/nginx-{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(text.replace("http {", "http {" + paths))
        flags = [
            "-c",
            folder / "nginx.conf",
            "-e",
            "stderr",
            "-g",
            f"daemon off; master_process off; pid {folder}/nginx.pid;",
        ]
        super().__init__([need("nginx"), *flags], port, folder / "nginx.log")


def run(program, *arguments, home=None, input=None, **variables):
    environment = ENVIRONMENT | ({"CRESCENT_HOME": str(home)} if home else {}) | variables
    command = [BIN / program, *map(str, arguments)]
    done = subprocess.run(command, env=environment, input=input or "", capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    return done


class PlainClient:
    """`crescent` on pipes."""

    def __init__(self, home, *arguments, program=BIN / "crescent", **variables):
        home.mkdir(exist_ok=True)
        self._output = home / f"output-{os.urandom(4).hex()}"
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [program, *map(str, arguments)],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                text=True,
                env=ENVIRONMENT | {"CRESCENT_HOME": str(home)} | variables,
            )

    @property
    def text(self):
        return self._output.read_text()

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    async def see(self, pattern, seconds=60):
        try:
            return await eventually(lambda: re.search(pattern, self.text), seconds)
        except TimeoutError:
            pytest.fail(f"{pattern!r} never came:\n{self.text[-3000:]}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.text, self.text
