n = int(input())
items = [int(it) for it in input().split()]
best = items[0]
for i in range(1, n):
    if items[i] > best:
        best = items[i]
print(best)
