"""A Canvas donut: the inner circle runs against the outer one, so the hole winds 0."""

import math

import geom

donut = geom.Path()
donut.arc(200, 200, 100, 0, 2 * math.pi, True)
donut.arc(200, 200, 50, 0, 2 * math.pi, False)

ring = donut.fill("nonzero")
print("area:", ring.exact_area())
print("contains the centre:", ring.contains(200, 200))
print("windings:", sorted(face.winding for face in geom.Arrangement(donut).faces))
