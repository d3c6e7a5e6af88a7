"""Runs a script on one input after another, each time in a fork of this interpreter."""

import gc
import importlib
import os
import sys
import tempfile
import types
from typing import BinaryIO

# Importing these would take longer than a small run does.
USUAL_MODULES = ["bisect", "collections", "functools", "heapq", "itertools", "math"]


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    """Returns only in a child, whose stdin and stdout are then those of one run."""
    for descriptor in (0, 1):
        with tempfile.TemporaryFile() as file:
            os.dup2(file.fileno(), descriptor)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    gc.freeze()
    for length in requests:
        for descriptor in (0, 1):
            os.ftruncate(descriptor, 0)
            os.lseek(descriptor, 0, os.SEEK_SET)
        os.pwrite(0, requests.read(int(length)), 0)
        child = os.fork()
        if child == 0:
            return
        _, status, usage = os.wait4(child, 0)
        if status == 0:
            output = os.pread(1, os.fstat(1).st_size, 0)
            memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
            replies.write(b"%d %d\n%b" % (len(output), memory, output))
        else:
            replies.write(b"failed\n")
        replies.flush()
    os._exit(0)


def main() -> None:
    del sys.argv[0]
    script = sys.argv[0]
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    for name in USUAL_MODULES:
        importlib.import_module(name)
    sys.path[0] = os.path.dirname(script)
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        serve(requests, replies)
    # The child ends as any interpreter does: it waits for threads, and flushes.
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = script
    exec(code, module.__dict__)  # noqa: S102 - running the script is the job


main()
