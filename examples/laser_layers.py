"""Cut art into pieces that do not overlap: python laser_layers.py samples/sign.svg cut.svg"""

import sys

import geom

source, target = sys.argv[1:]
pieces = geom.read(source).flatten()  # clips are applied, and what is hidden is cut away
pieces.write(target)  # at the same physical size; neighbours share their border's numbers

mm_per_pixel = 25.4 / 96
for piece in pieces:
    on_page = piece.region.transform(*pieces.page_matrix).scale(mm_per_pixel)
    print(f"{piece.id}, {piece.paint.hex}: {on_page.area:.1f} mm²")
