"""Two squares drawn the same way round. Their overlap winds twice, so the rules disagree there."""

import geom

squares = geom.Path().rect(0, 0, 100, 100).rect(50, 50, 100, 100)

print("winding in the overlap:", squares.winding(75, 75))
for rule in ("nonzero", "evenodd"):
    region = squares.fill(rule)
    overlap = "filled" if region.contains(75, 75) else "empty"
    print(f"{rule}: the overlap is {overlap}, and the area is {region.exact_area()}")
