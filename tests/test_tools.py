"""Tools that are run by hand start without the Django set-up that pytest gives their modules."""

import os
import subprocess
import sys

import pytest

from tests.support.site import ROOT


@pytest.mark.slow
@pytest.mark.parametrize(
    "module",
    ["tests.faults", "tests.screenshots", "tests.releases.make", "bench.load", "bench.rushes"],
)
def test_a_tool_starts_from_a_plain_shell(module):
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", module, "--help"]
    run = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert run.stdout.startswith("usage:"), run.stderr
