"""Inputs and independent judges for the tests. The ray cast and its parts do not import geom."""
