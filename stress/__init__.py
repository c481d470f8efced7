"""Seeded stress runs of the engine and the parsers. See docs/stress.md."""
