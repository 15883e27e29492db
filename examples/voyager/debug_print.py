import sys

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def lifetime(grid: list[str], probe: tuple[int, int], heading: int) -> float:
    row, col = probe
    seconds = arrivals = 0
    while True:
        row, col = row + STEPS[heading][0], col + STEPS[heading][1]
        seconds += 1
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])) or grid[row][col] == "C":
            return seconds
        if (row, col) == probe:
            print(arrivals)
            arrivals += 1
            if arrivals > 3:
                return float("inf")
        if grid[row][col] == "/":
            heading ^= 1
        elif grid[row][col] == "\\":
            heading = 3 - heading


_, _, *rows, probe_row, probe_col = sys.stdin.read().split()
times = [lifetime(rows, (int(probe_row) - 1, int(probe_col) - 1), first) for first in range(4)]
longest = max(times)
print("URDL"[times.index(longest)])
print("Voyager" if longest == float("inf") else longest)
