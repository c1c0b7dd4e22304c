import numpy as np
import pytest

from games.engine import Rules
from games.strategy.advisor import Advisor
from games.strategy.hypothetical import game_at
from games.strategy.solving import store
from games.strategy.solving.solver import solve

HOUSE = Rules(target=1000, straight=2000)


def test_an_operators_table_is_used_as_soon_as_it_is_saved(tmp_path):
    advisor, game = Advisor(tmp_path / "solved"), game_at(HOUSE, [0, 0])
    assert not advisor.win_chances(game).exact
    table = solve(HOUSE)
    store.save(tmp_path / "solved", HOUSE, table)
    chances, exact = advisor.win_chances(game)
    assert exact
    assert chances[0] == pytest.approx(table[0, 0], abs=1e-6)
    assert not advisor.win_chances(game_at(Rules(target=1000), [0, 0])).exact


@pytest.mark.parametrize("table", [np.zeros((3, 3)), np.full((20, 20), np.nan)])
def test_a_table_that_is_not_one_is_ignored(tmp_path, caplog, table):
    store.save(tmp_path, HOUSE, table)
    assert store.find(HOUSE, tmp_path) is None
    assert "farkel solve" in caplog.text


@pytest.mark.parametrize("kept", [0, 20, 200])
def test_a_file_cut_short_is_ignored(tmp_path, kept):
    path = store.save(tmp_path, HOUSE, np.zeros((20, 20)))
    path.write_bytes(path.read_bytes()[:kept])
    assert store.find(HOUSE, tmp_path) is None


def test_only_current_tables_ship():
    names = {path.name for path in store.SHIPPED_DIR.iterdir()}
    assert names == {store.file_name(rules) for rules in store.SHIPPED.values()}
