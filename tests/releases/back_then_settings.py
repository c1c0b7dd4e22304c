"""The site's settings, with its clocks set to just after a release's data was saved.

So the tests see the same on any date, and whatever was then an hour away has just fallen due.
"""

import os
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from django.core import signing
from django.utils import timezone

from farkelsite.settings import *  # noqa: F403

_AGE = timedelta(seconds=float(os.environ["RELEASE_AGE_SECONDS"]))
_OUTAGE = timedelta(hours=2)

timezone.now = lambda: datetime.now(UTC) - _AGE + _OUTAGE
# Without the outage, or a link that lasts minutes could not be tried.
signing.time = SimpleNamespace(time=lambda: time.time() - _AGE.total_seconds())
