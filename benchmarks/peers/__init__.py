"""The libraries that geom is measured against, and judged by."""
