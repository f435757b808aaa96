"""Runs before a program that uses multiprocessing, so that its thread pools work.

Their locks are files in /dev/shm, which the sandbox keeps closed. A program there cannot fork, so
locks within the process do the same job.
"""

import importlib
import threading
from typing import Any, Optional

native: Any = importlib.import_module("_multiprocessing")
SharedLock = native.SemLock
RECURSIVE = 0


class LocalLock:
    """What multiprocessing.synchronize needs of a SemLock."""

    SEM_VALUE_MAX = SharedLock.SEM_VALUE_MAX
    name = None
    handle = 0

    def __new__(cls, *arguments: Any) -> Any:
        try:
            return SharedLock(*arguments)
        except OSError:
            return super().__new__(cls)

    def __init__(self, kind: int, value: int, maxvalue: int, *_naming: Any) -> None:
        self.kind, self.maxvalue = kind, maxvalue
        self.value, self.held, self.owner = value, 0, 0
        self.changed = threading.Condition()

    def acquire(self, block: bool = True, timeout: Optional[float] = None) -> bool:
        with self.changed:
            if self.kind != RECURSIVE or not self._is_mine():
                if not self.changed.wait_for(lambda: self.value > 0, timeout if block else 0):
                    return False
                self.value -= 1
            self.held += 1
            self.owner = threading.get_ident()
            return True

    def release(self) -> None:
        with self.changed:
            if self.kind == RECURSIVE and not self._is_mine():
                raise AssertionError("attempt to release recursive lock not owned by thread")
            if self.value >= self.maxvalue:
                raise ValueError("semaphore or lock released too many times")
            self.held -= 1
            if self.kind != RECURSIVE or self.held == 0:
                self.value += 1
                self.changed.notify()

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_error: Any) -> None:
        self.release()

    def _count(self) -> int:
        return self.held

    def _is_mine(self) -> bool:
        return self.held > 0 and self.owner == threading.get_ident()

    def _get_value(self) -> int:
        return self.value

    def _is_zero(self) -> bool:
        return self.value == 0

    def _after_fork(self) -> None:
        self.held = 0


native.SemLock = LocalLock
