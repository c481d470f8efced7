"""Machine-checked claims about the shipped formulas and error bounds. See README.md."""
