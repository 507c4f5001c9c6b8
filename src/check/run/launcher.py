"""Runs the file that it is given, and prints a marker whenever that file waits for input."""

import _thread
import io
import os
import sys
import time
from types import ModuleType, TracebackType

# Importing typing for this would slow every game down.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


def print_marker() -> None:
    """Tell the checker that the program has started, or that it waits for input."""
    os.write(1, b"\0nimlab\0")


def print_ticks() -> None:
    """Print a tick for each 0.1 s of processor time, for a checker that cannot ask the system."""
    ticks = 0
    try:
        while True:
            time.sleep(0.1)
            while ticks < int(time.process_time() * 10):
                os.write(1, b"\0tick\0")
                ticks += 1
    except OSError:
        # The checker has gone, so nothing else would stop an endless loop.
        os._exit(1)


class Input(io.FileIO):
    """Standard input, which prints the marker before each read."""

    def readinto(self, buffer: "WriteableBuffer") -> int:
        print_marker()
        return super().readinto(buffer)


def show_crash(
    kind: "type[BaseException]", crash: BaseException, frames: "TracebackType | None"
) -> None:
    """Print the traceback that plain python would give, without the frame of this file."""
    program_frames = frames.tb_next if frames else None
    sys.__excepthook__(kind, crash.with_traceback(program_frames), program_frames)


# The program is set up as if Python had been started with its file.
del sys.argv[0]
path = sys.argv[0]
with open(path, "rb") as source:
    code = compile(source.read(), path, "exec")
program = sys.modules["__main__"] = ModuleType("__main__")
program.__file__ = os.path.abspath(path)
sys.path[0] = os.path.dirname(program.__file__)
# An IDE also lets a program import from the top of its project.
sys.path.append(os.getcwd())

sys.stdin = io.TextIOWrapper(io.BufferedReader(Input(0)))
sys.excepthook = show_crash
if "NIMLAB_TICKS" in os.environ:
    _thread.start_new_thread(print_ticks, ())
print_marker()
exec(code, vars(program))  # noqa: S102, as running it is the purpose
