"""Exact answers to single questions, for when a filter abstains."""

from geom.exact.arcs import arc_points

__all__ = ["arc_points"]
