n = int(input())
values = list(map(int, input().split()))
print(*sorted((values.index(n) + 1, values.index(1) + 1)))
