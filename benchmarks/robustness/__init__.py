"""How geom behaves when it is interrupted, starved, repeated, shared, or given too much."""
