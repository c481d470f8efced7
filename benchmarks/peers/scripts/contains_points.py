"""MAP POINTS OUT: add to each row of x,y a feature that holds it, found with shapely."""

import json
import sys
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry import shape


def main(file: Path, points: Path, out: Path) -> None:
    polygons = [shape(feature["geometry"]) for feature in json.loads(file.read_bytes())["features"]]
    rows = points.read_text().splitlines()
    tree = shapely.STRtree(shapely.points(np.loadtxt(rows, delimiter=",")))
    # Asked this way round, the polygons are prepared.
    features, held = tree.query(polygons, "intersects")
    answers = ["false,"] * len(rows)
    for feature, row in zip(features.tolist(), held.tolist(), strict=True):
        answers[row] = f"true,{feature}"
    out.write_text("".join(map("{},{}\n".format, rows, answers)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
