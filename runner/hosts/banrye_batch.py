"""Many cases for one request. `snapshot.h` has the layout of the file that holds them."""

from __future__ import annotations

import os
import struct
from collections.abc import Callable
from time import monotonic

BATCH_FD = 197
MAX_CASES = 64
HEADER = struct.Struct(f"{2 + 3 * MAX_CASES}I")
# A batch ends after this long, so that a slow program's results are not held back.
BATCH_SECONDS = 0.02
MAX_OUTPUT_BYTES = 1 << 20

# Runs the program on an input. If it passes, returns where its output ends.
Case = Callable[[bytes], "int | None"]


def run_batch(case: Case) -> None:
    """Stops at the first case that does not pass."""
    count, _, *words = HEADER.unpack(os.pread(BATCH_FD, HEADER.size, 0))
    inputs = os.pread(BATCH_FD, sum(words[:count]), HEADER.size)
    start = done = 0
    began = last = monotonic()
    while done < count and last - began < BATCH_SECONDS:
        length = words[done]
        end = case(inputs[start : start + length])
        if end is None or end > MAX_OUTPUT_BYTES:
            break
        now = monotonic()
        words[MAX_CASES + done] = end
        words[2 * MAX_CASES + done] = int(1e6 * (now - last))
        start, done, last = start + length, done + 1, now
    os.pwrite(BATCH_FD, HEADER.pack(count, done, *words), 0)


def run_from_memory(passes: Callable[[bytes], bool], stdout: int) -> None:
    """For a program that cannot tell its input from a file, and only adds to its output."""
    run_batch(lambda given: os.lseek(stdout, 0, os.SEEK_CUR) if passes(given) else None)


def run_from_files(passes: Callable[[], bool], stdin: int, stdout: int) -> None:
    """Each case has both files to itself: opening /dev/stdout would truncate earlier outputs."""
    outputs = bytearray()

    def case(given: bytes) -> int | None:
        os.pwrite(stdin, given, 0)
        os.ftruncate(stdin, len(given))
        os.lseek(stdin, 0, os.SEEK_SET)
        if not passes() or (printed := os.lseek(stdout, 0, os.SEEK_END)) > MAX_OUTPUT_BYTES:
            return None
        outputs.extend(os.pread(stdout, printed, 0))
        os.ftruncate(stdout, 0)
        os.lseek(stdout, 0, os.SEEK_SET)
        return len(outputs)

    run_batch(case)
    os.pwrite(stdout, outputs, 0)
