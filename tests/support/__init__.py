"""Inputs and independent judges for the tests. Nothing here imports geom."""
