"""Runs a script, and logs its stack and its memory as it uses CPU time."""

import faulthandler
import os
import resource
import signal
import sys
import threading
import time
import types

SECONDS_APART = 0.004


def log_memory(log: int) -> None:
    unit = 1024 if sys.platform == "darwin" else 1
    while True:
        kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // unit
        os.write(log, b"\nMemory %d\n" % kilobytes)
        time.sleep(SECONDS_APART)


def main() -> None:
    del sys.argv[0]
    script = sys.argv[0]
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    log = os.open("judgemessage.txt", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    threading.Thread(target=log_memory, args=(log,), daemon=True).start()
    # A handler in Python runs only at calls and loop ends, and would blame those lines.
    faulthandler.register(signal.SIGPROF, log, all_threads=False)
    signal.setitimer(signal.ITIMER_PROF, SECONDS_APART, SECONDS_APART)
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = script
    exec(code, module.__dict__)  # noqa: S102 - running the script is the job


main()
