"""Make an evenodd icon set safe for nonzero: python nonzero_icons.py samples/icons out"""

import subprocess
import sys
from pathlib import Path

import geom


def needs_evenodd(file: Path) -> bool:
    icon = geom.read(file, fills_only=True)
    return icon.region != icon.with_rule("nonzero").region  # point sets, compared exactly


source, target = map(Path, sys.argv[1:])
# The command edits only the geometry, so classes, titles and inherited colours stay.
subprocess.run([sys.executable, "-m", "geom", "fill", source, "-o", target], check=True)

for folder in source, target:
    files = list(folder.rglob("*.svg"))
    print(f"{folder.name}: {sum(map(needs_evenodd, files))} of {len(files)} need evenodd")
