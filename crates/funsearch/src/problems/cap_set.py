import itertools


def solve(n):
    """Takes the points in order of rank, skipping any that would complete a line."""

    def rank(point):
        return sum(point)

    cap, blocked = [], set()
    for point in sorted(itertools.product(range(3), repeat=n), key=rank):
        if point not in blocked:
            for other in cap:
                blocked.add(tuple(-(a + b) % 3 for a, b in zip(point, other)))
            cap.append(point)
    return cap
