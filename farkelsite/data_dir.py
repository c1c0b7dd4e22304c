"""The folder in which a site keeps what it makes for itself."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def prepare(chosen: str) -> Path:
    folder = Path(chosen).expanduser().absolute() if chosen else user_data_path("farkel", False)
    try:
        # Private, since the database holds the secrets of games in progress.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as problem:
        raise ImproperlyConfigured(
            f"Can't make the data folder {folder}: {problem.strerror}. Set FARKEL_DATA_DIR."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Processes that start together agree on one."""
    path = folder / "secret_key"
    if not path.exists():
        descriptor, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(50))
        try:
            # Unlike a rename, a link fails if another process got there first.
            with suppress(FileExistsError):
                path.hardlink_to(draft)
        except OSError:  # a file system without links
            Path(draft).replace(path)
        Path(draft).unlink(missing_ok=True)
    return path.read_text().strip()
