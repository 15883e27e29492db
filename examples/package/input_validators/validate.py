"""n from 1 to 100, and then n numbers of at most 1000 in magnitude."""

import re
import sys

match = re.fullmatch(r"([1-9]\d*)\n(-?\d+(?: -?\d+)*)\n", sys.stdin.read())
if not match:
    sys.exit(43)
items = [int(it) for it in match[2].split()]
is_valid = len(items) == int(match[1]) <= 100 and all(abs(it) <= 1000 for it in items)
sys.exit(42 if is_valid else 43)
