"""A right barn solver of the usual kind, as the slow runtime of the speed benchmark."""

rows, cols, k = map(int, input().split())
field = [list(input()) for _ in range(rows)]


def paths(row: int, col: int, cells: int) -> int:
    if not (0 <= row < rows and 0 <= col < cols) or field[row][col] != ".":
        return 0
    if (row, col) == (0, cols - 1) or cells == k:
        return int((row, col, cells) == (0, cols - 1, k))
    field[row][col] = "x"
    sides = ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1))
    total = sum(paths(*side, cells + 1) for side in sides)
    field[row][col] = "."
    return total


print(paths(rows - 1, 0, 1))
