"""A pathfinder for the tests. They put a list of `habits` and faults before it."""
import heapq

rows, cols = map(int, input().split())
grid = {(r, c): float(w) for r in range(rows) for c, w in enumerate(input().split())}


def search(start, goal):
    queue, settled = [(0, [start])], set()
    while queue:
        cost, path = heapq.heappop(queue)
        r, c = at = path[-1]
        if at == goal:
            return path
        if at in settled:
            continue
        settled.add(at)
        steps = [((r + d, c), 1) for d in (-1, 1)] + [((r, c + d), 1) for d in (-1, 1)]
        if "diagonal" in habits:
            steps += [((r + d, c + e), 2**0.5) for d in (-1, 1) for e in (-1, 1)]
        for to, length in steps:
            if grid.get(to):
                price = 1 if "unweighted" in habits else grid[to]
                heapq.heappush(queue, (cost + length * price, path + [to]))
    return []


def turns(path):
    bends = lambda a, b, c: (b[0] - a[0], b[1] - a[1]) != (c[0] - b[0], c[1] - b[1])
    return [at for i, at in enumerate(path) if i in (0, len(path) - 1) or bends(*path[i - 1 : i + 2])]


for _ in range(int(input())):
    word, r, c, *rest = input().split()
    at = int(r), int(c)
    if word == "set":
        if "stale" not in habits:
            grid[at] = float(rest[0])
        continue
    path = search(at, tuple(map(int, rest)))
    if "turns" in habits:
        path = turns(path)
    if "no-empty-trip" in habits and len(path) == 1:
        path = []
    print(" ".join(f"{r} {c}" for r, c in path) or "none")
