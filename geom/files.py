"""Files are written whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file, or what it links to, in one step. An existing file keeps its mode."""
    given = Path(path)
    if given.exists() and not given.is_file():  # a pipe or a device must not be replaced
        given.write_bytes(data)
        return
    target = Path(os.path.realpath(given))
    partial = target.with_name(f".geom-{secrets.token_hex(8)}")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            file.write(data)
        partial.replace(target)
    except OSError as error:  # name the caller's file, not the temporary one
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if partial.exists():
            partial.unlink()
