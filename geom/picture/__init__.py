"""Pictures of arrangements, regions and drawings. They are in doubles, and decide nothing."""

from geom.picture.still import faces_picture, picture_png, region_picture

__all__ = ["faces_picture", "picture_png", "region_picture"]
