"""Packs files into a zip whose bytes depend on nothing else."""

import io
import stat
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3


def template(name: str) -> bytes:
    """One of the files beside this module, with the same line ends from any checkout."""
    return (Path(__file__).parent / "templates" / name).read_bytes().replace(b"\r\n", b"\n")


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    """A file that starts with #! is executable, even if the zip is made on Windows."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, data in files.items():
            entry = ZipInfo(path)
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if data.startswith(b"#!") else 0o644)) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return packed.getvalue()
