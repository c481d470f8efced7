"""Every error that geom raises on purpose."""


class GeomError(Exception):
    """The base of all geom's errors."""


class InputError(GeomError, ValueError):
    """Bad input. The message names the cause and the place."""


class LimitError(InputError):
    """Input past a documented limit."""
