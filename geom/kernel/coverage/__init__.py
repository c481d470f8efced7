"""The exact area of a region in each pixel."""
