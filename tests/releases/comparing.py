"""Holding what today's code answers against what a release did."""

import pytest

COUNTDOWNS = ("seconds_left", "nudge_in")
# `starts_itself` goes by the age of the room. The rest have tests of their own.
UNSTEADY = ("starts_itself", "version", *COUNTDOWNS)


def leaves(value, path=()):
    """Each plain value, and the length of each list, by the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, (*path, key))
    elif isinstance(value, list):
        yield (*path, "length"), len(value)
        for index, inner in enumerate(value):
            yield from leaves(inner, (*path, index))
    else:
        yield path, value


def differences(released, today, but=()):
    """Fields may have been added at any depth. The solver's last digits vary by processor."""
    found = dict(leaves(today))
    return {
        path: {"released": value, "today": found.get(path, "missing")}
        for path, value in leaves(released)
        if path[-1] not in but
        and found.get(path, "missing")
        != (pytest.approx(value, abs=2e-4) if isinstance(value, float) else value)
    }
