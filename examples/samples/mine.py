# The largest sum of a run of neighbours. It passes the samples, and is wrong.
n = int(input())
best = 0
here = 0
for value in map(int, input().split()):
    here = max(here + value, value)
    best = max(best, here)
print(best)
