"""What the fill rules and the boolean operations mean, stated apart from geom."""

import operator

RULES = {
    "nonzero": lambda winding: winding != 0,
    "evenodd": lambda winding: winding % 2 == 1,
    "positive": lambda winding: winding > 0,
    "negative": lambda winding: winding < 0,
}

# Each operation as an operator on regions, and on whether a point is in them.
OPERATIONS = {
    "union": (operator.or_, operator.or_),
    "intersection": (operator.and_, operator.and_),
    "difference": (operator.sub, lambda in_a, in_b: in_a and not in_b),
    "xor": (operator.xor, operator.xor),
}
