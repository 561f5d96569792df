"""Prints the number of paths in a maze file, by Graphillion with the edges in row order."""

import sys
from pathlib import Path

from graphillion import GraphSet


def count_paths(side: int, cells: list[int]) -> int:
    edges: list[tuple[int, int]] = []
    for cell in range(side * side):
        right = [cell + 1] if (cell + 1) % side else []
        below = [cell + side] if cell + side < side * side else []
        edges += [(cell, other) for other in right + below if -1 not in (cells[cell], cells[other])]
    GraphSet.set_universe(edges, traversal="as-is")
    return GraphSet.paths(cells.index(1), cells.index(-2)).len()


if __name__ == "__main__":
    numbers: list[int] = [int(token) for token in Path(sys.argv[1]).read_text().split()]
    print(count_paths(numbers[0], numbers[1:]))
