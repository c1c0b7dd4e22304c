import os
import subprocess
import sys

import pytest

from tests.support.site import ROOT


# It is a whole run of tests, and each of those has the usual limit.
@pytest.mark.timeout(0)
def test_the_in_process_tests_pass_on_postgresql_too(postgres):
    env = os.environ | {"FARKEL_TEST_DATABASE_URL": postgres.new_database()}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "in_process"]
    # It counts SQLite's own steps.
    command.append("--ignore=tests/test_query_cost.py")
    result = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-6000:]
