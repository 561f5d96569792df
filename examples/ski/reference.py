"""The longest ski run, as the statement defines it."""

from functools import cache


def longest_run(height: dict[tuple[int, int], int]) -> int:
    @cache
    def run_from(row: int, col: int) -> int:
        sides = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
        lower = [side for side in sides if side in height and height[side] < height[row, col]]
        return 1 + max((run_from(*side) for side in lower), default=0)

    return max(run_from(*cell) for cell in height)


for _ in range(int(input())):
    rows, _ = map(int, input().split())
    lines = [map(int, input().split()) for _ in range(rows)]
    print(longest_run({(r, c): h for r, line in enumerate(lines) for c, h in enumerate(line)}))
