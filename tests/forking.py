"""Starts our program in a third of the time, by forking a process that has imported its libraries already.

Each is a process of its own, which reads its settings and imports all of our code afresh.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import threading
from multiprocessing import connection

from django.conf import settings

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.forking", "tests.libraries"])
_asking = threading.Lock()  # a process's status can be read only once, and starting one reads those of all the others


class Forked:
    """What we use of `subprocess.Popen`, for `python SCRIPT …` or `python -c CODE`. Its output is added to files."""

    def __init__(self, command, env, cwd, stdout, stderr):
        self.args, outputs = command, (stdout.name, stderr.name)
        self._process = _context.Process(target=_become, args=(command[1:], env, cwd, outputs))
        with _asking:
            self._process.start()
        self.pid = self._process.pid

    def poll(self):
        with _asking:
            return self._process.exitcode

    def wait(self, timeout=None):
        if not connection.wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def _become(arguments, env, cwd, outputs):
    assert not settings.configured and "league" not in sys.modules, "tests/libraries.py has imported too much"
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    multiprocessing.set_start_method(None, force=True)
    sys.argv = arguments
    if arguments[0] == "-c":
        exec(arguments[1], {"__name__": "__main__"})
    else:
        runpy.run_path(arguments[0], run_name="__main__")
