"""Sets of an arrangement's faces: their boundaries, measures and views."""
