"""Black's fouls, so that the referee takes neither player's word for them."""

from itertools import count

SIDE = 15
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

Point = tuple[int, int]
Points = frozenset[Point]


def row_through(own: Points, point: Point, direction: Point) -> Points:
    """The unbroken row that a stone at `point` is part of."""
    row = {point}
    for way in (1, -1):
        for step in count(way, way):
            near = (point[0] + direction[0] * step, point[1] + direction[1] * step)
            if near not in own:
                break
            row.add(near)
    return frozenset(row)


def extensions(black: Points, white: Points, point: Point, direction: Point) -> dict[Point, Points]:
    """By each empty point nearby on the line: the row through `point` with a stone there too."""
    near = ((point[0] + direction[0] * step, point[1] + direction[1] * step)
            for step in range(-4, 5))
    return {each: row_through(black | {each}, point, direction) for each in near
            if 0 <= min(each) and max(each) < SIDE and each not in black and each not in white}


def fours(black: Points, white: Points, point: Point, direction: Point) -> list[Points]:
    """The four stones of each way to five. A straight four is listed twice."""
    return [row - {each} for each, row in extensions(black, white, point, direction).items()
            if len(row) == 5]


def is_three(black: Points, white: Points, point: Point, direction: Point) -> bool:
    return not fours(black, white, point, direction) and any(
        fours(black | {each}, white, point, direction) == [row, row]
        and not makes_five(black, each) and not is_foul(black, white, each)
        for each, row in extensions(black, white, point, direction).items() if len(row) == 4)


def makes_five(black: Points, point: Point) -> bool:
    return any(len(row_through(black, point, direction)) == 5 for direction in DIRECTIONS)


def is_foul(black: Points, white: Points, point: Point) -> bool:
    black |= {point}
    return not makes_five(black, point) and (
        any(len(row_through(black, point, direction)) > 5 for direction in DIRECTIONS)
        or sum(len(set(fours(black, white, point, direction))) for direction in DIRECTIONS) > 1
        or sum(is_three(black, white, point, direction) for direction in DIRECTIONS) > 1)
