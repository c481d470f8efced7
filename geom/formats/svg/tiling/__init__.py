"""Outlines for regions that share borders."""
