import re

import pytest
from django.core.management import CommandError, call_command

from games.engine import Rules
from games.runtime.site_advisor import advisor
from games.strategy.bots import arena
from games.strategy.hypothetical import game_at


def test_the_site_uses_house_rules_as_soon_as_they_are_solved(capsys):
    game = game_at(Rules(target=1000, straight=2500), [0, 0])
    command = ["solve", "--rules", '{"target": 1000, "straight": 2500}']
    assert not advisor.is_exact(game)
    call_command(*command)
    said, progress = capsys.readouterr()
    assert advisor.is_exact(game)
    assert f"wins {advisor.hint(game).win_chance:.2%}"[:-2] in said
    assert "/400" in progress
    call_command(*command)
    assert "already solved" in capsys.readouterr().out


def test_the_arena_reports_each_level(capsys):
    call_command("arena", "Easy", "steady", "easy", "--games", "4", "--preset", "Tavern")
    lines = re.findall(r"(\w+) +won .* of 4 games .* share is (.*)\)", capsys.readouterr().out)
    assert lines == [("easy", "66.7%"), ("steady", "33.3%")]


def test_the_arena_gives_the_mean_score_of_a_bot_alone(capsys):
    call_command("arena", "expert", "--games", "4", "--rules", '{"ending": "rounds"}')
    assert re.fullmatch(r"expert scored \d,\d+ on average in 4 games\n", capsys.readouterr().out)


def test_the_arena_gives_up_on_a_game_that_does_not_end(monkeypatch):
    monkeypatch.setattr(arena, "_MOST_TURNS", 2)
    with pytest.raises(CommandError, match="nobody had won after 2 turns"):
        call_command("arena", "easy", "easy")


LOSING = '{"three_ones": 300, "min_bank": 1000, "farkel_penalty": 1000}'


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (["solve", "--preset", "zilch"], "farkel penalty"),
        (["solve", "--rules", '{"ending": "exact"}'], "the ending exact"),
        (["solve", "--preset", "poker"], "--preset"),
        (["solve", "--rules", "target=3000"], "JSON object"),
        (["solve", "--rules", '{"target": 3001}'], "target must be a multiple"),
        (["arena", "expert"], "2 to 8 seats"),
        (["arena", "expert", "genius"], "easy, steady, expert"),
        (["arena", "--preset", "simple", "--rules", LOSING], "loses points"),
        (["arena", "--games", "0"], "--games"),
    ],
)
def test_bad_input_is_explained(command, complaint):
    with pytest.raises(CommandError, match=complaint):
        call_command(*command)
