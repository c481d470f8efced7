"""From attributes and style sheets to the values of properties."""
