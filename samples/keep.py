"""Writes keep.obj, the sample castle, next to this script.

Lengths are in metres. X runs east, Y up and Z south. Every piece is a closed solid,
wound counter-clockwise seen from outside. The default camera stands in the south-east,
so tall things are in the north and west.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

Point = tuple[float, float, float]
Range = tuple[float, float]

BEDROCK = -4.6
GORGE = -3.6
TERRACE = 2.0
FIRST_FLOOR = 4.0
SECOND_FLOOR = 8.0
SLAB = 0.4  # The thickness of a floor.
PARAPET = 0.8  # Too high for a walker to step on.
RISER = 0.25
MERLON_SPACING = 1.7
ARCH_SEGMENTS = 6


class Line(NamedTuple):
    """Where a wall stands: the axis that it runs along, and its range on the other."""

    axis: Literal["x", "z"]
    across: Range


class Opening(NamedTuple):
    """A hole in a wall, with a round arch that reaches up to `crown`."""

    middle: float
    width: float
    sill: float
    crown: float


class Model:
    """The text of an OBJ file, built up solid by solid."""

    def __init__(self) -> None:
        self.lines = ["# A small castle, in metres with Y up. Written by keep.py."]
        self.vertex_count = 0

    def begin(self, name: str) -> None:
        self.lines.append(f"o {name}")

    def loft(self, rings: Sequence[Sequence[Point]]) -> None:
        """A solid through convex rings, counter-clockwise from beyond the last."""
        first, sides = self.vertex_count + 1, len(rings[0])
        for ring in rings:
            for point in ring:
                millimetres = [round(metres * 1000) for metres in point]
                self.lines.append("v " + " ".join(f"{n / 1000:g}" for n in millimetres))
        self.vertex_count += sides * len(rings)
        last = first + sides * (len(rings) - 1)
        for ring_start in range(first, last, sides):
            for side in range(sides):
                one, other = ring_start + side, ring_start + (side + 1) % sides
                self.lines.append(f"f {one} {other} {other + sides}")
                self.lines.append(f"f {one} {other + sides} {one + sides}")
        for side in range(1, sides - 1):
            self.lines.append(f"f {first} {first + side + 1} {first + side}")
            self.lines.append(f"f {last} {last + side} {last + side + 1}")

    def strip(self, line: Line, profile: Sequence[tuple[float, float, float]]) -> None:
        """A solid along a line, from (place, bottom, top) in order along it."""
        near, far = line.across
        rings: list[list[Point]] = []
        for along, bottom, top in profile:
            corners = [(bottom, near), (top, near), (top, far), (bottom, far)]
            if line.axis == "x":
                rings.append([(along, y, across) for y, across in corners])
            else:
                rings.append([(across, y, along) for y, across in reversed(corners)])
        self.loft(rings)

    def block(self, line: Line, along: Range, y: Range) -> None:
        self.strip(line, [(along[0], *y), (along[1], *y)])

    def box(self, x: Range, y: Range, z: Range) -> None:
        self.block(Line("x", z), x, y)

    def column(self, x: float, z: float, sides: int, *profile: Range) -> None:
        """A round solid, from (height, radius) in order from the bottom."""
        angles = [math.tau * (side + 0.5) / sides for side in range(sides)]
        spokes = [(math.sin(angle), math.cos(angle)) for angle in angles]
        rings = [
            [(x + radius * east, y, z + radius * south) for east, south in spokes]
            for y, radius in profile
        ]
        self.loft(rings)

    def wall(self, line: Line, along: Range, y: Range, *openings: Opening) -> None:
        """A wall with openings, which are listed in order along it."""
        start = along[0]
        for middle, width, sill, crown in openings:
            radius = width / 2
            self.block(line, (start, middle - radius), y)
            if sill > y[0]:
                self.block(line, (middle - radius, middle + radius), (y[0], sill))
            arch = []
            for segment in range(ARCH_SEGMENTS + 1):
                angle = math.pi * segment / ARCH_SEGMENTS
                underside = crown - radius * (1 - math.sin(angle))
                arch.append((middle - radius * math.cos(angle), underside, y[1]))
            self.strip(line, arch)
            start = middle + radius
        self.block(line, (start, along[1]), y)

    def merlons(self, line: Line, along: Range, y: float) -> None:
        """The teeth of a battlement, with one at each end."""
        gaps = round((along[1] - along[0]) / MERLON_SPACING - 0.5)
        width = (along[1] - along[0]) / (2 * gaps + 1)
        for merlon in range(gaps + 1):
            start = along[0] + 2 * merlon * width
            self.block(line, (start, start + width), (y, y + 0.7))

    def battlement(self, line: Line, along: Range, y: Range) -> None:
        self.block(line, along, y)
        self.merlons(line, along, y[1])

    def stairs(self, x: Range, y: Range, z: Range) -> None:
        """A flight that climbs to the west."""
        steps = round((y[1] - y[0]) / RISER)
        tread = (x[1] - x[0]) / steps
        for step in range(steps):
            east = x[1] - step * tread
            self.box((east - tread, east), (y[0], y[0] + (step + 1) * RISER), z)

    def turret(self, x: float, z: float, radius: float, y: Range) -> None:
        """A round tower under a spire that is too steep to stand on."""
        eaves, wide = y[1], radius + 0.3
        shaft = [(y[0], radius), (eaves - 1.3, radius), (eaves - 0.9, wide)]
        spire = [(eaves, wide + 0.25), (eaves + 2.2 * radius + 0.6, 0.03)]
        self.column(x, z, 12, *shaft, (eaves, wide), *spire)

    def tree(self, foot: Point, size: float) -> None:
        x, y, z = foot
        tiers = [(0, 0.2), (0.7, 0.2), (0.7, 1.2), (2, 0.5), (2, 0.9), (3.8, 0.02)]
        self.column(x, z, 7, *[(y + up * size, out * size) for up, out in tiers])


def land(model: Model) -> None:
    model.begin("courtyard")
    model.box((0, 40), (BEDROCK, 0), (0, 20))
    model.begin("gorge")
    model.box((0, 40), (BEDROCK, GORGE), (20, 25.5))
    model.box((30, 35), (BEDROCK, GORGE), (25.5, 28))
    model.begin("bank")
    model.box((0, 30), (BEDROCK, 0), (25.5, 30))
    model.box((5, 23.9), (0, 0.6), (25.5, 25.8))
    for post in range(5, 23, 3):
        model.box((post - 0.2, post + 0.2), (0, 0.9), (25.45, 25.85))
    model.begin("trees")
    model.tree((1.6, 0, 27), 1.15)
    model.tree((3.6, 0, 28.6), 0.8)
    model.tree((33.4, GORGE, 26.4), 0.8)
    model.tree((38, GORGE, 23.6), 1)
    model.begin("well")
    model.column(13, 15, 12, (0, 1), (0.7, 1), (0.7, 1.15), (0.9, 1.15))
    for x in (12.1, 13.9):
        model.box((x - 0.1, x + 0.1), (0.9, 2.2), (14.9, 15.1))
    model.strip(
        Line("z", (11.8, 14.2)), [(14.3, 2.1, 2.2), (15, 2.1, 3), (15.7, 2.1, 2.2)]
    )


def bridge(model: Model) -> None:
    model.begin("bridge")
    span = Opening(22.75, 4.4, GORGE, -0.5)
    model.wall(Line("z", (24, 28)), (20, 25.5), (GORGE, 0), span)
    for side in [(24, 24.35), (27.65, 28)]:
        model.box(side, (0, PARAPET), (20, 25.5))
        model.box((side[0] - 0.1, side[1] + 0.1), (0, 1.1), (25.5, 26.05))


def gatehouse(model: Model) -> None:
    model.begin("gatehouse")
    model.wall(Line("x", (15, 20)), (22, 30), (0, 4.2), Opening(26, 2.8, 0, 3.5))
    for z in [(15, 15.4), (19.6, 20)]:
        model.battlement(Line("x", z), (22, 30), (4.2, 4.7))
    for x in [(22, 22.4), (29.6, 30)]:
        model.battlement(Line("z", x), (15.4, 19.6), (4.2, 4.7))
    for middle in (22, 30):
        model.turret(middle, 19.8, 1.15, (GORGE, 5.4))


def curtain_wall(model: Model) -> None:
    model.begin("curtain_wall")
    for x in [(0, 22), (30, 40)]:
        model.battlement(Line("x", (19.3, 20)), x, (0, 1.5))
    model.battlement(Line("z", (0, 0.7)), (10, 19.3), (0, 1.5))
    model.strip(Line("z", (39.3, 40)), [(10, 0, 2.8), (15.5, 0, 0.8), (19.3, 0, 0.8)])
    model.battlement(Line("z", (0, 0.7)), (0, 10), (0, 3))
    for middle in (2, 6.5, 11, 15.5, 35):
        buttress = [(20, GORGE, 0.6), (20.9, GORGE, -1.6)]
        model.strip(Line("z", (middle - 0.5, middle + 0.5)), buttress)
    model.begin("north_wall")
    north = Line("x", (0, 1))
    model.battlement(north, (13, 25), (0, 10))
    model.battlement(north, (25, 31), (0, 7.5))
    model.battlement(north, (31, 38), (0, 5))
    model.turret(37.9, 2.1, 1.8, (0, 7.5))


def terrace(model: Model) -> None:
    model.begin("ramp")
    model.strip(Line("z", (35.5, 39.3)), [(10, -0.1, TERRACE), (15.5, -0.1, 0)])
    handrail = [(10, 0, TERRACE + PARAPET), (15.5, 0, PARAPET)]
    model.strip(Line("z", (35.1, 35.5)), handrail)
    model.begin("terrace")
    model.box((31, 40), (0, TERRACE), (1, 10))
    model.battlement(Line("z", (39.3, 40)), (3, 10), (TERRACE, TERRACE + PARAPET))
    model.box((31, 35.5), (TERRACE, TERRACE + PARAPET), (9.6, 10))
    model.begin("lower_stairs")
    model.stairs((31, 34.6), (TERRACE, FIRST_FLOOR), (5.2, 8))


def hall(model: Model) -> None:
    model.begin("hall")
    eaves, south = FIRST_FLOOR - SLAB, Line("x", (9.3, 10))
    arcade = [Opening(15.2 + 3.4 * bay, 2.4, 0, 3.1) for bay in range(5)]
    model.wall(south, (13, 31), (0, eaves), *arcade)
    model.box((30.4, 31), (0, eaves), (1, 9.3))
    model.box((13, 31), (eaves, FIRST_FLOOR), (1, 10.15))
    model.box((13, 31), (FIRST_FLOOR, FIRST_FLOOR + PARAPET), (9.6, 10))
    model.begin("upper_stairs")
    model.stairs((22, 28.4), (FIRST_FLOOR, SECOND_FLOOR), (1, 3.4))
    model.begin("ledge")
    deck = (SECOND_FLOOR - SLAB, SECOND_FLOOR)
    model.box((13, 22), deck, (1, 3))
    model.box((13, 15), deck, (3, 7.8))
    for x in (16.5, 18.5, 20.5):
        corbel = [(1, deck[0] - 1.1, deck[0]), (2.8, deck[0] - 0.2, deck[0])]
        model.strip(Line("z", (x - 0.2, x + 0.2)), corbel)
    for z in (3.4, 7.4):
        corbel = [(13, deck[0] - 1.1, deck[0]), (14.8, deck[0] - 0.2, deck[0])]
        model.strip(Line("x", (z - 0.2, z + 0.2)), corbel)


def tower(model: Model) -> None:
    south, north = Line("x", (11.3, 12)), Line("x", (0, 0.7))
    west, east = Line("z", (2, 2.7)), Line("z", (12.3, 13))
    width, depth = (2, 13), (0.7, 11.3)
    for name, floor, ceiling, sill in [
        ("tower_ground_floor", 0, FIRST_FLOOR, 0),
        ("tower_first_floor", FIRST_FLOOR, SECOND_FLOOR, FIRST_FLOOR + PARAPET),
    ]:
        model.begin(name)
        y, crown = (floor, ceiling - SLAB), floor + 3.1
        model.wall(
            south, width, y, *[Opening(x, 2.3, sill, crown) for x in (4.2, 7.5, 10.8)]
        )
        model.wall(east, depth, y, Opening(5.4, 2.4, floor, crown))
        model.block(north, width, y)
        model.block(west, depth, y)
        model.box((1.85, 13.15), (y[1], ceiling), (0, 12.15))

    # The top room has lost its roof and most of its east wall, so the camera sees in.
    model.begin("tower_top_room")
    y = (SECOND_FLOOR, SECOND_FLOOR + 3.5)
    model.wall(south, width, y, Opening(7.5, 1.8, y[0] + 1.2, y[0] + 3.1))
    model.merlons(south, width, y[1])
    model.battlement(north, width, y)
    model.battlement(west, depth, y)
    for z, height in [
        ((0.7, 1.9), 3.5),
        ((1.9, 3), 2.3),
        ((3, 5), 1.1),
        ((7.4, 9.2), 1.1),
        ((9.2, 10.3), 1.9),
        ((10.3, 11.3), 2.8),
    ]:
        model.block(east, z, (y[0], y[0] + height))
    model.turret(2.2, 1.8, 1.5, (0, 13.6))


def main() -> None:
    model = Model()
    for build in (land, bridge, gatehouse, curtain_wall, terrace, hall, tower):
        build(model)
    text = "\n".join(model.lines) + "\n"
    Path(__file__).with_name("keep.obj").write_text(text, "ascii", newline="\n")


if __name__ == "__main__":
    main()
