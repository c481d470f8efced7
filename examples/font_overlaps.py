"""Remove a font's overlaps: python font_overlaps.py samples/Font.ttf Out.ttf"""

import sys

from fontTools.ttLib import TTFont

import geom

source, target = sys.argv[1:]
font = TTFont(source, recalcBBoxes=False)  # so that untouched glyphs keep their bytes
changed = geom.remove_overlaps(font)
font.save(target)
print(f"{len(changed)} of {len(font.getGlyphOrder())} glyphs changed:", *changed[:10])
