"""Where the templates and static files are, in a checkout and in an installed wheel."""

import hashlib
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATE_DIR = _ROOT / "templates"
STATIC_DIR = _ROOT / "static"


def static_digest() -> str:
    """Changes with any static file. In the URL prefix, it covers modules' relative imports too."""
    # Joined files change with the code that joins them, too.
    digest = hashlib.sha256((_PACKAGE / "http/joined_files.py").read_bytes())
    for path in sorted(STATIC_DIR.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(STATIC_DIR).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]
