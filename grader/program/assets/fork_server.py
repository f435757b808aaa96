"""The warm server for Python: fork_server.py SCRIPT.

It compiles the script and imports the standard modules that the script names, then forks for
every case. A child ends as the interpreter would, but without taking the interpreter apart.
"""

import _operator  # noqa: F401 (trace_runtime.py would load it for every case)
import atexit
import gc
import os
import struct
import sys

REQUESTS, REPLIES = 3, 4
LONGEST_REQUEST = 4096
LENGTH_BYTES = 4
# Importing these has no effect that a program could tell from importing them later.
PRELOADABLE = {
    "array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum", "fractions",
    "functools", "heapq", "io", "itertools", "json", "math", "operator", "pprint", "queue",
    "random", "re", "string", "threading", "time", "typing",
}
Module = type(sys)


def exit_status(request: SystemExit) -> int:
    if request.code is None:
        return 0
    if isinstance(request.code, int):
        return request.code & 0xFF
    print(request.code, file=sys.stderr)
    return 1


def execute(script: str, code: object) -> int:
    """Runs the script as a new __main__ and returns its exit status."""
    main = sys.modules["__main__"] = Module("__main__")
    vars(main).update(__file__=script, __builtins__=sys.modules["builtins"], __cached__=None)
    try:
        exec(code, vars(main))  # type: ignore[arg-type]
    except SystemExit as request:
        return exit_status(request)
    except BaseException as error:
        inner = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(inner), inner)
        return 1
    return 0


def flush(*streams: object) -> None:
    for stream in streams:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()  # type: ignore[attr-defined]


def shut_down(modules_before: int) -> None:
    """The visible steps of the interpreter's own shutdown, in its order."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush(sys.stdout, sys.stderr)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    if sys.implementation.name == "cpython":
        # Dropping the program's objects flushes the files that it left open.
        while len(sys.modules) > modules_before:
            sys.modules.popitem()
        sys.modules.pop("__main__", None)
        gc.collect()
    flush(sys.stdout, sys.stderr)


def run_case(script: str, code: object, request: bytes) -> None:
    status = 120  # Python's own status for a failed shutdown.
    try:
        os.close(REQUESTS)
        os.close(REPLIES)
        sys.argv = [script]
        if len(request) > LENGTH_BYTES:
            sys.argv += os.fsdecode(request[LENGTH_BYTES:-1]).split("\0")
        modules_before = len(sys.modules)
        outcome = execute(script, code)
        shut_down(modules_before)
        status = outcome
    finally:
        os._exit(status)


def own_modules() -> "set[str]":
    """The user's modules, which may hide standard ones and must run anew for each case."""
    folders = [sys.path[0], *os.environ.get("PYTHONPATH", "").split(":")]
    return {name.partition(".")[0] for folder in folders if folder for name in os.listdir(folder)}


def serve(script: str) -> None:
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    sys.path[0] = os.path.dirname(script)
    for name in sorted(PRELOADABLE.intersection(code.co_names) - own_modules()):
        __import__(name)
    gc.collect()
    if hasattr(gc, "freeze"):
        gc.freeze()  # A child's collections then leave the shared pages alone.

    pack = struct.Struct("qqq").pack
    os.write(REPLIES, pack(0, 0, 0))
    while request := os.read(REQUESTS, LONGEST_REQUEST):
        child = os.fork()
        if child == 0:
            run_case(script, code, request)
        _, status, usage = os.wait4(child, 0)
        seconds = usage.ru_utime + usage.ru_stime
        os.write(REPLIES, pack(status, int(seconds * 1e6), usage.ru_maxrss))


if __name__ == "__main__":
    # The server's globals must outlive its place as __main__.
    sys.modules["grader_fork_server"] = sys.modules["__main__"]
    serve(sys.argv[1])
