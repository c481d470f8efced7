"""Regions and drawings as pixels."""
