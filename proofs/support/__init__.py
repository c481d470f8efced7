"""The tools that the proofs trust."""
