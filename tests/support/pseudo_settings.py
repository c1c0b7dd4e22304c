"""The site's settings, but its only catalogues are those in the folder PSEUDO_LOCALE."""

import os
from pathlib import Path

from farkelsite.config import languages

languages.LOCALE_DIR = Path(os.environ["PSEUDO_LOCALE"])

from farkelsite.settings import *  # noqa: E402, F403
