n = int(input())
values = list(map(int, input().split()))
print(*max((at, at + 1) for at in range(1, n) if values[at - 1] > values[at]))
