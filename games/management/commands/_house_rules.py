"""What `solve` and `arena` share: the options that name a rule set."""

import json
from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from django.core.management.base import CommandError

from games.engine import PRESETS, InvalidRules, Rules, make_rules


def add_rules_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--preset", type=str.lower, choices=list(PRESETS), default="classic")
    parser.add_argument(
        "--rules", default="{}", metavar="JSON", help="house rules, such as '{\"target\": 3000}'"
    )


def rules_from(options: Mapping[str, Any]) -> Rules:
    try:
        overrides = json.loads(options["rules"])
    except ValueError:
        overrides = None
    if not isinstance(overrides, dict):
        raise CommandError("--rules must be a JSON object, such as '{\"target\": 3000}'.")
    try:
        return make_rules(options["preset"], overrides)
    except InvalidRules as problem:
        raise CommandError(f"--rules: {problem}") from problem
