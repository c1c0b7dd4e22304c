"""`/learn`: one turn with set dice. The engine plays out every choice beforehand, so the page holds
no rules and the server stores nothing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import CLASSIC, Game, Keep, Roll, apply, farkel_chance, start
from games.engine.dice import Dice
from games.protocol.keeps import keep_json

# Single dice that can't be banked yet, a triple that can, and a farkel for whoever rolls on.
_ROLLS = ((3, 1, 6, 3, 5, 2), (6, 6, 2, 6, 4), (4, 2))


class _SetDice:
    def roll(self, seat: int, turn: int, roll: int, dice: int) -> Dice:
        return _ROLLS[roll][:dice]


def roll_on(game: Game, keep: Dice = ()) -> dict[str, Any]:
    """The roll that follows this keep, and all that can follow that. A farkel has no keeps."""
    after, events = apply(game, Roll(0, keep), _SetDice())
    [dice] = (event["dice"] for event in events if event["type"] == "rolled")
    return {"dice": dice, "keeps": [_option(after, keep) for keep in after.keeps()]}


def _option(game: Game, keep: Keep) -> dict[str, Any]:
    assert game.turn is not None
    return {
        **keep_json(keep),
        "can_bank": game.can_bank(keep),
        "risk": farkel_chance(game.rules, game.turn.dice_after(keep.dice)),
        "next": roll_on(game, keep.dice),
    }


@never_cache
@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    first_roll = roll_on(start(CLASSIC, seats=2, first=0).game)
    return render(request, "computer/learn.html", {"first_roll": first_roll, "rules": CLASSIC})
