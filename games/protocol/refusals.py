"""The refusals that a table adds to the engine's, and the English for them."""

from enum import unique

from games.engine import Refusal
from games.engine.english import Reason
from games.protocol import shapes


@unique
class Why(Reason):
    """As in `raise NotSignedIn(Why.no_token)`. Keywords fill a sentence's `{places}`."""

    no_token = "Send a token from POST /api/guests as Authorization: Bearer TOKEN."
    waiting = "The game hasn't started yet."
    playing = "The game is in progress."
    finished = "The game is over."
    abandoned = "This table has closed."
    seats_taken = "{count} seats are taken already."
    not_for_one = "Only a game with a fixed number of rounds can be played alone."
    rematch_opened = "The rematch has been opened, so this score sheet is final."
    no_such_seat = "first: There is no seat {seat}."
    seats_held = "The other seats are being held for other people."
    outsider = "This table's chat is for those who were there."
    host_barred = "player: The host can't be barred."
    nobody_there = "Nobody is at a table just now. Ask again once they have opened one."
    own_seat = "That seat is yours already."
    not_your_seat = "That isn't your seat."
    rematch_started = "The rematch has started without you, but you can watch."
    in_a_match = "You’re still in a match. Finish it or resign, then play again."
    seated_elsewhere = "Your seat is on another device. Press “That’s me” to bring it here."
    nothing_played = "No game was played here, so there is nothing to play again."
    needs_no_nudge = "This turn will go on by itself."
    own_turn = "It's your own turn."
    host_not_awaited = "Nobody is waiting for the host."
    too_soon = "Give them two minutes first."
    nudged_today = "They have had a nudge already. You can send one a day."
    not_claimed = "That seat wasn't claimed from this device."
    not_playing = "Only the seat of someone who is still playing can be taken over."
    account_seat = "That seat belongs to an account. Log in to play from it."
    log_in_there = "Log in on the other device, and your seat will be there."
    link_expired = "This link has expired."
    link_incomplete = "This link isn't complete."
    link_used = "This link has been used already, or its seat was given up."
    declined = "The answer was no. You can ask again in half a minute."
    own_request = "Another player has to answer that."
    seated = "You already have a seat in this game."
    round_closed = "The tournament has moved on, so this score sheet is final."
    no_tournament = "There is no tournament with that code."
    not_organiser = "Only the organiser can do that."
    tournament_over = "This tournament is over."
    round_in_play = "A round is being played."
    too_few_entrants = "A tournament needs at least two players."
    most_entrants = "A tournament can have at most {count} players."
    removed = "The organiser has removed you from this tournament."
    not_entered = "That player isn't in this tournament."
    not_in_round = "That table isn't one of this round's."
    real_dice_only = "That can be done only in a tournament with real dice."
    no_csrf_token = "With a cookie, send the X-CSRFToken header too."
    spoils_the_day = "This game would give away the day's dice. Finish your own first."
    too_late_to_join = "The last round has begun. Stay and join the rematch."


class BadMessage(Refusal):
    code = "bad_message"


class NotFound(Refusal):
    code = "not_found"
    message = "There is no table with that code."


class NotSignedIn(Refusal):
    code = "not_signed_in"
    message = "Give your name first."


class BadToken(Refusal):
    code = "bad_token"
    message = "That token isn't valid."


class Forbidden(Refusal):
    code = "forbidden"


class IdReused(Refusal):
    code = "id_reused"
    message = "That id was already used for a different command."


class StaleVersion(Refusal):
    code = "stale_version"
    message = "The game has moved on. Have another look at the table."


class NotHost(Refusal):
    code = "not_host"
    message = "Only the host can do that."


class TooFewPlayers(Refusal):
    code = "too_few_players"
    message = "A game needs at least two players."


class NoSuchPlayer(Refusal):
    code = "no_such_player"
    message = "That player isn't at the table."


class Barred(Refusal):
    code = "barred"
    message = "The host has barred you from sitting and chatting here."


class CannotInvite(Refusal):
    """The same whatever the cause, so that it gives away no block."""

    code = "cannot_invite"
    message = "That player isn't taking invitations from you."


class NotInvited(Refusal):
    code = "not_invited"
    message = "No seat is being held for you there."


class CannotNudge(Refusal):
    code = "cannot_nudge"


class CannotDrop(Refusal):
    code = "cannot_drop"
    message = "In a game over days, only someone whose time has run out can be dropped."


class PrivateOnly(Refusal):
    code = "private_only"
    message = "That can be done only at a private table."


class Paused(Refusal):
    code = "paused"
    message = "The host has paused the game."


class TooFewSeats(Refusal):
    code = "too_few_seats"


class TournamentFull(Refusal):
    code = "tournament_full"


class CannotClaim(Refusal):
    code = "cannot_claim"


class AlreadyAsked(Refusal):
    code = "already_asked"
    message = "You have asked already. Wait for an answer."


class NoSuchRequest(Refusal):
    code = "no_such_request"
    message = "That request has been answered already, or has lapsed."


class BadLink(Refusal):
    code = "bad_link"


class NoCoach(Refusal):
    code = "no_coach"
    message = "The coach is switched off at this table."


class RateLimited(Refusal):
    code = "rate_limited"
    message = "Not so fast. Try again in a moment."

    def __init__(
        self, retry_after: float, message: str | Reason | None = None, **params: int | str
    ) -> None:
        super().__init__(message, **params)
        self.retry_after = retry_after


class Unavailable(Refusal):
    """The one refusal whose outcome is unknown: the command should be sent again."""

    code = "unavailable"
    message = "The server can't save just now. Try again in a moment."


def refusal_json(refusal: Refusal) -> shapes.Refusal:
    body: shapes.Refusal = {"code": refusal.code, "message": refusal.message}
    if refusal.reason:
        body["reason"] = refusal.reason
    if refusal.params:
        body["params"] = refusal.params
    if isinstance(refusal, RateLimited):
        body["retry_after"] = refusal.retry_after
    return body
