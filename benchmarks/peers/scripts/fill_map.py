"""MAP OUT: repair the invalid features of a GeoJSON file with shapely."""

import json
import sys
from pathlib import Path

import shapely
from shapely.geometry import mapping, shape


def main(file: Path, out: Path) -> None:
    collection = json.loads(file.read_bytes())
    for feature in collection["features"]:
        geometry = shape(feature["geometry"])
        if not geometry.is_valid:
            valid = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
            feature["geometry"] = mapping(valid)
    out.write_text(json.dumps(collection))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
