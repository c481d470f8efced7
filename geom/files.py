"""Files are written whole or not at all."""

import errno
import os
import secrets
import shutil
import tempfile
from collections.abc import Callable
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


def write_folder_whole(path: str | os.PathLike[str], build: Callable[[Path], None]) -> None:
    """Replace a folder with the one that `build` makes at the path it is given."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():  # name the caller's folder, not the temporary one
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    with tempfile.TemporaryDirectory(prefix=".geom-", dir=target.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        build(new)
        try:
            if target.exists():
                target.rename(old)
            new.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
