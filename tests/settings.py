"""The real settings, kept away from the developer's own site."""

import atexit
import os
import shutil
import tempfile

os.environ["FARKEL_DATA_DIR"] = _scratch = tempfile.mkdtemp(prefix="farkel-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
for _name in (
    "DATABASE_URL",
    "REDIS_URL",
    "FARKEL_PUBLIC_URL",
    "FARKEL_PACE",
    "FARKEL_RATE_LIMITS",
):
    os.environ.pop(_name, None)
# Unless a test asks for it, since a solve takes a whole core.
os.environ["FARKEL_AUTO_SOLVE"] = "off"
# Set by tests/live/test_postgres.py, which runs the in-process tests once more.
if "FARKEL_TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["FARKEL_TEST_DATABASE_URL"]

from farkelsite.settings import *  # noqa: E402, F403

# Servers that the tests start have the real settings. Here, pages name their files one by one,
SERVESTATIC_AUTOREFRESH = True
# each test's client does not begin by indexing them all,
SERVESTATIC_USE_FINDERS = SERVESTATIC_USE_STATIC_ROOT = False
# and hashing a password does not take longer than the rest of the test.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
