"""A right attempt at 7576, to serve as a reference."""

width, height = map(int, input().split())
days = [[int(cell) - 1 for cell in input().split()] for _ in range(height)]
UNRIPE = -1
ripe = [(r, c) for r in range(height) for c in range(width) if days[r][c] == 0]
for row, column in ripe:
    for down, right in (1, 0), (-1, 0), (0, 1), (0, -1):
        r, c = row + down, column + right
        if 0 <= r < height and 0 <= c < width and days[r][c] == UNRIPE:
            days[r][c] = days[row][column] + 1
            ripe.append((r, c))
print(-1 if any(UNRIPE in row for row in days) else max(0, *map(max, days)))
