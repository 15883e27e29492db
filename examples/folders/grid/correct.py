rows, _ = map(int, input().split())
cells = [(row, col) for row in range(rows) for col, cell in enumerate(input()) if cell == "#"]
land = set(cells)
islands = 0
for cell in cells:
    islands += cell in land
    shore = [cell]
    for row, col in shore:
        if (row, col) in land:
            land.remove((row, col))
            shore += [(row + 1, col), (row, col + 1), (row, col - 1), (row - 1, col)]
print(islands)
