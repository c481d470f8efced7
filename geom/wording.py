"""Numbers in text that people read."""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def signed(winding: int) -> str:
    return f"{winding:+}" if winding else "0"
