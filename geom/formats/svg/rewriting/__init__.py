"""New outlines for a file's own elements, where that keeps the picture."""
