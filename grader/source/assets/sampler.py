"""Runs the script in the file that schema.h names, and samples it; see profile.h."""

import os
import sys
import threading
import time
import traceback
from types import FrameType

SCRIPT = ".grader-edit"


def line_of(frame: FrameType) -> int:
    """The jump that ends a loop's round may have no line, and takes that of the code before it."""
    return frame.f_lineno or max(line or 0 for start, _, line in frame.f_code.co_lines()
                                 if start <= frame.f_lasti)


def sample() -> None:
    last = time.process_time()
    while True:
        time.sleep(0.003)
        # One long call into a library holds this thread up, and so weighs more.
        now = time.process_time()
        weight, last = int(10000 * (now - last)), now
        stacks = [[line_of(frame) for frame, _ in traceback.walk_stack(top)
                   if frame.f_code.co_filename == SCRIPT]
                  for thread, top in sys._current_frames().items()
                  if thread != threading.get_ident()]
        lines = dict.fromkeys(max(stacks, key=len, default=[]))
        os.write(2, ("\036at %d %s\n" % (weight, " ".join(map(str, lines)))).encode())


with open(SCRIPT, encoding="utf-8") as file:
    code = compile(file.read(), SCRIPT, "exec")
sys.setswitchinterval(0.001)
threading.Thread(target=sample, daemon=True).start()
exec(code, {"__name__": "__main__", "__file__": __file__})
