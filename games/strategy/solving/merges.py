"""The best choice of every class of roll, in few comparisons, since classes share their choices.

A node stands for a set of choices. The first nodes are the single choices, and each later one is
the better of two earlier ones. Classic's 228 classes take 332 comparisons, and 863 one by one.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from games.engine import Rules
from games.strategy.caches import per_rule_set
from games.strategy.rolls import Floats, Ints, roll_classes

_Node = frozenset[int]
# So many numbers fill a processor's widest vector, and a line of its cache.
LANES = 8


@dataclass(frozen=True, slots=True, eq=False)
class Merges:
    # The first nodes, written as in `RollClasses`.
    choices: Ints
    # For each layer of later nodes: one of the two that each merges, and then the others.
    layers: tuple[Ints, ...]
    # [dice - 1, node]: the chance of a roll that offers just those choices.
    chances: Floats

    def scorer(self, cases: int) -> Callable[[Floats], Floats]:
        """From the worth of each [choice, case] to what scoring rolls add: [dice - 1, case]."""
        nodes = _aligned(self.chances.shape[1], cases)
        singles = nodes[: len(self.choices), :cases]
        # Cut out once, since slicing costs as much as comparing a few cases does.
        spare, first, work = _aligned(max(map(len, self.layers)), cases), len(singles), []
        for layer in self.layers:
            size = len(layer) // 2
            pairs = spare[: 2 * size]
            work.append((layer, pairs, pairs[:size], pairs[size:], nodes[first : first + size]))
            first += size

        def scoring(worth: Floats) -> Floats:
            singles[:] = worth[self.choices]
            for layer, pairs, one, other, better in work:
                nodes.take(layer, 0, pairs, "clip")  # any other mode makes a copy
                np.maximum(one, other, out=better)
            added: Floats = self.chances.dot(nodes)[:, :cases]
            return added

        return scoring


@per_rule_set
def merges_of(rules: Rules) -> Merges:
    rolls = roll_classes(rules)
    classes = [frozenset(choices) for choices in rolls.choices.T.tolist()]
    choices = np.unique(rolls.choices)
    layer = {frozenset([choice]): 0 for choice in choices.tolist()}
    halves: dict[_Node, tuple[_Node, _Node]] = {}

    def add(node: _Node) -> int:
        if node not in layer:
            halves[node] = _halves(node, layer)
            layer[node] = 1 + max(map(add, halves[node]))
        return layer[node]

    deepest = max(map(add, sorted(classes, key=len)))
    place = {node: at for at, node in enumerate(sorted(layer, key=layer.__getitem__))}
    chances = np.zeros((rolls.hand, len(place)))
    chances[:, [place[node] for node in classes]] = rolls.chances
    layers = (
        [place[halves[node][side]] for side in (0, 1) for node in place if layer[node] == n]
        for n in range(1, deepest + 1)
    )
    return Merges(choices, tuple(map(np.array, layers)), chances)


def _halves(node: _Node, layer: dict[_Node, int]) -> tuple[_Node, _Node]:
    """Two sets that cover `node`: known ones, as early as can be, or the largest and the rest."""
    parts = [part for part in layer if part < node]
    covers = [(one, other) for one in parts for other in parts if node <= one | other]
    if covers:
        return min(covers, key=lambda pair: max(layer[pair[0]], layer[pair[1]]))
    largest = max(parts, key=len)
    return largest, node - largest


def _aligned(rows: int, cases: int) -> Floats:
    """Zeros, with each row padded to whole lines of the cache."""
    width = cases + -cases % LANES
    room = np.zeros(rows * width + LANES)
    first = -(room.ctypes.data // room.itemsize) % LANES
    return room[first : first + rows * width].reshape(rows, width)
