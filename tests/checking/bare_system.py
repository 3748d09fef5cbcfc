"""Runs the commands listed on standard input as on a referee's system, and prints what they give.

That system has none of our compiled modules, no solver, and nothing that only POSIX provides.
"""

import io
import json
import os
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout

MODULES = """verifier._kernel verifier._native_checker ortools pysat
    fcntl grp pty pwd readline resource syslog termios tty"""
SIGNALS_OF_WINDOWS = ("SIGABRT", "SIGFPE", "SIGILL", "SIGINT", "SIGSEGV", "SIGTERM")
OF_SIGNAL = "alarm getitimer setitimer ITIMER_REAL pause pthread_kill pthread_sigmask"
OF_OS = "fork killpg setsid getpgid getuid geteuid sched_getaffinity sysconf pread statvfs"

sys.modules.update(dict.fromkeys(MODULES.split()))
others = [name for name in signal.Signals.__members__ if name not in SIGNALS_OF_WINDOWS]
for module, names in ((signal, others + OF_SIGNAL.split()), (os, OF_OS.split())):
    for name in names:
        vars(module).pop(name, None)

from verifier.cli import process, run  # noqa: E402

process.take_over()
for command in json.load(sys.stdin):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = run(command)
    print(json.dumps([code, out.getvalue(), err.getvalue()]), flush=True)
