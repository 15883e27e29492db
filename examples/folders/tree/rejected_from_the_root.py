n = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)


def farthest(start: int) -> tuple[int, int]:
    distance = {start: 0}
    queue = [start]
    for vertex in queue:
        for other in neighbours[vertex]:
            if other not in distance:
                distance[other] = distance[vertex] + 1
                queue.append(other)
    return queue[-1], distance[queue[-1]]


print(farthest(1)[1])
