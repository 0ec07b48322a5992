"""Servers forked from a process that has imported them already, since importing is most of the cost of a start.

Each is still a process of its own, with its flags, log, signals and exit status. All have one seed for `hash`, though.
"""

import multiprocessing
import os
import subprocess
import sys

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["crescent_server.main", "crescent_server.runtime.flags"])


def _serve(flags, environment, log):
    from crescent_server.__main__ import main

    with open(log, "ab") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["crescent-server", *flags]
    main()


class ForkedServer:
    """With as much of `subprocess.Popen` as tests use."""

    def __init__(self, flags, environment, log):
        self._process = _context.Process(target=_serve, args=(flags, environment, log), daemon=True)
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("crescent-server", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)
