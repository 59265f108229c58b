"""Writes parkour.obj, a block of flat roofs, next to this script.

Lengths are in metres. X runs east, Y up and Z south. Every piece is a closed box,
wound counter-clockwise seen from outside. The links are in parkour.toml.
"""

import itertools
from pathlib import Path

Range = tuple[float, float]

# Each box's name, and its range along x, y and z.
BOXES: list[tuple[str, Range, Range, Range]] = [
    ("street", (-3, 43), (-0.5, 0), (-3, 29)),
    ("bakery", (0, 10), (0, 6), (0, 8)),
    ("bakery_chimney", (6.5, 7.5), (6, 8), (1, 2)),
    ("inn", (12, 20), (0, 6.8), (0, 7)),
    ("inn_attic", (15, 17), (6.8, 9), (2, 5)),
    ("mill", (22, 30), (0, 6), (1, 8)),
    ("granary", (32, 40), (0, 7), (0, 8)),
    ("warehouse", (31, 40), (0, 4.5), (19, 26)),
    ("stable", (20, 29), (0, 4), (20, 26)),
    ("tower", (0, 7), (0, 9), (19, 26)),
]

# A corner's number has a bit for each axis on which it is at the far end: 4 for x, 2 for y, 1 for z.
FACES = [
    (0, 1, 3, 2),
    (4, 6, 7, 5),
    (0, 4, 5, 1),
    (2, 3, 7, 6),
    (0, 2, 6, 4),
    (1, 5, 7, 3),
]


def main() -> None:
    lines = ["# A block of flat roofs, in metres with Y up. Written by parkour.py."]
    for number, (name, xs, ys, zs) in enumerate(BOXES):
        lines.append(f"o {name}")
        lines += [f"v {x:g} {y:g} {z:g}" for x, y, z in itertools.product(xs, ys, zs)]
        lines += [
            "f " + " ".join(str(8 * number + corner + 1) for corner in face)
            for face in FACES
        ]
    text = "\n".join(lines) + "\n"
    Path(__file__).with_name("parkour.obj").write_text(text, "ascii", newline="\n")


if __name__ == "__main__":
    main()
