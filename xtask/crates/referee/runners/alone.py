"""Runs a script under `python -S`, which hides every installed package."""

import site
import sys
import types

# Without `site` there is no `exit()`.
site.setquit()
del sys.argv[0]
sys.setrecursionlimit(sys.getrecursionlimit() + 2)
with open(sys.argv[0], "rb") as source:
    code = compile(source.read(), sys.argv[0], "exec")
module = sys.modules["__main__"] = types.ModuleType("__main__")
module.__file__ = sys.argv[0]
exec(code, module.__dict__)  # noqa: S102 - running the script is the job
