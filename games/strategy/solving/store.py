"""Solved tables: files that ship with the package or are the operator's, and bytes in memory."""

import hashlib
import json
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from types import MappingProxyType

import numpy as np

from games.engine import CLASSIC, PRESETS, Rules
from games.engine.records.first_release import as_first_released
from games.engine.rules import in_effect
from games.strategy.caches import per_rule_set
from games.strategy.rolls import Floats, steps

logger = logging.getLogger(__name__)

SHIPPED_DIR = Path(__file__).parent / "shipped"
SHIPPED: Mapping[str, Rules] = MappingProxyType(
    {name: rules for name, rules in PRESETS.items() if not rules.farkel_penalty}
    | {f"classic to {target}": replace(CLASSIC, target=target) for target in (2500, 5000)}
)


@dataclass(frozen=True, slots=True, eq=False)
class Solved:
    """A loaded table. Compared by identity, so that it can be part of a cache's key."""

    table: Floats


@lru_cache(maxsize=1024)
def file_name(rules: Rules) -> str:
    """As 0.1.0 named it, where it could have, so that the tables that it solved are found."""
    fields = as_first_released(rules) or in_effect(rules)
    digest = hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()
    return f"{rules.target}-{digest[:16]}.npy"


def encode(table: Floats) -> bytes:
    np.save(file := BytesIO(), table.astype("<f4"))
    return file.getvalue()


def save(folder: Path, rules: Rules, table: Floats) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / file_name(rules)
    # A running server must never see half a table.
    partial = path.with_suffix(".partial")
    partial.write_bytes(encode(table))
    return partial.replace(path)


def find(
    rules: Rules, solved_dir: Path | None, in_memory: Mapping[str, bytes] | None = None
) -> Solved | None:
    """The table for `rules`, if there is one. A new file is noticed without a restart.

    `in_memory` has encoded tables by their `file_name`.
    """
    name = file_name(rules)
    for folder in (SHIPPED_DIR, solved_dir) if solved_dir else (SHIPPED_DIR,):
        path = folder / name
        try:
            written = path.stat().st_mtime_ns
        except OSError:
            continue
        if solved := _load(path, written, steps(rules.target)):
            return solved
    encoded = in_memory.get(name) if in_memory else None
    return _decode(encoded, name, steps(rules.target)) if encoded else None


@per_rule_set
def _load(path: Path, written: int, size: int) -> Solved | None:
    return _read(path.read_bytes, path, size)


@per_rule_set
def _decode(encoded: bytes, name: str, size: int) -> Solved | None:
    return _read(lambda: encoded, name, size)


def _read(encoded: Callable[[], bytes], source: Path | str, size: int) -> Solved | None:
    try:
        table = np.lib.format.read_array(BytesIO(encoded())).astype(np.float64)
        if table.shape != (size, size) or not ((table >= 0) & (table <= 1)).all():
            raise ValueError(f"it is not {size} by {size} chances")
    except (OSError, ValueError) as problem:
        logger.warning("Ignoring %s (%s). Run `farkel solve` to build it again.", source, problem)
        return None
    return Solved(table)
