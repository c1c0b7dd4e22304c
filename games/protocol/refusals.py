"""The refusals that a table adds to the engine's, and the words for them."""

from enum import unique

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext, gettext_noop

from games.engine import Refusal
from games.engine.english import Reason
from games.protocol import shapes


@unique
class Why(Reason):
    """As in `raise NotSignedIn(Why.no_token)`. Keywords fill a sentence's `%(places)s`.

    Those that only a program can get are not translated.
    """

    no_token = "Send a token from POST /api/guests as Authorization: Bearer TOKEN."
    waiting = gettext_noop("The game hasn't started yet.")
    playing = gettext_noop("The game is in progress.")
    finished = gettext_noop("The game is over.")
    abandoned = gettext_noop("This table has closed.")
    seats_taken = gettext_noop("%(count)s seats are taken already.")
    not_for_one = gettext_noop("Only a game with a fixed number of rounds can be played alone.")
    rematch_opened = gettext_noop("The rematch has been opened, so this score sheet is final.")
    no_such_seat = "first: There is no seat %(seat)s."
    seats_held = gettext_noop("The other seats are being held for other people.")
    outsider = gettext_noop("This table's chat is for those who were there.")
    host_barred = "player: The host can't be barred."
    nobody_there = gettext_noop(
        "Nobody is at a table just now. Ask again once they have opened one."
    )
    own_seat = gettext_noop("That seat is yours already.")
    not_your_seat = gettext_noop("That isn't your seat.")
    rematch_started = gettext_noop("The rematch has started without you, but you can watch.")
    in_a_match = gettext_noop("You’re still in a match. Finish it or resign, then play again.")
    seated_elsewhere = gettext_noop(
        "Your seat is on another device. Press “That’s me” to bring it here."
    )
    nothing_played = gettext_noop("No game was played here, so there is nothing to play again.")
    needs_no_nudge = gettext_noop("This turn will go on by itself.")
    own_turn = gettext_noop("It's your own turn.")
    host_not_awaited = gettext_noop("Nobody is waiting for the host.")
    too_soon = gettext_noop("Give them two minutes first.")
    nudged_today = gettext_noop("They have had a nudge already. You can send one a day.")
    not_claimed = gettext_noop("That seat wasn't claimed from this device.")
    not_playing = gettext_noop("Only the seat of someone who is still playing can be taken over.")
    account_seat = gettext_noop("That seat belongs to an account. Log in to play from it.")
    log_in_there = gettext_noop("Log in on the other device, and your seat will be there.")
    link_expired = gettext_noop("This link has expired.")
    link_incomplete = gettext_noop("This link isn't complete.")
    link_used = gettext_noop("This link has been used already, or its seat was given up.")
    declined = gettext_noop("The answer was no. You can ask again in half a minute.")
    own_request = gettext_noop("Another player has to answer that.")
    seated = gettext_noop("You already have a seat in this game.")
    round_closed = gettext_noop("The tournament has moved on, so this score sheet is final.")
    no_tournament = gettext_noop("There is no tournament with that code.")
    not_organiser = gettext_noop("Only the organiser can do that.")
    tournament_over = gettext_noop("This tournament is over.")
    round_in_play = gettext_noop("A round is being played.")
    too_few_entrants = gettext_noop("A tournament needs at least two players.")
    most_entrants = gettext_noop("A tournament can have at most %(count)s players.")
    removed = gettext_noop("The organiser has removed you from this tournament.")
    not_entered = gettext_noop("That player isn't in this tournament.")
    not_in_round = gettext_noop("That table isn't one of this round's.")
    real_dice_only = gettext_noop("That can be done only in a tournament with real dice.")
    no_csrf_token = "With a cookie, send the X-CSRFToken header too."
    spoils_the_day = gettext_noop(
        "This game would give away the day's dice. Finish your own first."
    )
    too_late_to_join = gettext_noop("The last round has begun. Stay and join the rematch.")


class BadMessage(Refusal):
    code = "bad_message"


class NotFound(Refusal):
    code = "not_found"
    message = gettext_noop("There is no table with that code.")


class NotSignedIn(Refusal):
    code = "not_signed_in"
    message = gettext_noop("Give your name first.")


class BadToken(Refusal):
    code = "bad_token"
    message = gettext_noop("That token isn't valid.")


class Forbidden(Refusal):
    code = "forbidden"


class IdReused(Refusal):
    code = "id_reused"
    message = gettext_noop("That id was already used for a different command.")


class StaleVersion(Refusal):
    code = "stale_version"
    message = gettext_noop("The game has moved on. Have another look at the table.")


class NotHost(Refusal):
    code = "not_host"
    message = gettext_noop("Only the host can do that.")


class TooFewPlayers(Refusal):
    code = "too_few_players"
    message = gettext_noop("A game needs at least two players.")


class NoSuchPlayer(Refusal):
    code = "no_such_player"
    message = gettext_noop("That player isn't at the table.")


class Barred(Refusal):
    code = "barred"
    message = gettext_noop("The host has barred you from sitting and chatting here.")


class CannotInvite(Refusal):
    """The same whatever the cause, so that it gives away no block."""

    code = "cannot_invite"
    message = gettext_noop("That player isn't taking invitations from you.")


class NotInvited(Refusal):
    code = "not_invited"
    message = gettext_noop("No seat is being held for you there.")


class CannotNudge(Refusal):
    code = "cannot_nudge"


class CannotDrop(Refusal):
    code = "cannot_drop"
    message = gettext_noop(
        "In a game over days, only someone whose time has run out can be dropped."
    )


class PrivateOnly(Refusal):
    code = "private_only"
    message = gettext_noop("That can be done only at a private table.")


class Paused(Refusal):
    code = "paused"
    message = gettext_noop("The host has paused the game.")


class TooFewSeats(Refusal):
    code = "too_few_seats"


class TournamentFull(Refusal):
    code = "tournament_full"


class ColourTaken(Refusal):
    code = "colour_taken"
    message = gettext_noop("Someone else at the table has that colour.")


class CannotClaim(Refusal):
    code = "cannot_claim"


class AlreadyAsked(Refusal):
    code = "already_asked"
    message = gettext_noop("You have asked already. Wait for an answer.")


class NoSuchRequest(Refusal):
    code = "no_such_request"
    message = gettext_noop("That request has been answered already, or has lapsed.")


class BadLink(Refusal):
    code = "bad_link"


class NoCoach(Refusal):
    code = "no_coach"
    message = gettext_noop("The coach is switched off at this table.")


class RateLimited(Refusal):
    code = "rate_limited"
    message = gettext_noop("Not so fast. Try again in a moment.")

    def __init__(
        self, retry_after: float, message: str | Reason | None = None, **params: int | str
    ) -> None:
        super().__init__(message, **params)
        self.retry_after = retry_after


class Unavailable(Refusal):
    """The one refusal whose outcome is unknown: the command should be sent again."""

    code = "unavailable"
    message = gettext_noop("The server can't save just now. Try again in a moment.")


def in_words(refusal: Refusal) -> str:
    """Its message, in the reader's language."""
    shown = {k: intcomma(v) if isinstance(v, int) else v for k, v in refusal.params.items()}
    sentence = gettext(refusal.sentence)
    return sentence % shown if refusal.reason else sentence


def refusal_json(refusal: Refusal) -> shapes.Refusal:
    body: shapes.Refusal = {"code": refusal.code, "message": in_words(refusal)}
    if refusal.reason:
        body["reason"] = refusal.reason
    if refusal.params:
        body["params"] = refusal.params
    if isinstance(refusal, RateLimited):
        body["retry_after"] = refusal.retry_after
    return body
