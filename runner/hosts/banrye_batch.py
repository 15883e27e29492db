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


def run_batch(passes: Callable[[], bool], stdin: int, stdout: int) -> None:
    """Stops at the first case that does not pass, and leaves the outputs in a row."""
    count, _, *words = HEADER.unpack(os.pread(BATCH_FD, HEADER.size, 0))
    inputs = os.pread(BATCH_FD, sum(words[:count]), HEADER.size)
    outputs = bytearray()
    start = done = 0
    began = last = monotonic()
    while done < count and last - began < BATCH_SECONDS:
        length = words[done]
        os.pwrite(stdin, inputs[start : start + length], 0)
        os.ftruncate(stdin, length)
        os.lseek(stdin, 0, os.SEEK_SET)
        if not passes() or (printed := os.lseek(stdout, 0, os.SEEK_END)) > MAX_OUTPUT_BYTES:
            break
        # A program that opens /dev/stdout would truncate what the cases before it have printed.
        outputs += os.pread(stdout, printed, 0)
        os.ftruncate(stdout, 0)
        os.lseek(stdout, 0, os.SEEK_SET)
        now = monotonic()
        words[MAX_CASES + done] = len(outputs)
        words[2 * MAX_CASES + done] = int(1e6 * (now - last))
        start, done, last = start + length, done + 1, now
    os.pwrite(stdout, outputs, 0)
    os.pwrite(BATCH_FD, HEADER.pack(count, done, *words), 0)
