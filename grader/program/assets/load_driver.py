"""Starts a problem's driver, and imports the student's modules without their leftovers.

A student's module runs statement by statement, with no input and with its output thrown away.
driver.cpp adds the call to run_driver.
"""

import _ast
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

TYPE_CHECKING = False  # Importing typing or ast would cost more than most cases do.
if TYPE_CHECKING:
    from typing import Any, Callable

ESSENTIAL = (_ast.Import, _ast.ImportFrom, _ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)
MOST_READS = 50
Module = type(sys)


class NoInput(BaseException):
    """Ends a leftover that reads. `except Exception` does not catch it."""


def abandon(frame: object, event: str, argument: object) -> "Any":
    if event == "line":
        raise NoInput
    return abandon


class Silence:
    """Hides the standard streams, even from open(0), while it is entered."""

    def __init__(self) -> None:
        self.depth = self.reads = 0
        self.streams: "dict[str, Any]" = {}

    def __enter__(self) -> None:
        self.depth += 1
        if self.depth > 1:
            return
        self.streams = {name: getattr(sys, name) for name in ("stdin", "stdout")}
        self.descriptors = [os.dup(0), os.dup(1)]
        self.nothing = open(os.devnull, "r+")
        for number in 0, 1:
            os.dup2(self.nothing.fileno(), number)
        for name in self.streams:
            setattr(sys, name, StandIn(name))

    def __exit__(self, *_: object) -> None:
        self.depth -= 1
        if self.depth > 0:
            return
        sys.settrace(None)
        # Dropping a stream of the student's may close its descriptor, so that comes first.
        vars(sys).update(self.streams)
        for number, saved in enumerate(self.descriptors):
            os.dup2(saved, number)
            os.close(saved)

    def refuse_read(self, reader: "Any") -> None:
        self.reads += 1
        # It retries whatever is raised, so the handler itself is made to fail.
        if self.reads > MOST_READS:
            sys.settrace(lambda *_: None)
            reader.f_trace = abandon
        raise NoInput


SILENCE = Silence()


class StandIn:
    """A stream that becomes the real one later, so that `input = sys.stdin.readline` works."""

    def __init__(self, name: str, binary: bool = False) -> None:
        self._name, self._binary = name, binary

    def _stream(self) -> "Any":
        stream = SILENCE.nothing if SILENCE.depth else SILENCE.streams[self._name]
        return stream.buffer if self._binary else stream

    def _method(self, name: str) -> "Callable[..., Any]":
        reads = name in ("read", "read1", "readline", "readlines", "readinto", "__next__")

        def call(*arguments: object, **options: object) -> "Any":
            if reads and SILENCE.depth:
                SILENCE.refuse_read(sys._getframe(1))
            return getattr(self._stream(), name)(*arguments, **options)
        return call

    def __getattr__(self, name: str) -> "Any":
        if name == "buffer":
            return self.detach()
        value = getattr(self._stream(), name)
        return self._method(name) if callable(value) else value

    def __iter__(self) -> "StandIn":
        return self

    def __next__(self) -> "Any":
        return self._method("__next__")()

    def fileno(self) -> int:
        return 0 if self._name == "stdin" else 1

    def detach(self) -> "StandIn":
        return StandIn(self._name, binary=True)

    def close(self) -> None:
        pass


def is_own_test(statement: _ast.stmt) -> bool:
    """These are not run at all, since they may take long."""
    if isinstance(statement, _ast.Expr) and isinstance(statement.value, _ast.Call):
        return getattr(statement.value.func, "id", "") == "print"
    return isinstance(statement, _ast.Assert)


class ForgivingLoader(SourceFileLoader):
    def exec_module(self, module: "Any") -> None:
        tree: "Any" = compile(self.get_data(self.path), self.path, "exec", _ast.PyCF_ONLY_AST)
        statements = tree.body
        futures = [each for each in statements if getattr(each, "module", "") == "__future__"]
        with SILENCE:
            for statement in statements:
                if is_own_test(statement):
                    continue
                tree.body = [*futures, statement]
                try:
                    exec(compile(tree, self.path, "exec"), vars(module))
                except BaseException:
                    if isinstance(statement, ESSENTIAL):
                        raise


class StudentFinder:
    def __init__(self, files: "list[str]") -> None:
        self.files = files

    def find_spec(self, name: str, path: "Any", target: "Any" = None) -> "ModuleSpec | None":
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin in self.files:
            spec.loader = ForgivingLoader(name, str(spec.origin))
        return spec


def without_own_frames(trace: "Any") -> "Any":
    kept = []
    while trace:
        if not trace.tb_frame.f_code.co_filename.startswith((__file__, "<frozen importlib")):
            kept.append(trace)
        trace = trace.tb_next
    for outer in reversed(kept):
        outer.tb_next, trace = trace, outer
    return trace


def run_driver(driver: str, *student_files: str) -> None:
    folder = sys.path[0]
    finders: "list[Any]" = sys.meta_path
    finders.insert(finders.index(PathFinder),
                   StudentFinder([os.path.join(folder, name) for name in student_files]))
    sys.argv[0] = os.path.join(folder, driver)
    sys.modules["grader_load_driver"] = sys.modules["__main__"]
    main = sys.modules["__main__"] = Module("__main__")
    main.__file__ = sys.argv[0]
    try:
        with open(sys.argv[0], "rb") as source:
            code = compile(source.read(), sys.argv[0], "exec")
        exec(code, vars(main))
    except Exception as error:
        trace = without_own_frames(error.__traceback__)
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)
