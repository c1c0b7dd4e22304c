"""Unpacks uv from its wheel on PyPI, for a Python that came without pip, as Debian's does."""

import hashlib
import io
import json
import platform
import re
import sys
import zipfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import Request, urlopen

INDEX = "https://pypi.org/simple/uv/"


def main(folder: Path) -> None:
    system = "macosx" if sys.platform == "darwin" else "manylinux"
    request = Request(INDEX, headers={"Accept": "application/vnd.pypi.simple.v1+json"})
    with urlopen(request, timeout=60) as listing:
        files = json.load(listing)["files"]
    wheels = [
        file
        for file in files
        if system in file["filename"]
        and file["filename"].endswith(f"_{platform.machine()}.whl")
        and not file.get("yanked")
    ]
    if not wheels:
        sys.exit("There is no uv for this machine. Install it yourself, then run this again.")
    newest = max(wheels, key=lambda wheel: _version_in(wheel["filename"]))
    with urlopen(urljoin(INDEX, newest["url"]), timeout=300) as download:
        content = download.read()
    if hashlib.sha256(content).hexdigest() != newest["hashes"]["sha256"]:
        sys.exit("The download of uv was damaged. Try again.")
    with zipfile.ZipFile(io.BytesIO(content)) as wheel:
        program = next(name for name in wheel.namelist() if name.endswith("/scripts/uv"))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "uv").write_bytes(wheel.read(program))
    (folder / "uv").chmod(0o755)


def _version_in(filename: str) -> list[int]:
    """An index may list its files in any order."""
    return [int(number) for number in re.findall(r"\d+", filename.split("-")[1])]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
