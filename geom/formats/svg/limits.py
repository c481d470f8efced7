"""Limits on a document. They are read at each use, so a caller may raise them."""

MAX_BYTES = 100_000_000  # after decompression
MAX_ELEMENTS = 1_000_000
MAX_ENTITIES = 1_000
MAX_DEPTH = 200  # of elements, counted on through `use` and `clip-path`

# Elements reached through `use` and `clip-path`: so many, and some more for each in the file
MAX_COPIES = 200_000
COPIES_PER_ELEMENT = 10
