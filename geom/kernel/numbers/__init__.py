"""Doubles with proved errors, and the exact numbers that they stand for."""
