"""Repair a map, and classify a million points.

python map_points.py samples/plots.geojson valid.geojson
"""

import sys

import numpy as np

import geom

source, target = sys.argv[1:]
features = geom.read(source)
features.write(target)  # invalid polygons are repaired, and all else stays as written

west, south, east, north = features.region.bounds or sys.exit("The map has no area.")
x, y = np.meshgrid(np.linspace(west, east, 1000), np.linspace(south, north, 1000))

places = features.region.classify(x, y)
for place in geom.Location:
    print(f"{place.name.lower()}: {np.count_nonzero(places == place):,}")

for number, feature in enumerate(features.shapes[:5]):
    held = feature.region.contains(x, y, boundary="half_open")  # neighbours share no point
    print(f"{feature.properties.get('name', number)}: {held.sum():,}")
