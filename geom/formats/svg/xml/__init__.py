"""The file's text: parsed into elements, and edited in place."""
