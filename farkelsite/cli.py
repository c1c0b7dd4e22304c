"""The `farkel` command: `serve`, `verify`, and every one of Django's commands."""

import gc
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility
from django.db import OperationalError, connection

from farkelsite import serve
from farkelsite.config import data_dir
from farkelsite.ops.database import database_advice, do_without_pool


class _Commands(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        if subcommand not in ("runserver", "worker"):
            do_without_pool(connection)
        return super().fetch_command(subcommand)


def _verify(arguments: list[str]) -> int:
    """In English, and without the site's settings, which would make a data folder."""
    settings.configure(USE_I18N=False, LANGUAGE_CODE="en")
    from games.management import verify

    return verify.main(arguments)


def main() -> None:
    # Nearly all that a start makes is kept, and looking through it costs a fifth of the start.
    gc.set_threshold(50_000)
    if sys.argv[1:2] == ["verify"]:
        sys.exit(_verify(sys.argv[2:]))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "farkelsite.settings")
    try:
        # Its flags feed the settings, so `serve` has to run before Django loads them.
        if sys.argv[1:2] == ["serve"]:
            serve.main(sys.argv[2:])
            return
        # Loading the settings would make a new site in a mistyped folder.
        if sys.argv[1:2] == ["backup"] and not {"-h", "--help"} & set(sys.argv):
            data_dir.require_site()
        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print("To host the site: farkel serve [--host H] [--port N] [--share|--public-url URL]")
            print("To run only its deadlines and jobs: farkel worker")
            print("To check a game's record: farkel verify FILE")
            print("To save and load the whole site: farkel backup FILE, farkel restore FILE")
        _Commands().execute()
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
    except OperationalError as problem:
        sys.exit(database_advice(problem))
