"""Running one check on many seeds."""


def check_each(check, seeds):
    """Call `check(seed)` for each seed; a failure of any kind names its seed."""
    for seed in seeds:
        try:
            check(seed)
        except Exception as error:
            error.add_note(f"To reproduce: {check.__name__}({seed})")
            raise
