"""The commands that change a table. A client may send those in `AnyCommand`."""

from games.tables.commands import (
    before_play,
    choose_look,
    game_night,
    hurry,
    in_play,
    invited,
    rematch,
    score_pad,
)

AnyCommand = (
    before_play.Commands
    | in_play.Commands
    | game_night.Commands
    | score_pad.Commands
    | choose_look.ChooseLook
    | hurry.Hurry
    | invited.DeclineInvitation
    | rematch.Rematch
)
